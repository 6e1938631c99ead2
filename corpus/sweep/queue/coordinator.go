package queue

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/heapc/heapc/corpus/sweep/internal/job"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/text"
)

const (
	// window bounds the jobs that are sent and not yet recorded, and so the workers that can be busy.
	window = 512
	// resultLease is how long a result is hidden from a coordinator that replaces this one.
	resultLease = 10 * time.Second
	minLease    = 100 * time.Millisecond
)

// Coordinator is the sweep.Crew that hands jobs to workers. It runs none itself,
// and waits for workers for as long as it takes.
type Coordinator struct {
	Link
	// Lease is how long a worker may be silent before its job goes to another.
	// It is 30 seconds if 0. A job may take far longer: workers send heartbeats.
	Lease time.Duration
	// Attempts is how many workers a job may be lost with; 5 if 0. Its instances are
	// then sent one by one, and one that is lost again is set aside. After Attempts
	// of those, so is the rest of the job.
	Attempts int
}

// coordination is one sweep under way.
type coordination struct {
	Coordinator
	ledger job.Ledger
	js     jetstream.JetStream

	jobs, results jetstream.Stream
	inbox         jetstream.Consumer
	large         jetstream.ObjectStore

	// waiting has the jobs without a result, by key; a list may hold one batch twice.
	waiting   map[string][]*job.Job
	count     int // the jobs in waiting
	unsent    []*job.Job
	exhausted bool
	// siftings has the jobs that ran out of attempts, by the instance that waits in their place.
	siftings map[*job.Job]*job.Sifting

	pile job.Pile
	held []jetstream.Msg // acknowledged once the pile is committed
}

// serverError is a failure that may pass when the server is back.
type serverError struct{ error }

func ofServer(err error) error {
	if err == nil {
		return nil
	}
	return serverError{err}
}

// Work is called by sweep.Run.
func (c Coordinator) Work(ctx context.Context, ledger job.Ledger) error {
	c.Lease, c.Attempts = cmp.Or(c.Lease, 30*time.Second), cmp.Or(c.Attempts, 5)
	switch err := c.settle(); {
	case err != nil:
		return err
	case !ledger.Records():
		return refuse.Errorf("a sweep across machines needs a corpus")
	case c.Lease < minLease || c.Attempts < 1:
		return refuse.Errorf("the lease must be at least %v, and the attempts at least 1", minLease)
	}
	conn, err := c.connect(ctx)
	if err != nil {
		return err
	}
	defer conn.Close()
	if _, err := c.hello(conn, nil); err == nil {
		return refuse.Errorf("the queue %s has a coordinator already; choose another name", c.Name)
	}
	run := &coordination{Coordinator: c, ledger: ledger}
	run.waiting, run.siftings = map[string][]*job.Job{}, map[*job.Job]*job.Sifting{}
	if run.js, err = jetstream.New(conn); err != nil {
		return err
	}
	_, err = run.js.AccountInfo(ctx)
	if errors.Is(err, jetstream.ErrJetStreamNotEnabled) || errors.Is(err, jetstream.ErrJetStreamNotEnabledForAccount) {
		return refuse.Errorf("the NATS server has no JetStream; start it with -js")
	}
	hello, err := conn.Subscribe(c.subject("hello"), c.greet)
	if err != nil {
		return err
	}
	if c.Server != nil {
		c.Log("workers join with: heapc worker --nats " + reachableURL(c.Server.URL()) + " --queue " + c.Name)
	}
	if err := run.all(ctx); err != nil {
		return cmp.Or(run.commit(ctx), err)
	}
	// The sweep is recorded, so what fails from here on loses nothing.
	_ = hello.Unsubscribe()
	_ = conn.Publish(c.subject("done"), nil)
	_ = run.js.DeleteStream(ctx, c.stream("jobs"))
	_ = run.js.DeleteStream(ctx, c.stream("results"))
	_ = run.js.DeleteObjectStore(ctx, c.stream("large"))
	return nil
}

