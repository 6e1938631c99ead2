package queue

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"runtime"
	"strconv"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/heapc/heapc/corpus/sweep/internal/job"
	"github.com/heapc/heapc/internal/kernel"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/text"
)

// Worker runs a coordinator's jobs. It holds one at a time and gives it all its
// cores, so a job that kills it takes no other along. It needs no corpus.
type Worker struct {
	Link
	// Jobs is the number of cores to use; 0 means all.
	Jobs int
	// Stay goes on to the next sweep when one is finished, and waits without limit.
	Stay bool
}

// Shift counts the results that a worker has sent.
type Shift struct {
	Batches   int64 `json:"batches"`
	Instances int64 `json:"instances"`
}

// String is one line.
func (s Shift) String() string {
	return fmt.Sprintf("examined %s in %s", text.Count(s.Instances, "instance"), text.Count(s.Batches, "batch"))
}

// runJob is a variable so that a test can have a job stall, or kill its worker.
var runJob = (*job.Job).Run

// Run works until the sweep is finished. A coordinator of another version is a refusal.
func (w Worker) Run(ctx context.Context) (shift Shift, err error) {
	if _, err := kernel.Select(""); err != nil {
		return shift, err
	}
	if err := w.settle(); err != nil {
		return shift, err
	}
	if w.Jobs < 0 {
		return shift, refuse.Errorf("jobs: %d is negative", w.Jobs)
	}
	if w.Stay {
		w.Patience = 1 << 62
	}
	conn, err := w.connect(ctx)
	if err != nil {
		return shift, err
	}
	defer conn.Close()
	js, err := jetstream.New(conn)
	if err != nil {
		return shift, err
	}
	work, stop := context.WithCancel(ctx)
	defer stop()
	var finished atomic.Bool
	if !w.Stay {
		if _, err := conn.Subscribe(w.subject("done"), func(*nats.Msg) { finished.Store(true); stop() }); err != nil {
			return shift, err
		}
	}
	err = w.serve(work, js, &shift)
	if finished.Load() {
		return shift, nil
	}
	return shift, cmp.Or(ctx.Err(), err)
}

func (w *Worker) serve(ctx context.Context, js jetstream.JetStream, shift *Shift) error {
	greeting := []byte(tool())
	for heard := time.Now(); ; {
		theirs, err := w.hello(js.Conn(), greeting)
		if err == nil {
			greeting = nil
			if theirs != tool() {
				return otherVersion(theirs)
			}
			err, heard = w.drain(ctx, js, shift), time.Now()
		}
		switch {
		case refuse.Is(err):
			return err
		case js.Conn().IsClosed():
			return fmt.Errorf("the NATS server closed the connection: %w", cmp.Or(js.Conn().LastError(), err))
		case time.Since(heard) > w.Patience:
			return fmt.Errorf("the queue %s has had no coordinator for %v", w.Name, w.Patience)
		case !errors.Is(err, nats.ErrTimeout) && pause(ctx) != nil, ctx.Err() != nil:
			return ctx.Err()
		}
	}
}

func otherVersion(theirs string) error {
	return refuse.Errorf("turned away: the sweep is run by heapc %.100q, and this is %q", theirs, tool())
}

// drain runs jobs until none comes, or something fails.
func (w *Worker) drain(ctx context.Context, js jetstream.JetStream, shift *Shift) error {
	consumer, err := js.Consumer(ctx, w.stream("jobs"), consumerName)
	for err == nil && ctx.Err() == nil {
		var m jetstream.Msg
		if m, err = consumer.Next(jetstream.FetchMaxWait(2 * poll)); err != nil {
			break
		}
		err = w.do(ctx, js, m, shift)
		if err == nil {
			continue
		}
		// Should the answer be lost, the lease runs out instead.
		if blameless := ctx.Err() != nil || refuse.Is(err); blameless && w.handBack(ctx, js, m) == nil {
			_ = m.Ack()
		} else {
			_ = m.Nak()
		}
		_ = js.Conn().FlushTimeout(poll)
	}
	return err
}

// handBack queues a job anew. The server counts every delivery of a message, so
// merely declining it would use up an attempt.
func (w *Worker) handBack(ctx context.Context, js jetstream.JetStream, m jetstream.Msg) error {
	lost, err := timesLost(m)
	if err != nil {
		return err
	}
	again := nats.NewMsg(w.subject("jobs"))
	again.Data = m.Data()
	maps.Copy(again.Header, m.Headers())
	again.Header.Set(lostHeader, strconv.FormatUint(lost, 10))
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 2*poll)
	defer cancel()
	_, err = js.PublishMsg(ctx, again)
	return err
}

// timesLost is the number of workers that took a job before, and did not hand it back.
func timesLost(m jetstream.Msg) (uint64, error) {
	meta, err := m.Metadata()
	if err != nil {
		return 0, err
	}
	before, err := strconv.ParseUint(cmp.Or(m.Headers().Get(lostHeader), "0"), 10, 64)
	return before + meta.NumDelivered - 1, err
}

// do acknowledges a job only after the server has its result.
func (w *Worker) do(ctx context.Context, js jetstream.JetStream, m jetstream.Msg, shift *Shift) error {
	j, errJob := job.Decode(m.Data())
	if errJob == nil && j.Tool != tool() {
		if theirs, err := w.hello(js.Conn(), nil); err == nil && theirs == tool() {
			return m.Term() // it is left over from an earlier sweep
		}
		return otherVersion(j.Tool)
	}
	lease, errLease := time.ParseDuration(m.Headers().Get(leaseHeader))
	attempts, errAttempts := strconv.ParseUint(m.Headers().Get(attemptsHeader), 10, 64)
	lost, errLost := timesLost(m)
	if errors.Join(errJob, errLease, errAttempts, errLost) != nil || j.Size() == 0 {
		w.Log("dropped a message that is not a job")
		return m.Term()
	}
	defer heartbeat(m, max(lease, minLease)/4)()

	o := j.SetAside(fmt.Sprintf("%s took this batch, and none finished it", text.Count(int(attempts), "worker")))
	if lost < attempts {
		var err error
		if o, err = runJob(j, ctx, cmp.Or(w.Jobs, runtime.GOMAXPROCS(0)), true); err != nil {
			return err
		}
	}
	if err := w.send(ctx, js, m.Headers().Get(keyHeader), o); err != nil && ctx.Err() == nil {
		if errors.Is(err, nats.ErrReconnectBufExceeded) { // there is no such buffer
			err = errors.New("the NATS server is away")
		}
		w.Log("a result was not sent: " + err.Error())
		return err
	}
	if lost < attempts {
		shift.Batches, shift.Instances = shift.Batches+1, shift.Instances+int64(j.Size())
	}
	if ctx.Err() != nil {
		return ctx.Err()
	}
	return m.Ack()
}

// heartbeat renews the lease on a job until it is stopped.
func heartbeat(m jetstream.Msg, every time.Duration) (stop func()) {
	stopped := make(chan struct{})
	go func() {
		for {
			select {
			case <-stopped:
				return
			case <-time.After(every):
				_ = m.InProgress() // if too many are lost, the job runs twice, which is harmless
			}
		}
	}()
	return func() { close(stopped) }
}
