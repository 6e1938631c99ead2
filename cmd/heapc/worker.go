package main

import (
	"fmt"
	"os"
	"runtime"
	"strings"
	"time"

	"github.com/heapc/heapc/cmd/internal/cli"
	"github.com/heapc/heapc/corpus/sweep/queue"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/text"
)

var workerCommand = cli.Command{
	Name: "worker", OnlyFlags: true,
	Setup: func(flags cli.Flags) cli.Action {
		var worker queue.Worker
		link := addLinkFlags(flags)
		flags.Jobs(&worker.Jobs)
		flags.BoolVar(&worker.Stay, "stay", false, "wait for further sweeps, without limit")
		flags.OfferJSON()
		return func(e *cli.Env, _ []string) (err error) {
			if worker.Link, err = link.read(e); err != nil {
				return err
			}
			// A worker keeps next to nothing, so Go would collect after every 4 MB. These
			// bytes make that 16, and take no memory, since nothing touches them.
			defer runtime.KeepAlive(make([]byte, 16<<20))
			shift, err := worker.Run(e.Ctx)
			if err != nil {
				return err
			}
			return e.Print(shift)
		}
	},
}

// linkFlags say how to reach a sweep's queue.
type linkFlags struct {
	link      queue.Link
	tokenFile string
}

func addLinkFlags(flags cli.Flags) *linkFlags {
	l := &linkFlags{}
	flags.StringVar(&l.link.URL, "nats", "", "the `URL` of a NATS server with JetStream")
	flags.StringVar(&l.link.Name, "queue", "heapc", "the `NAME` of the sweep on that server")
	flags.StringVar(&l.tokenFile, "token-file", "",
		"a `FILE` that holds the server's token (default: the token in $HEAPC_NATS_TOKEN)")
	flags.StringVar(&l.link.CredentialsFile, "creds", "", "a NATS credentials `FILE`")
	flags.StringVar(&l.link.CAFile, "tls-ca", "", "demand TLS, and trust the certificates in this `FILE`")
	flags.DurationVar(&l.link.Patience, "wait", 10*time.Minute,
		"give up when the server, or a worker's coordinator, is away for this `TIME`")
	return l
}

func (l *linkFlags) read(e *cli.Env) (link queue.Link, err error) {
	link = l.link
	link.Log = func(message string) { fmt.Fprintln(os.Stderr, "heapc:", text.Plain(message)) }
	if link.Patience <= 0 {
		return link, refuse.Errorf("--wait must be more than 0")
	}
	link.Token = strings.TrimSpace(os.Getenv("HEAPC_NATS_TOKEN"))
	if l.tokenFile != "" {
		link.Token, err = text.FromFile(e.File, l.tokenFile, queue.ReadToken)
	}
	return link, err
}