// greet answers with this version. A worker tells its own when it first joins.
func (c Coordinator) greet(m *nats.Msg) {
	if theirs := string(m.Data); theirs == tool() {
		c.Log("a worker joined")
	} else if theirs != "" {
		c.Log(fmt.Sprintf("turned away a worker of version %.100q", theirs))
	}
	_ = m.Respond([]byte(tool())) // the worker asks again
}

func (c *coordination) all(ctx context.Context) error {
	var failing time.Time
	for ready := false; !c.exhausted || c.count > 0; {
		var err error
		if !ready {
			err = ofServer(c.declare(ctx))
		}
		if err == nil {
			err = c.step(ctx)
		}
		ready = err == nil
		if ctx.Err() != nil {
			return ctx.Err()
		}
		switch {
		case ready:
			failing = time.Time{}
			continue
		case !errors.As(err, new(serverError)):
			return err
		case failing.IsZero():
			failing = time.Now()
			c.Log("waiting for the NATS server: " + err.Error())
		case time.Since(failing) > c.Patience || c.js.Conn().IsClosed():
			return fmt.Errorf("gave up on the NATS server: %w", err)
		}
		if err := cmp.Or(c.commit(ctx), pause(ctx)); err != nil {
			return err
		}
	}
	return c.commit(ctx)
}

// declare makes whatever the server lacks. The first time, it drops the jobs of
// an earlier coordinator, which may be of another sweep; its results are known by their keys.
func (c *coordination) declare(ctx context.Context) error {
	queue := func(part string, lease time.Duration) (jetstream.Stream, jetstream.Consumer, error) {
		stream, err := c.js.CreateOrUpdateStream(ctx, jetstream.StreamConfig{
			Name: c.stream(part), Subjects: []string{c.subject(part)}, Retention: jetstream.WorkQueuePolicy,
		})
		if err != nil {
			return nil, nil, err
		}
		consumer, err := stream.CreateOrUpdateConsumer(ctx, jetstream.ConsumerConfig{
			Durable: consumerName, AckPolicy: jetstream.AckExplicitPolicy, AckWait: lease,
			MaxAckPending: -1, MaxWaiting: 8 * window,
		})
		return stream, consumer, err
	}
	if c.jobs == nil {
		if err := c.js.DeleteStream(ctx, c.stream("jobs")); err != nil && !errors.Is(err, jetstream.ErrStreamNotFound) {
			return err
		}
	}
	large, err := c.js.CreateOrUpdateObjectStore(ctx, jetstream.ObjectStoreConfig{Bucket: c.stream("large")})
	if err != nil {
		return err
	}
	results, inbox, err := queue("results", resultLease)
	if err != nil {
		return err
	}
	jobs, _, err := queue("jobs", c.Lease)
	if err == nil {
		c.jobs, c.results, c.inbox, c.large = jobs, results, inbox, large
	}
	return err
}

// step fills the window, and then collects results for a moment.
func (c *coordination) step(ctx context.Context) error {
	if err := c.fill(ctx); err != nil || c.count == 0 {
		return err
	}
	fetched, err := c.inbox.Fetch(min(c.count, 32), jetstream.FetchMaxWait(poll))
	if err != nil {
		return ofServer(err)
	}
	idle := true
	for m := range fetched.Messages() {
		idle = false
		if err == nil {
			err = c.accept(ctx, m)
		}
	}
	if err := cmp.Or(err, ofServer(fetched.Error())); err != nil {
		return err
	}
	if !idle && !c.pile.Due() {
		return nil
	}
	if err := c.commit(ctx); err != nil || !idle {
		return err
	}
	return ofServer(c.resend(ctx))
}

