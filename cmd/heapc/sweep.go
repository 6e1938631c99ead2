package main

import (
	"cmp"
	"fmt"
	"runtime"
	"strings"
	"time"

	"github.com/heapc/heapc/ca"
	"github.com/heapc/heapc/cmd/internal/cli"
	"github.com/heapc/heapc/corpus/sweep"
	"github.com/heapc/heapc/corpus/sweep/queue"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/text"
	"github.com/heapc/heapc/reduce"
)

var sweepCommand = cli.Command{
	Name: "sweep", OnlyFlags: true,
	Choices: choices{"to": targetChoices},
	Setup: func(flags cli.Flags) cli.Action {
		s := &sweepFlags{plan: sweep.Plan{Steps: automatonSteps}, crew: queue.Coordinator{Attempts: 5}}
		flags.StringArrayVar(&s.rules, "rules", nil, "elementary rules, as `RANGES` such as 0-255 or 30,90,110")
		flags.StringArrayVar(&s.bits, "word-bits", nil, "every word of exactly `N` bits; ranges such as 0-12 too")
		flags.StringVar(&s.left, "left", "0", "the `CELLS` of the left background")
		flags.StringVar(&s.right, "right", "0", "the `CELLS` of the right background")
		flags.StringArrayVar(&s.classes, "class", nil, "every machine of `STATESxSYMBOLS`, such as 3x2")
		flags.StringArrayVar(&s.lists, "machines", nil, "a `FILE` with a bbchallenge table on each line")
		flags.StringVar(&s.to, "to", "modular", "the `TARGETS` to compile to, with commas: modular, invariant, dynamic")
		flags.Count(&s.plan.Steps, "steps", 0, "the last step to check; for a machine a cap")
		flags.Count(&s.plan.Width, "width", 1, "check the tape heaps below N (default: as for verify)")
		flags.BoolVar(&s.plan.Prove, "prove", false, "prove each instance for all time")
		flags.StringVar(&s.shard, "shard", "1/1", "do only share `I/N` of the sources, with I from 1 to N")
		flags.Count(&s.plan.Batch, "batch", 1, "sources in a batch (default: up to 256, fewer for long runs)")
		flags.BoolVar(&s.opts.Again, "again", false, "also do the batches that the corpus has")
		flags.Jobs(&s.opts.Jobs)
		flags.Results()
		flags.StringVar(&s.server.Address, "listen", "",
			"serve the queue for workers at `HOST:PORT`; beyond loopback this needs a token")
		flags.StringVar(&s.server.CertFile, "tls-cert", "", "with --listen, serve TLS with the certificate in this `FILE`")
		flags.StringVar(&s.server.KeyFile, "tls-key", "", "the `FILE` of that certificate's key")
		s.link = addLinkFlags(flags)
		flags.DurationVar(&s.crew.Lease, "lease", 30*time.Second,
			"give a batch to another worker after this `TIME` without a heartbeat")
		flags.Count(&s.crew.Attempts, "attempts", 1,
			"when N workers have died with a batch, set aside the instances that kill them")
		return s.run
	},
}

type sweepFlags struct {
	rules, bits, classes, lists []string
	left, right, to, shard      string
	plan                        sweep.Plan
	opts                        sweep.Options
	server                      queue.ServerOptions
	crew                        queue.Coordinator
	link                        *linkFlags
}

func (s *sweepFlags) run(e *cli.Env, _ []string) error {
	err := cmp.Or(
		e.Exclude("prove", "steps width"), e.Exclude("listen", "nats creds tls-ca jobs no-record"),
		e.Exclude("nats", "jobs no-record"), e.Exclude("no-record", "again"),
		e.Need("rules", "word-bits"), e.Need("word-bits left right", "rules"), e.Need("tls-cert tls-key", "listen"),
		e.Need("queue token-file creds tls-ca wait lease attempts", "listen nats"), s.readPlan(e))
	if err != nil {
		return err
	}
	if e.Any("listen nats") {
		if s.crew.Link, err = s.link.read(e); err != nil {
			return err
		}
		if e.Changed("listen") {
			s.server.Token = s.crew.Token
			if s.crew.Server, err = queue.Listen(s.server); err != nil {
				return err
			}
			defer func() { _ = s.crew.Server.Close() }()
		}
		s.opts.Crew = s.crew
	}
	if err := e.Record(); err != nil {
		return err
	}
	s.opts.Corpus, s.opts.Progress = e.Corpus, func(p sweep.Progress) {
		share := float64(p.Done) / float64(p.Total)
		e.Stdout.Meter.Show(share, 30*time.Second, func(time.Duration) string { return p.String() })
	}
	// Small instances leave so small a heap that Go would collect it all the time. These bytes are never touched.
	defer runtime.KeepAlive(make([]byte, 32<<20))
	summary, err := sweep.Run(e.Ctx, s.plan, s.opts)
	if summary == nil || refuse.Is(err) {
		return err
	}
	return cli.Conclude(e, summary, summary.Verdict, err)
}

func (s *sweepFlags) readPlan(e *cli.Env) (err error) {
	p := &s.plan
	if p.Prove {
		p.Steps = 0
	}
	for target := range strings.SplitSeq(strings.ToLower(s.to), ",") {
		p.Targets = append(p.Targets, reduce.Target(strings.TrimSpace(target)))
	}
	for _, value := range s.classes {
		class, err := sweep.ParseClass(value)
		if err != nil {
			return fmt.Errorf("--class %w", err)
		}
		p.Classes = append(p.Classes, class)
	}
	for _, path := range s.lists {
		name, r, err := e.Open(path)
		if err != nil {
			return err
		}
		p.Lists = append(p.Lists, sweep.List{Name: name, Text: r}) // it is open until heapc ends
	}
	if p.Shard, p.Shards, err = sweep.ParseShard(s.shard); err != nil {
		return fmt.Errorf("--shard %w", err)
	}
	if s.rules == nil {
		return nil
	}
	if p.Rules, err = sweep.ParseRanges(s.rules...); err != nil {
		return fmt.Errorf("--rules %w", err)
	}
	if p.WordBits, err = sweep.ParseRanges(s.bits...); err != nil {
		return fmt.Errorf("--word-bits %w", err)
	}
	if p.Left, err = text.OrFile(e.File, "--left", s.left, ca.ReadWord); err != nil {
		return err
	}
	p.Right, err = text.OrFile(e.File, "--right", s.right, ca.ReadWord)
	return err
}
