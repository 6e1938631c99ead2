package main

import (
	"fmt"
	"os"
	"time"

	"github.com/heapc/heapc/cmd/explorer"
	"github.com/heapc/heapc/cmd/internal/cli"
	"github.com/heapc/heapc/corpus"
	"github.com/heapc/heapc/internal/refuse"
)

var serveCommand = cli.Command{
	Name:      "serve",
	OnlyFlags: true,
	Setup: func(flags cli.Flags) cli.Action {
		var opts explorer.Options
		address := flags.String("listen", "127.0.0.1:8110", "the `ADDRESS` to listen on; port 0 picks a free one")
		flags.StringArrayVar(&opts.Hosts, "host", nil, "a further `NAME` by which the explorer may be reached")
		flags.DurationVar(&opts.Timeout, "timeout", 30*time.Second, "end the work of a request after this `DURATION`")
		path := flags.NameCorpus()
		flags.OfferJSON()
		return func(e *cli.Env, _ []string) error {
			if opts.Timeout <= 0 {
				return refuse.Errorf("--timeout: must be more than 0")
			}
			if *path != "" { // so that a mistyped name is refused now
				c, err := corpus.Open(e.Ctx, *path, corpus.Read)
				if err != nil {
					return err
				}
				_ = c.Close() // nothing was written
			}
			opts.Corpus = corpus.Path(*path)
			return explorer.Serve(e.Ctx, *address, opts, func(site explorer.Site) error {
				if site.Exposed {
					fmt.Fprintln(os.Stderr,
						"heapc: not on loopback: whoever reaches this address can use the explorer and read the corpus")
				}
				return e.Print(site)
			})
		}
	},
}