func (c *coordination) fill(ctx context.Context) error {
	for len(c.unsent) > 0 || !c.exhausted && c.count < window {
		if len(c.unsent) > 0 {
			j, attempts := c.unsent[0], c.Attempts
			if c.siftings[j] != nil {
				attempts = 1
			}
			if _, err := c.js.PublishMsg(ctx, &nats.Msg{Subject: c.subject("jobs"), Data: j.Data, Header: nats.Header{
				keyHeader: {j.Key}, leaseHeader: {c.Lease.String()}, attemptsHeader: {strconv.Itoa(attempts)},
			}}); err != nil {
				return ofServer(err)
			}
			c.unsent = c.unsent[1:]
			continue
		}
		j, err := c.ledger.Next()
		if err != nil {
			return err
		}
		c.exhausted = j == nil
		if j != nil {
			c.await(j)
		}
	}
	return nil
}

func (c *coordination) await(j *job.Job) {
	if c.waiting[j.Key] == nil {
		c.unsent = append(c.unsent, j)
	}
	c.waiting[j.Key], c.count = append(c.waiting[j.Key], j), c.count+1
}

// accept piles up a result. One that nobody waits for, as of a job that ran twice, is dropped.
func (c *coordination) accept(ctx context.Context, m jetstream.Msg) error {
	c.held = append(c.held, m) // if it is unusable, resend sends its job again
	key := m.Headers().Get(keyHeader)
	var outcomes []*job.Outcome
	for _, j := range c.waiting[key] {
		o, err := receive(ctx, c.large, j, m)
		if errors.Is(err, errUnreadable) {
			return errors.New(err.Error()) // whatever it wraps, the plan is not at fault
		} else if err != nil {
			return ofServer(err)
		}
		outcomes = append(outcomes, o)
	}
	c.count -= len(outcomes)
	delete(c.waiting, key)
	for _, o := range outcomes {
		if err := c.place(o); err != nil {
			return err
		}
	}
	if c.pile.Full() {
		return c.commit(ctx)
	}
	return nil
}

// place puts an outcome on the pile, unless it starts or continues a sifting. That
// is recorded as a whole, so a coordinator that dies meanwhile starts the job afresh.
func (c *coordination) place(o *job.Outcome) error {
	s := c.siftings[o.Job]
	switch {
	case s != nil:
		delete(c.siftings, o.Job)
		s.Add(o)
	case o.Verdicts[job.SetAside] > 1:
		c.Log(fmt.Sprintf("%s left a batch unfinished; sending its %d instances one by one",
			text.Count(c.Attempts, "worker"), o.Job.Size()))
		s = o.Job.Sift(c.Attempts)
	default:
		c.pile.Add(o)
		return nil
	}
	next, err := s.Next()
	switch {
	case err != nil:
		return err
	case next == nil:
		c.pile.Add(&s.Outcome)
	default:
		c.siftings[next] = s
		c.await(next)
	}
	return nil
}

// commit acknowledges results only once they are on the disk. A lost
// acknowledgement brings a result again, and accept drops it.
func (c *coordination) commit(ctx context.Context) error {
	outcomes, held := c.pile.Outcomes, c.held
	c.pile, c.held = job.Pile{}, nil
	if err := c.ledger.Commit(outcomes); err != nil {
		return err
	}
	for _, m := range held {
		if name := m.Headers().Get(objectHeader); m.Ack() == nil && name != "" {
			_ = c.large.Delete(ctx, name) // or else it goes with the store
		}
	}
	return nil
}

// resend sends the waiting jobs again if the server has lost them. A worker
// publishes a result before it acknowledges the job, so if first the one queue
// and then the other is empty, nothing is under way.
func (c *coordination) resend(ctx context.Context) error {
	if _, err := c.jobs.Consumer(ctx, consumerName); err != nil {
		return err
	}
	for _, stream := range []jetstream.Stream{c.jobs, c.results} {
		if info, err := stream.Info(ctx); err != nil || info.State.Msgs > 0 {
			return err
		}
	}
	for _, jobs := range c.waiting {
		c.unsent = append(c.unsent, jobs[0])
	}
	return nil
}
