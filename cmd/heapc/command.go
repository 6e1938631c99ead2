package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/save"
	"github.com/heapc/heapc/internal/text"
	"github.com/heapc/heapc/internal/version"
)

// command is a command, or a group of them.
type command struct {
	name, summary string
	usage         string // what follows the name, one form to a line
	about         string
	examples      string
	// setup declares the flags, and returns what to do once they are parsed.
	setup func(flags *pflag.FlagSet) func(e *env, args []string) error
	group []command
}

var commands = []command{
	compileCommand,
	verifyCommand,
	proveCommand,
	equivCommand,
	alternateCommand,
	solveCommand,
	generateCommand,
	fuzzCommand,
	atlasCommand,
	sweepCommand,
	workerCommand,
	corpusCommand,
	renderCommand,
	serveCommand,
	playCommand,
	{
		name: "version", summary: "print the version", examples: "heapc version",
		setup: func(*pflag.FlagSet) func(*env, []string) error {
			return func(e *env, args []string) error {
				if err := arguments(args); err != nil {
					return err
				}
				fmt.Fprintln(e.stdout, "heapc", version.String())
				return nil
			}
		},
	},
}

// dispatch runs the command of a group that args name.
func dispatch(e *env, path string, group []command, args []string) error {
	switch {
	case len(args) == 0:
		listCommands(os.Stderr, path, group)
		return refuse.Errorf("name a command")
	case args[0] == "help" && len(args) > 1:
		args = append(slices.Clone(args[1:]), "--help")
	case args[0] == "--version":
		args = []string{"version"}
	}
	if args[0] == "help" || args[0] == "--help" || args[0] == "-h" {
		listCommands(e.stdout, path, group)
		return nil
	}
	i := slices.IndexFunc(group, func(c command) bool { return c.name == args[0] })
	if i < 0 {
		return refuse.Errorf("%s is not a command; see \"%s --help\"", text.Quote(args[0]), path)
	}
	c, path := group[i], path+" "+args[0]
	if c.group != nil {
		return dispatch(e, path, c.group, args[1:])
	}

	flags := pflag.NewFlagSet(path, pflag.ContinueOnError)
	flags.SortFlags, flags.Usage = false, func() {}
	run := c.setup(flags)
	if err := flags.Parse(args[1:]); errors.Is(err, pflag.ErrHelp) {
		c.help(e.stdout, path, flags)
		return nil
	} else if err != nil {
		return refuse.Errorf("%w; see \"%s --help\"", err, path)
	}
	if err := swallowedFlag(flags); err != nil {
		return err
	}
	if out := flags.Lookup("output"); out != nil {
		if err := save.Guard(out.Value.String()); err != nil {
			return err
		}
	}
	return run(e, flags.Args())
}

// swallowedFlag refuses "-o --json", in which one flag has taken another for its value.
func swallowedFlag(flags *pflag.FlagSet) (err error) {
	flags.Visit(func(f *pflag.Flag) {
		if name, ok := strings.CutPrefix(f.Value.String(), "--"); ok && flags.Lookup(name) != nil {
			err = refuse.Errorf("--%s needs a value, but --%s follows it", f.Name, name)
		}
	})
	return err
}

// arguments refuses more or fewer arguments than are named.
func arguments(args []string, names ...string) error {
	switch {
	case len(args) > len(names):
		return refuse.Errorf("unexpected argument %s", text.Quote(args[len(names)]))
	case len(args) < len(names):
		return refuse.Errorf("missing %s", names[len(args)])
	}
	return nil
}

func listCommands(w io.Writer, path string, group []command) {
	fmt.Fprintf(w, "Usage: %s COMMAND [flags]\n\nCommands:\n", path)
	for _, c := range group {
		fmt.Fprintf(w, "  %-10s %s\n", c.name, c.summary)
	}
	fmt.Fprintln(w, "\nExamples:")
	for _, c := range group {
		first, _, _ := strings.Cut(strings.TrimSpace(c.examples), "\n")
		fmt.Fprintln(w, " ", first)
	}
	fmt.Fprintf(w, "\n\"%s COMMAND --help\" tells more. Exit codes: 0 the claim holds or the work is done,\n"+
		"1 refuted, 2 bad input or past a limit, 3 not finished.\n", path)
}

// tidyUsage drops what pflag says of every switch and empty list, and keeps the columns.
var tidyUsage = strings.NewReplacer("[=true|false]", strings.Repeat(" ", len("[=true|false]")), " (default [])", "")

func (c command) help(w io.Writer, path string, flags *pflag.FlagSet) {
	indent := func(prefix, lines string) {
		for _, line := range strings.Split(strings.TrimSpace(lines), "\n") {
			fmt.Fprintln(w, strings.TrimRight(prefix+line, " "))
		}
	}
	fmt.Fprintf(w, "%s: %s\n\nUsage:\n", path, c.summary)
	indent("  "+path+" ", c.usage)
	if c.about != "" {
		fmt.Fprintf(w, "\n%s\n", strings.TrimSpace(c.about))
	}
	if flags.HasFlags() {
		fmt.Fprintf(w, "\nFlags:\n%s", tidyUsage.Replace(flags.FlagUsagesWrapped(100)))
	}
	fmt.Fprintln(w, "\nExamples:")
	indent("  ", c.examples)
}
