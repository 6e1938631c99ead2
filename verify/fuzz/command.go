package fuzz

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"github.com/heapc/heapc/ca"
	"github.com/heapc/heapc/internal/jsonfile"
	"github.com/heapc/heapc/internal/text"
	"github.com/heapc/heapc/verify/instance"
)

const (
	// maxOutput bounds each of a command's two streams, in bytes. More is a flood.
	maxOutput = 64 << 20
	// keptStderr is how much of the end of standard error a failure shows.
	keptStderr = 2 << 10
	// linger is how long a command's children may hold its output open after it has ended.
	linger = time.Second
)

// Command is the target "exec": a shell command that is run once for each
// source. It reads the source object on its standard input, prints an instance
// or {"declined": "a reason"}, and exits 0.
func Command(command string) Target {
	compile := func(ctx context.Context, source instance.Source) (*instance.Instance, error) {
		out, err := converse(ctx, command, source, "")
		if err != nil {
			return nil, err
		}
		return out.instance("stdout", out.whole)
	}
	return Target{Name: "exec", command: command, Compile: compile}
}

// PairCommand is the target "exec-pair". It is Command for a pair compiler,
// which finds the pattern in $HEAPC_PATTERN and prints {"a": instance, "b": instance}.
func PairCommand(command string) Target {
	pair := func(ctx context.Context, source instance.Source, pattern ca.Word) (a, b *instance.Instance, err error) {
		out, err := converse(ctx, command, source, pattern)
		if err == nil {
			a, err = out.instance("a", out.fields.Take("a").Bytes())
		}
		if err == nil {
			b, err = out.instance("b", out.fields.Take("b").Bytes())
		}
		return a, b, err
	}
	return Target{Name: "exec-pair", command: command, Pair: pair}
}

// output is the one JSON object that a command printed.
type output struct {
	whole  []byte
	fields jsonfile.Object
	stderr string
}

func (o *output) malformed(format string, args ...any) error {
	return &fault{Malformed, fmt.Sprintf(format, args...), o.stderr}
}

func (o *output) instance(name string, data []byte) (*instance.Instance, error) {
	if len(data) == 0 {
		return nil, o.malformed(`stdout: no field %q; a pair is {"a": instance, "b": instance}`, name)
	}
	in, err := instance.Read(name, bytes.NewReader(data))
	if err != nil {
		return nil, o.malformed("%v", err)
	}
	return in, nil
}

// converse runs the command on one source.
func converse(ctx context.Context, command string, source instance.Source, pattern ca.Word) (*output, error) {
	input, err := source.MarshalJSON()
	if err != nil {
		return nil, err
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	stdout, stderr := &capture{keep: maxOutput, stop: stop}, &capture{keep: keptStderr, stop: stop}
	cmd := shell(ctx, command)
	cmd.Env = append(os.Environ(), "HEAPC_PATTERN="+string(pattern))
	cmd.Stdin, cmd.Stdout, cmd.Stderr = bytes.NewReader(append(input, '\n')), stdout, stderr
	cmd.WaitDelay = linger
	err = cmd.Run()
	if err != nil && cmd.Process != nil {
		_ = cmd.Cancel() // for any children; it fails if there are none
	}

	file := text.Decode("stdout", stdout.kept)
	out := &output{whole: file.Data, stderr: strings.TrimSpace(strings.ToValidUTF8(string(stderr.kept), "\ufffd"))}
	switch {
	case stdout.total > maxOutput:
		return nil, &fault{Flood, fmt.Sprintf("more than %d MiB on stdout", maxOutput>>20), out.stderr}
	case stderr.total > maxOutput:
		return nil, faultf(Flood, "more than %d MiB on stderr", maxOutput>>20)
	case err != nil && !errors.Is(err, exec.ErrWaitDelay):
		return nil, &fault{Crash, err.Error(), out.stderr}
	}
	return out, out.parse()
}

func (o *output) parse() error {
	o.fields = jsonfile.Open(text.File{Name: "stdout", Data: o.whole}).Fields()
	if err := o.fields.Err(); err != nil {
		return o.malformed("%v", err)
	}
	if !slices.Contains(o.fields.Names(), "declined") {
		return nil
	}
	declined := o.fields.Take("declined")
	reason := declined.Text()
	if o.fields.Err() != nil || !declined.Present() || o.fields.Take("game").Present() || o.fields.Take("a").Present() {
		return o.malformed(`stdout: a refusal is {"declined": "a reason"}, with no game`)
	}
	return fmt.Errorf("%w: %s", ErrDeclined, reason)
}

// capture keeps the last bytes of a stream, and stops a command that floods it.
type capture struct {
	kept        []byte
	keep, total int
	stop        func()
}

func (c *capture) Write(b []byte) (int, error) {
	c.total += len(b)
	if c.total > maxOutput {
		c.stop()
		c.kept = nil
		return 0, errors.New("flood")
	}
	c.kept = append(c.kept, b...)
	c.kept = c.kept[max(len(c.kept)-c.keep, 0):]
	return len(b), nil
}
