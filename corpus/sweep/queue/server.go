package queue

import (
	"cmp"
	"crypto/subtle"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/url"
	"os"
	"strconv"
	"time"

	"github.com/nats-io/nats-server/v2/server"

	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/text"
)

// minToken is the least length of a token that guards more than loopback.
const minToken = 16

// ServerOptions say where to listen, and for whom.
type ServerOptions struct {
	// Address is HOST:PORT. Port 0 takes a free one.
	Address string
	// Token is what clients must show. Beyond loopback it is required.
	Token string
	// CertFile and KeyFile, in PEM, turn on TLS.
	CertFile, KeyFile string
}

// Server is a NATS server in this process. Its queues end with it.
type Server struct {
	server *server.Server
	token  string
	store  *store
}

// settle opens no socket.
func (o ServerOptions) settle() (*server.Options, error) {
	host, digits, err := net.SplitHostPort(o.Address)
	port, badPort := strconv.ParseUint(digits, 10, 16)
	if err != nil || badPort != nil {
		return nil, refuse.Errorf("address %s: expected HOST:PORT, such as 127.0.0.1:4222", text.Quote(o.Address))
	}
	if host == "localhost" {
		host = "127.0.0.1"
	}
	if !net.ParseIP(host).IsLoopback() && len(o.Token) < minToken {
		return nil, refuse.Errorf("address %s: listening beyond loopback needs credentials: "+
			"a token of at least %d characters", text.Quote(o.Address), minToken)
	}
	opts := &server.Options{Host: host, Port: int(port), JetStream: true, NoSigs: true}
	if o.Token != "" {
		opts.CustomClientAuthentication = exactToken(o.Token)
	}
	if port == 0 {
		opts.Port = server.RANDOM_PORT
	}
	if (o.CertFile == "") != (o.KeyFile == "") {
		return nil, refuse.Errorf("TLS needs both a certificate and its key")
	}
	if o.CertFile != "" {
		certificate, err := readKeyPair(o.CertFile, o.KeyFile)
		if err != nil {
			return nil, refuse.Errorf("TLS certificate: %w", err)
		}
		opts.TLSConfig = &tls.Config{Certificates: []tls.Certificate{certificate}, MinVersion: tls.VersionTLS12}
	}
	return opts, nil
}

// exactToken admits the clients that show it. The server's own check would take a token
// that looks like a bcrypt hash for the hash of the token.
type exactToken string

func (t exactToken) Check(c server.ClientAuthentication) bool {
	return subtle.ConstantTimeCompare([]byte(t), []byte(c.GetOpts().Token)) == 1
}

// Listen starts a server. It removes the temporary folders of servers that were killed.
func Listen(o ServerOptions) (*Server, error) {
	opts, err := o.settle()
	if err != nil {
		return nil, err
	}
	s := &Server{token: o.Token}
	if s.store, err = newStore(os.TempDir()); err != nil {
		return nil, err
	}
	opts.StoreDir = s.store.dir
	if s.server, err = server.NewServer(opts); err != nil {
		return nil, errors.Join(err, s.store.remove())
	}
	fatal := make(fatalLog, 1)
	s.server.SetLogger(fatal, false, false)
	s.server.Start()
	for !s.server.ReadyForConnections(50 * time.Millisecond) {
		select {
		case message := <-fatal:
			return nil, errors.Join(refuse.Errorf("the NATS server did not start: %s", message), s.Close())
		default:
		}
	}
	return s, nil
}

// URL is where workers join.
func (s *Server) URL() string { return s.server.ClientURL() }

// Close stops the server and removes its files.
func (s *Server) Close() error {
	s.server.Shutdown()
	s.server.WaitForShutdown()
	return s.store.remove()
}

// fatalLog keeps the first fatal message, which is how the server reports a port in use.
type fatalLog chan string

func (l fatalLog) Fatalf(format string, args ...any) {
	select {
	case l <- fmt.Sprintf(format, args...):
	default:
	}
}

func (fatalLog) Noticef(string, ...any) {}
func (fatalLog) Warnf(string, ...any)   {}
func (fatalLog) Errorf(string, ...any)  {}
func (fatalLog) Debugf(string, ...any)  {}
func (fatalLog) Tracef(string, ...any)  {}

// reachableURL puts this machine's name for an address such as 0.0.0.0, which
// would lead a worker to its own machine.
func reachableURL(listening string) string {
	u, err := url.Parse(listening)
	if err != nil || !net.ParseIP(u.Hostname()).IsUnspecified() {
		return listening
	}
	name, _ := os.Hostname()
	u.Host = net.JoinHostPort(cmp.Or(name, "HOST"), u.Port())
	return u.String()
}
