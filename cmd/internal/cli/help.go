// Package cli is the plumbing of heapc's command line, on cobra: groups of commands,
// their help, flags, files and output, exit codes, completion in a shell, and progress.
package cli

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/text"
)

// prepareRoot sets up the top command. What goes wrong is left for the caller of Execute to print.
func prepareRoot(root *cobra.Command) *cobra.Command {
	cobra.EnableCommandSorting = false
	root.SilenceErrors, root.SilenceUsage = true, true
	root.SetHelpFunc(func(cmd *cobra.Command, _ []string) { fmt.Fprint(cmd.OutOrStdout(), help(cmd)) })
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return refuse.Errorf("%w; see \"%s --help\"", err, cmd.CommandPath())
	})
	return root
}

// makeGroup gives a group its "help", and has it refuse what is none of its commands.
func makeGroup(group *cobra.Command) {
	group.DisableFlagParsing = true // a misspelt command is a greater fault than its flags
	group.RunE = func(_ *cobra.Command, args []string) error {
		if len(args) == 0 {
			fmt.Fprint(os.Stderr, help(group))
			return refuse.Errorf("name a command")
		}
		if args[0] == "--help" || args[0] == "-h" {
			return group.Help()
		}
		return refuse.Errorf("%s is not a command; see \"%s --help\"", text.Quote(args[0]), group.CommandPath())
	}
	helpCommand := &cobra.Command{Use: "help", Short: "tell more of a command", DisableFlagParsing: true}
	helpCommand.RunE = func(_ *cobra.Command, args []string) error {
		cmd, rest, _ := group.Find(args) // it cannot fail, since any arguments are let through
		if cmd.Name() == "help" {
			return group.Help()
		}
		if cmd.HasSubCommands() && len(rest) > 0 {
			return cmd.RunE(cmd, rest)
		}
		return cmd.Help()
	}
	helpCommand.ValidArgsFunction = func(
		_ *cobra.Command, args []string, typed string,
	) ([]string, cobra.ShellCompDirective) {
		cmd, _, _ := group.Find(args)
		var names []string
		for _, sub := range subcommands(cmd) {
			names = append(names, sub.Name())
		}
		return offer(names, false)(cmd, nil, typed)
	}
	group.AddCommand(helpCommand)
	group.SetHelpCommand(helpCommand)
}

// tidyUsage drops what pflag says of every switch and empty list, and keeps the columns.
var tidyUsage = strings.NewReplacer("[=true|false]", strings.Repeat(" ", len("[=true|false]")), " (default [])", "")

const groupHelp = `Usage: %[1]s COMMAND [flags]

Commands:
%[2]s
Examples:
%[3]s
"%[1]s COMMAND --help" tells more. Exit codes: 0 the claim holds or the work is done,
1 refuted, 2 bad input or past a limit, 3 not finished.
`

// help is one text, so that it is one write, which a reader such as head does not cut short.
func help(cmd *cobra.Command) string {
	if !cmd.HasSubCommands() {
		// Use is the name, and then what may follow it, one form to a line.
		forms := indent("  "+cmd.CommandPath()+" ", strings.TrimPrefix(cmd.Use, cmd.Name()))
		head := fmt.Sprintf("%s: %s\n\nUsage:\n%s\n%s", cmd.CommandPath(), cmd.Short, forms, strings.TrimSpace(cmd.Long))
		flags := tidyUsage.Replace(cmd.Flags().FlagUsagesWrapped(100))
		return fmt.Sprintf("%s\n\nFlags:\n%s\nExamples:\n%s", strings.TrimSpace(head), flags, indent("  ", cmd.Example))
	}
	var list, examples string
	for _, sub := range subcommands(cmd) {
		first, _, _ := strings.Cut(strings.TrimSpace(sub.Example), "\n")
		list += fmt.Sprintf("  %-10s %s\n", sub.Name(), sub.Short)
		examples += indent("  ", first)
	}
	return fmt.Sprintf(groupHelp, cmd.CommandPath(), list, examples)
}

func indent(prefix, lines string) (indented string) {
	for line := range strings.SplitSeq(strings.TrimSpace(lines), "\n") {
		indented += strings.TrimRight(prefix+line, " ") + "\n"
	}
	return indented
}

// subcommands leaves out "help", and the command by which a shell asks for completions.
func subcommands(group *cobra.Command) []*cobra.Command {
	hidden := func(sub *cobra.Command) bool { return !sub.IsAvailableCommand() }
	return slices.DeleteFunc(slices.Clone(group.Commands()), hidden)
}
