package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/sourcegraph/conc/iter"

	"github.com/heapc/heapc/ca"
	"github.com/heapc/heapc/corpus"
	"github.com/heapc/heapc/reduce"
	"github.com/heapc/heapc/verify"
	"github.com/heapc/heapc/verify/instance"
)

func sweepArgs(bits, steps int, more ...string) []string {
	return append([]string{"sweep", "--rules", "0-255", "--word-bits", strconv.Itoa(bits), "--steps", strconv.Itoa(steps)}, more...)
}

func sweepRecording(b *bench) error {
	const instances = 256 << 10
	path := filepath.Join(b.scratch, "sweep.db")
	unrecorded, errUnrecorded := b.heapc(sweepArgs(10, 64, "--no-record")...)
	recorded, errRecorded := b.heapc(sweepArgs(10, 64, "--corpus", path)...)
	file, errFile := os.Stat(path)
	if err := errors.Join(errUnrecorded, errRecorded, errFile); err != nil {
		return err
	}
	b.note("256 rules by 1,024 words, 64 steps, recorded", instances/recorded.seconds, "instances/s")
	b.note("peak memory", recorded.megabytes, "MB")
	b.note("size of the corpus", float64(file.Size())/instances, "bytes/instance")
	b.atLeast("rate recorded / rate unrecorded", unrecorded.seconds/recorded.seconds, 0.5)
	return nil
}

// The coordinator shares the two cores with the workers, and its part of an
// instance is fixed. So the command's default bound and a tiny one are both measured.
func sweepWorkers(b *bench) error {
	return errors.Join(workersAt(b, 1000), workersAt(b, 64))
}

func workersAt(b *bench, steps int) error {
	const bits, instances = 7, 256 << 7
	runs := 0
	args := func(more ...string) []string {
		runs++
		return sweepArgs(bits, steps, append(more, "--corpus", filepath.Join(b.scratch, fmt.Sprintf("workers%d-%d.db", steps, runs)))...)
	}
	var last crewRun
	crew := func(workers int) func() (float64, error) {
		return func() (rate float64, err error) {
			last, err = timeWorkers(b, workers, args("--listen", "127.0.0.1:0"))
			return instances / last.seconds, err
		}
	}
	rates, err := fastest(3, func() (float64, error) {
		local, err := b.heapc(args("--jobs", "2")...)
		return instances / local.seconds, err
	}, crew(1), crew(2))
	if err != nil {
		return err
	}
	b.note(fmt.Sprintf("256 rules by 128 words, %d steps, two one-core workers", steps), rates[2], "instances/s")
	b.note("processor time of an instance in a worker", 1e6*last.workers.Seconds()/instances, "µs")
	b.note("the same in the coordinator and its server", 1e6*last.coordinator.Seconds()/instances, "µs")
	b.atLeast("rate of two workers / rate of one", rates[2]/rates[1], 1.7)
	b.atLeast("rate of two workers / rate of two cores in the process", rates[2]/rates[0], 0.8)
	return nil
}

// crewRun is the time from a coordinator's start to its end, and the processor time of each side.
type crewRun struct {
	seconds              float64
	coordinator, workers time.Duration
}

func timeWorkers(b *bench, workers int, args []string) (run crewRun, err error) {
	ctx, cancel := context.WithTimeout(context.Background(), 10*time.Minute)
	defer cancel()
	coordinator := exec.CommandContext(ctx, b.program, args...)
	log, err := coordinator.StderrPipe()
	if err != nil {
		return run, err
	}
	began := time.Now()
	if err := coordinator.Start(); err != nil {
		return run, err
	}
	line, _ := bufio.NewReader(log).ReadString('\n')
	url := regexp.MustCompile(`nats://\S+`).FindString(line)
	if url == "" {
		return run, fmt.Errorf("the coordinator did not listen: %s", line)
	}
	var crew []*exec.Cmd
	for range workers {
		worker := exec.CommandContext(ctx, b.program, "worker", "--nats", url, "--jobs", "1", "--wait", "10s")
		worker.Env = append(os.Environ(), "GOMAXPROCS=1")
		if err := worker.Start(); err != nil {
			return run, err
		}
		crew = append(crew, worker)
	}
	if err := coordinator.Wait(); err != nil {
		return run, err
	}
	used := func(c *exec.Cmd) time.Duration { return c.ProcessState.UserTime() + c.ProcessState.SystemTime() }
	run.seconds, run.coordinator = time.Since(began).Seconds(), used(coordinator)
	for _, worker := range crew {
		if err := worker.Wait(); err != nil {
			return run, err
		}
		run.workers += used(worker)
	}
	return run, nil
}

// corpusLookUp fills a corpus with rule 110's game for one word, under many
// sources. The words differ only beyond the width, so every report is true.
func corpusLookUp(b *bench) (err error) {
	ctx, path := context.Background(), filepath.Join(b.scratch, "lookup.db")
	source := func(word string) (instance.Source, error) {
		a, err := ca.New(ca.Elementary(110), ca.Finite(ca.Word(word)))
		return instance.Source{Automaton: a}, err
	}
	const start = "10000000"
	s, err := source(start)
	if err != nil {
		return err
	}
	model, err := reduce.Compile(ctx, s, reduce.Options{})
	if err != nil {
		return err
	}
	report, err := verify.Check(ctx, model, verify.Options{Steps: 4, Width: len(start)})
	if err != nil {
		return err
	}
	c, err := corpus.Open(ctx, path, corpus.Create)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, c.Close()) }()

	var times [2][2]float64
	var ids []string
	filled := 0
	for i, size := range []int{10_000, 1_000_000} {
		for filled < size {
			words := make([]string, min(size-filled, 50_000))
			for k := range words {
				words[k] = start + strconv.FormatInt(int64(filled+k), 2)
			}
			records, err := iter.MapErr(words, func(word *string) (rec corpus.Record, err error) {
				in := *model
				if in.Source, err = source(*word); err != nil {
					return rec, err
				}
				return corpus.Verification(&in, report)
			})
			if err == nil {
				_, err = c.Add(ctx, records...)
			}
			if err != nil {
				return err
			}
			ids, filled = append(ids, records[len(records)/2].ID()), filled+len(records)
		}
		for k, command := range []string{"show", "list --verdict verified --rule 110 --limit 20"} {
			if times[i][k], err = seconds(20, func() error {
				args := strings.Fields("corpus " + command + " --corpus")
				if args = append(args, path); command == "show" {
					args = append(args, ids[rand.N(len(ids))][:16])
				}
				return exec.Command(b.program, args...).Run()
			}); err != nil {
				return err
			}
		}
	}
	b.note("corpus show among a million instances, as a command", 1000*times[1][0], "ms")
	b.atMost("corpus show: time with a million / with ten thousand", times[1][0]/times[0][0], 2)
	b.atMost("a filtered first page: time with a million / with ten thousand", times[1][1]/times[0][1], 2)
	return nil
}
