package cli

import (
	"cmp"
	"context"
	"io"
	"io/fs"
	"strings"

	"github.com/spf13/cobra"
)

// Command is a command, or a group of them.
type Command struct {
	Name string
	// Setup declares the flags, and returns what to do once they are parsed.
	Setup     func(Flags) Action
	Group     []Command
	OnlyFlags bool // the command takes no arguments

	// What a shell offers: see complete.
	Words   []string
	Files   bool
	Choices map[string]string
}

// Action is what a command does.
type Action = func(e *Env, args []string) error

// Run is Main within a process, which it leaves running.
func Run(ctx context.Context, root Command, help fs.FS, stdout io.Writer, args ...string) error {
	return execute(&Env{Ctx: ctx, Stdout: &output{w: stdout}}, root, help, args)
}

// execute runs the command that args name.
func execute(e *Env, root Command, help fs.FS, args []string) error {
	if len(args) > 0 && args[0] == "--version" {
		args = []string{"version"}
	}
	e.Root = prepareRoot(root.build(e, help, ""))
	e.Root.SetArgs(args)
	e.Root.SetOut(e.Stdout)
	return e.end(e.Root.Execute())
}

// readPage returns the sections of a command's help by their headings, such as "-- usage --". The summary comes
// first, and has none. A line {{source}} stands for the page on sources.
func readPage(help fs.FS, name string) map[string]string {
	page, _ := fs.ReadFile(help, "help/"+name+".txt") // a test sees that every command has one
	sources, _ := fs.ReadFile(help, "help/source.txt")
	sections, heading := map[string]string{}, ""
	for line := range strings.Lines(strings.ReplaceAll(string(page), "{{source}}", string(sources))) {
		if strings.HasPrefix(line, "-- ") {
			heading = strings.Trim(line, "- \r\n")
		} else {
			sections[heading] += line
		}
	}
	sections[""] = strings.TrimSpace(sections[""])
	return sections
}

// build makes cobra's form of the command, whose page of help has that name.
func (c Command) build(e *Env, help fs.FS, name string) *cobra.Command {
	page := readPage(help, name)
	cmd := &cobra.Command{
		Use: c.Name + " " + page["usage"], Short: page[""], Long: page["about"], Example: page["examples"],
		Args: cobra.ArbitraryArgs,
	}
	flags := Flags{cmd.Flags()}
	flags.SortFlags = false
	flags.BoolP("help", "h", false, "show the help")
	if c.Group != nil {
		for _, sub := range c.Group {
			cmd.AddCommand(sub.build(e, help, strings.TrimPrefix(name+"-"+sub.Name, "-")))
		}
		makeGroup(cmd)
		return cmd
	}
	run := c.Setup(flags)
	complete(cmd, c.Words, c.Files, c.Choices)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		if c.OnlyFlags && len(args) > 0 {
			return Arguments(args)
		}
		if err := cmp.Or(flags.check(), flags.checkOutputs()); err != nil {
			return err
		}
		e.Flags, e.JSON = flags, flags.Asked("json")
		return run(e, args)
	}
	return cmd
}
