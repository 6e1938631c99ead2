package main

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"time"

	"github.com/spf13/pflag"

	"github.com/heapc/heapc/cmd/explorer"
	"github.com/heapc/heapc/corpus"
	"github.com/heapc/heapc/internal/refuse"
)

var serveCommand = command{
	name: "serve", summary: "explore automata and their games in a browser",
	usage: "[--listen ADDRESS] [--corpus FILE]",
	about: `
Prints the explorer's address, and serves it until it is interrupted. It shows a source and
its game side by side, says why a position is P or N, steps through the compiler, browses
the corpus, and plays against you. It records nothing, and asks for no password: on another
address than loopback, whoever reaches it can read the corpus.`,
	examples: `
heapc serve
heapc serve --listen 127.0.0.1:0 --json
heapc serve --corpus sweep.db --timeout 2m`,
	setup: func(flags *pflag.FlagSet) func(*env, []string) error {
		s := &serveFlags{}
		flags.StringVar(&s.listen, "listen", "127.0.0.1:8110", "the `ADDRESS` to listen on; port 0 picks a free one")
		flags.StringArrayVar(&s.opts.Hosts, "host", nil, "a further `NAME` by which the explorer may be reached")
		flags.DurationVar(&s.opts.Timeout, "timeout", 30*time.Second, "end the work of a request after this `DURATION`")
		s.corpus, s.json = corpusFlag(flags), jsonFlag(flags)
		return s.run
	},
}

type serveFlags struct {
	listen string
	opts   explorer.Options
	corpus *string
	json   *bool
}

// serving is what serve prints once it listens.
type serving struct {
	URL string `json:"url"`
}

func (s serving) String() string { return "the explorer is at " + s.URL }

// serveTransfer is how long a client may take to send a request, or to take the answer.
const serveTransfer = 30 * time.Second

func (s *serveFlags) run(e *env, args []string) error {
	if err := arguments(args); err != nil {
		return err
	}
	if s.opts.Timeout <= 0 {
		return refuse.Errorf("--timeout: must be more than 0")
	}
	host, port, err := net.SplitHostPort(s.listen)
	if err != nil {
		return refuse.Errorf("--listen: %w; write it as 127.0.0.1:8110", err)
	}
	if host == "" { // every interface has to be asked for by name
		host = "127.0.0.1"
	}
	if *s.corpus != "" {
		c, err := corpus.Open(e.ctx, *s.corpus, corpus.Read)
		if err != nil {
			return err
		}
		_ = c.Close() // nothing was written
	}
	listener, err := net.Listen("tcp", net.JoinHostPort(host, port))
	if err != nil {
		return refuse.Errorf("--listen: %w", err)
	}
	defer func() { _ = listener.Close() }()
	address := *listener.Addr().(*net.TCPAddr)
	if !address.IP.IsLoopback() {
		fmt.Fprintln(os.Stderr, "heapc: not on loopback: whoever reaches this address can use the explorer and read the corpus")
	}
	if address.IP.IsUnspecified() {
		address.IP = net.IPv4(127, 0, 0, 1)
	} else {
		s.opts.Hosts = append(s.opts.Hosts, host)
	}
	if err := e.print(*s.json, serving{"http://" + address.String() + "/"}); err != nil {
		return err
	}

	s.opts.Corpus = corpus.Path(*s.corpus)
	server := &http.Server{
		Handler:     explorer.New(s.opts),
		ReadTimeout: serveTransfer, WriteTimeout: s.opts.Timeout + 2*serveTransfer, MaxHeaderBytes: 1 << 16,
	}
	defer context.AfterFunc(e.ctx, func() { _ = server.Close() })()
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil // an interrupt is how serving is meant to end
}
