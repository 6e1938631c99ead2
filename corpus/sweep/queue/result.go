package queue

import (
	"context"
	"crypto/rand"
	"errors"

	"github.com/klauspost/compress/s2"
	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/heapc/heapc/corpus"
	"github.com/heapc/heapc/corpus/sweep/internal/job"
)

// headerRoom is what a message's headers may take of the server's limit.
// A test makes it larger.
var headerRoom int64 = 1 << 10

// send publishes an outcome. One too long for a message goes by the object store.
func (l *Link) send(ctx context.Context, js jetstream.JetStream, key string, o *job.Outcome) error {
	batch, err := o.Batch()
	if err != nil {
		return err
	}
	data, err := batch.MarshalBinary()
	if err != nil {
		return err
	}
	m := &nats.Msg{Subject: l.subject("results"), Header: nats.Header{keyHeader: {key}}, Data: s2.Encode(nil, data)}
	if int64(len(m.Data)) > js.Conn().MaxPayload()-headerRoom {
		store, err := js.ObjectStore(ctx, l.stream("large"))
		if err != nil {
			return err
		}
		name := rand.Text()
		if _, err := store.PutBytes(ctx, name, m.Data); err != nil {
			return err
		}
		m.Header.Set(objectHeader, name)
		m.Data = nil
	}
	_, err = js.PublishMsg(ctx, m)
	return err
}

// errUnreadable marks a result that asking again would not mend.
var errUnreadable = errors.New("a worker's result cannot be read")

// receive undoes send.
func receive(ctx context.Context, from jetstream.ObjectStore, j *job.Job, m jetstream.Msg) (o *job.Outcome, err error) {
	data := m.Data()
	if name := m.Headers().Get(objectHeader); name != "" {
		if data, err = from.GetBytes(ctx, name); err != nil {
			return nil, err
		}
	}
	var batch corpus.Batch
	data, err = s2.Decode(nil, data)
	if err == nil {
		err = batch.UnmarshalBinary(data)
	}
	if err == nil {
		o, err = j.Receive(batch)
	}
	if err != nil {
		return nil, errors.Join(errUnreadable, err)
	}
	return o, nil
}
