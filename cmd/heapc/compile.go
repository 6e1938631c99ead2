package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/heapc/heapc/cmd/internal/cli"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/source"
	"github.com/heapc/heapc/internal/text"
	"github.com/heapc/heapc/reduce"
	"github.com/heapc/heapc/verify/instance"
)

// passes are those of all targets.
var passes = slices.Concat(reduce.Passes(), []string{"dynamic", "interlock"}, reduce.ProgramPasses())

var compileCommand = cli.Command{
	Name: "compile",
	Choices: choices{
		"to": "modular invariant dynamic pair", "format": "json text latex",
		"dump": strings.Join(passes, " ") + " all",
	},
	Setup: func(flags cli.Flags) cli.Action {
		addSourceFlags(flags)
		c := &compileFlags{}
		addProgramSteps(flags)
		flags.StringVar(&c.to, "to", "modular", "the `TARGET`: modular, invariant, dynamic or pair")
		flags.StringVar(&c.pattern, "pattern", "101", patternUsage)
		flags.StringVarP(&c.out, "output", "o", "", "write to this `FILE`")
		flags.StringVar(&c.format, "format", "", "`FORMAT`: json, text or latex (default by the ending of FILE, else json)")
		flags.StringVar(&c.dump, "dump", "", "print the result of a `PASS`: "+strings.Join(passes, ", ")+", or all")
		c.optimize, c.ban = addOptimizeFlags(flags), addRepetitionFlags(flags, false)
		flags.Bool("json", false, "the same as --format json")
		return c.run
	},
}

type compileFlags struct {
	ban                            *repetitionFlags
	optimize                       *optimizeFlags
	to, pattern, out, format, dump string
}

// instanceWriters are by format, and compileEndings has the formats that are not JSON by the ending of a file.
var (
	instanceWriters = map[string]func(*instance.Instance, io.Writer) error{
		"json": (*instance.Instance).WriteJSON, "text": (*instance.Instance).WriteText,
		"latex": (*instance.Instance).WriteLaTeX,
	}
	compileEndings = map[string]string{".txt": "text", ".tex": "latex"}
)

func (c *compileFlags) check(e *cli.Env) error {
	c.to, c.dump = strings.ToLower(c.to), strings.ToLower(c.dump)
	only := map[string]string{"gadget": "invariant", "dynamic": "dynamic", "interlock": "pair"}[c.dump]
	if only != "" && !e.Changed("to") {
		c.to = only
	}
	switch pair := c.to == "pair"; {
	case e.JSON && (c.dump != "" || c.format != "" && c.format != "json"):
		return refuse.Errorf("--json does not go with --dump or another --format")
	case pair && c.dump == "" && cli.IsStdout(c.out):
		return refuse.Errorf("a pair is two files; name their folder with -o")
	case pair && c.format != "" && c.format != "json":
		return refuse.Errorf("a pair is written as JSON")
	case !pair && e.Changed("pattern"):
		return refuse.Errorf("--pattern goes with --to pair")
	case c.dump != "" && c.dump != "all" && !slices.Contains(passes, c.dump):
		return refuse.Errorf("--dump: %s is not one of %s, or all", text.Quote(c.dump), strings.Join(passes, ", "))
	}
	format, clash := cli.ChooseFormat(c.format, e.JSON, c.out, compileEndings)
	format = cmp.Or(format, "json")
	if instanceWriters[format] == nil {
		return refuse.Errorf("--format: %s is not json, text or latex", text.Quote(c.format))
	}
	c.format = format
	return cmp.Or(clash, c.optimize.check(e, reduce.Target(c.to)))
}

func (c *compileFlags) run(e *cli.Env, args []string) error {
	if e.Any(banFlags) {
		return c.ban.compile(e, args, c.format, c.out)
	}
	if err := errors.Join(cli.Arguments(args), c.check(e), checkSteps(e)); err != nil {
		return err
	}
	source, err := readSource(e)
	if err != nil {
		return err
	}
	dumped := false
	opts := reduce.Options{Dump: func(pass string, form fmt.Stringer) {
		if c.dump == "all" {
			fmt.Fprintf(e.Stdout, "# after %s\n", pass)
		}
		if c.dump == "all" || c.dump == pass {
			fmt.Fprintln(e.Stdout, strings.TrimRight(form.String(), "\n"))
			dumped = true
		}
	}}
	var in, second *instance.Instance
	if c.to == "pair" {
		in, second, err = c.pair(e, source.Source, opts)
	} else {
		opts.Target = reduce.Target(c.to)
		in, err = c.optimize.compile(e, source.Source, opts)
	}
	switch {
	case refuse.IsLimit(err) && dumped && c.dump != "all" && c.out == "": // a later pass, which was not asked for
		return nil
	case err != nil:
		return err
	case !dumped && slices.Contains(reduce.ProgramPasses(), c.dump):
		return refuse.Errorf("--dump: the pass %s does not run for this source", c.dump)
	case c.dump != "" && !dumped:
		return refuse.Errorf("--dump: the pass %s does not run for --to %s", c.dump, c.to)
	case c.dump != "" && c.out == "":
		return nil
	case second != nil:
		return instance.WritePair(c.out, in, second)
	}
	return e.WriteFile(c.out, func(w io.Writer) error { return instanceWriters[c.format](in, w) })
}

func (c *compileFlags) pair(e *cli.Env, s instance.Source, opts reduce.Options) (a, b *instance.Instance, err error) {
	pattern := source.Of(s).DefaultPattern()
	if e.Changed("pattern") {
		if pattern, err = source.ReadPattern(source.Of(s), e.File, "--pattern", c.pattern); err != nil {
			return nil, nil, err
		}
	}
	return reduce.Pair(e.Ctx, s, pattern, opts)
}
