// Package queue spreads a sweep over machines, on two NATS JetStream work queues:
// one of jobs, and one of results.
//
// The corpus, not the server, knows what is done. The coordinator keeps a bounded
// window of jobs in the queue, and sends again whatever the server loses. A job
// may run twice, but is counted once. Workers are trusted: their results are
// recorded as computed, and "corpus check" is there to compute them again.
package queue

import (
	"cmp"
	"context"
	"crypto/x509"
	"errors"
	"fmt"
	"io"
	"net"
	"net/url"
	"regexp"
	"strings"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/text"
	"github.com/heapc/heapc/internal/version"
)

// Link says how to reach a queue.
type Link struct {
	// URL is the server, such as nats://127.0.0.1:4222. With tls:// it must offer TLS.
	URL string
	// Server, if set, is used instead, without a socket.
	Server *Server
	// Token, or a NATS credentials file, proves the right to join.
	Token, CredentialsFile string
	// CAFile holds the certificates to trust, if not the system's. It demands TLS.
	CAFile string
	// Name tells apart the sweeps on one server. It is "heapc" if empty.
	Name string
	// Patience is how long a coordinator waits for the server, and a worker for a
	// coordinator. It is ten minutes if 0.
	Patience time.Duration
	// Log, if set, is told of waiting and of workers that join.
	Log func(message string)
}

// The headers of jobs and results.
const (
	keyHeader      = "Heapc-Key"
	leaseHeader    = "Heapc-Lease"
	attemptsHeader = "Heapc-Attempts"
	lostHeader     = "Heapc-Lost"   // the attempts that a job had used when it was handed back
	objectHeader   = "Heapc-Object" // names a result that is too long for a message
)

const (
	consumerName = "heapc"
	poll         = 500 * time.Millisecond
)

var (
	validName = regexp.MustCompile(`^[A-Za-z0-9_-]{1,32}$`)
	tool      = version.Exact // not called here, since it may read the whole executable
)

func (l *Link) settle() error {
	l.Name, l.Patience = cmp.Or(l.Name, "heapc"), cmp.Or(l.Patience, 10*time.Minute)
	if l.Log == nil {
		l.Log = func(string) {}
	}
	switch {
	case l.Server == nil && strings.Trim(l.URL, ", \t") == "":
		return refuse.Errorf("no NATS server: give a URL such as nats://127.0.0.1:4222")
	case !validName.MatchString(l.Name):
		return refuse.Errorf("queue %s: expected up to 32 letters, digits, - and _", text.Quote(l.Name))
	case l.Patience < 0:
		return refuse.Errorf("the time to wait is negative")
	}
	return nil
}

// subject and stream name the parts of a queue: "jobs", "results" and the like.
func (l *Link) subject(part string) string { return "heapc." + l.Name + "." + part }
func (l *Link) stream(part string) string  { return l.Name + "-" + part }

// hello asks the queue's coordinator for its version.
func (l *Link) hello(conn *nats.Conn, greeting []byte) (string, error) {
	reply, err := conn.Request(l.subject("hello"), greeting, 2*time.Second)
	if err != nil {
		return "", err
	}
	return string(reply.Data), nil
}

// connect waits for a server that is not there yet, and refuses one that will
// not have us. Errors leave out the URL, which may hold a password.
func (l *Link) connect(ctx context.Context) (*nats.Conn, error) {
	options := []nats.Option{
		nats.Name("heapc " + tool()), nats.MaxReconnects(-1), nats.ReconnectWait(poll),
		nats.PingInterval(15 * time.Second), nats.ReconnectBufSize(-1),
		nats.ErrorHandler(func(_ *nats.Conn, _ *nats.Subscription, err error) { l.Log(err.Error()) }),
	}
	address, token := l.URL, l.Token
	if l.Server != nil {
		address, token, options = "", l.Server.token, append(options, nats.InProcessServer(l.Server.server))
	}
	if token != "" {
		options = append(options, nats.Token(token))
	}
	if l.CredentialsFile != "" {
		options = append(options, nats.UserCredentials(l.CredentialsFile))
	}
	if l.CAFile != "" {
		authorities := func() (*x509.CertPool, error) { return readAuthorities(l.CAFile) }
		options = append(options, nats.ClientTLSConfig(nil, authorities))
	}
	for began, first := time.Now(), true; ; first = false {
		conn, err := nats.Connect(address, options...)
		switch {
		case err == nil:
			return conn, nil
		case !unreachable(err):
			return nil, refuse.Errorf("cannot join the NATS server: %w", withoutURL(err))
		case time.Since(began) > l.Patience:
			return nil, fmt.Errorf("no NATS server answered for %v: %w", l.Patience, err)
		case first:
			l.Log("waiting for the NATS server: " + err.Error())
		}
		if err := pause(ctx); err != nil {
			return nil, err
		}
	}
}

func unreachable(err error) bool {
	network, ok := errors.AsType[*net.OpError](err)
	return errors.Is(err, nats.ErrNoServers) || errors.Is(err, io.EOF) || ok && network.Op != "remote error"
}

func withoutURL(err error) error {
	if errors.As(err, new(*url.Error)) {
		return errors.New("the URL is malformed")
	}
	return err
}

func pause(ctx context.Context) error {
	select {
	case <-ctx.Done():
	case <-time.After(poll):
	}
	return ctx.Err()
}
