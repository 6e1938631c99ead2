package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"
	"time"

	"github.com/heapc/heapc/internal/must"
)

// bench is one run of the benchmarks.
type bench struct {
	program, released, scratch string
	met, missed, skipped       int
}

// attempt runs a benchmark. Any error voids all its figures, so it does not go on:
// it panics with the error, through check, failf or must.Get, and attempt returns that.
func attempt(run func()) (err error) {
	defer func() {
		r := recover()
		err, _ = r.(error)
		if _, bug := r.(runtime.Error); bug || r != nil && err == nil {
			panic(r)
		}
	}()
	run()
	return nil
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func failf(format string, args ...any) { panic(fmt.Errorf(format, args...)) }

// note prints a figure that has no target.
func (b *bench) note(label string, value float64, unit string) {
	fmt.Printf("  %-66s %10.3g %s\n", label, value, unit)
}

func (b *bench) atLeast(label string, value, target float64) {
	b.judge(label, value, "at least", target, value >= target)
}

func (b *bench) atMost(label string, value, target float64) {
	b.judge(label, value, "at most", target, value <= target)
}

func (b *bench) judge(label string, value float64, relation string, target float64, met bool) {
	verdict := "met"
	if met {
		b.met++
	} else {
		verdict = "MISSED"
		b.missed++
	}
	b.note(label, value, fmt.Sprintf("%s (%s %g)", verdict, relation, target))
}

const noProc = "peak memory needs /proc"

// peakAtMost judges the memory of a process, where that could be measured.
func (b *bench) peakAtMost(p process, megabytes float64) {
	if p.megabytes == 0 {
		b.skip(noProc)
	} else {
		b.atMost("peak MB", p.megabytes, megabytes)
	}
}

// skip reports a target that cannot be measured here.
func (b *bench) skip(reason string) {
	fmt.Println("  NOT MEASURED:", reason)
	b.skipped++
}

// seconds is the best of so many runs of work.
func seconds(runs int, work func()) float64 {
	best := math.Inf(1)
	for range runs {
		began := time.Now()
		work()
		best = min(best, time.Since(began).Seconds())
	}
	return best
}

// A contender does some work, and returns its rate.
type contender func() float64

// fastest takes turns among the contenders, so that a slow spell of the machine
// falls on all alike, and returns the best rate of each.
func fastest(rounds int, contenders ...contender) []float64 {
	best := make([]float64, len(contenders))
	for range rounds {
		for i, run := range contenders {
			best[i] = max(best[i], run())
		}
	}
	return best
}

// process is a finished run of a program.
type process struct {
	stdout             []byte
	seconds, megabytes float64
}

var highWater = regexp.MustCompile(`VmHWM:\s*(\d+) kB`)

// execute runs a program, which must succeed. Its peak memory is polled from
// /proc, since the figure that wait reports includes what this process held
// when it forked. It is 0 where there is no /proc.
func execute(env []string, program string, args ...string) (p process, err error) {
	var stdout, stderr bytes.Buffer
	c := exec.Command(program, args...)
	c.Env, c.Stdout, c.Stderr = append(os.Environ(), env...), &stdout, &stderr
	began := time.Now()
	if err := c.Start(); err != nil {
		return p, err
	}
	done := make(chan error)
	go func() { done <- c.Wait() }()
	for {
		select {
		case err := <-done:
			p.stdout, p.seconds = stdout.Bytes(), time.Since(began).Seconds()
			if err != nil {
				return p, fmt.Errorf("%s %.200q: %w: %s%s", program, args, err, stdout.Bytes(), stderr.Bytes())
			}
			return p, nil
		case <-time.After(20 * time.Millisecond):
			status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", c.Process.Pid))
			if match := highWater.FindSubmatch(status); match != nil {
				kilobytes, _ := strconv.ParseFloat(string(match[1]), 64)
				p.megabytes = kilobytes * 1024 / 1e6
			}
		}
	}
}

// try runs the program under measurement, with a corpus of its own.
func (b *bench) try(args ...string) (process, error) {
	return execute([]string{"HEAPC_CORPUS=" + filepath.Join(b.scratch, "corpus.db")}, b.program, args...)
}

// heapc is try for a run that must succeed.
func (b *bench) heapc(args ...string) process { return must.Get(b.try(args...)) }

func fromJSON[T any](data []byte) (value T) {
	check(json.Unmarshal(data, &value))
	return value
}

// file writes a scratch file and returns its path.
func (b *bench) file(name, content string) string {
	path := filepath.Join(b.scratch, name)
	check(os.WriteFile(path, []byte(content), 0o666))
	return path
}
