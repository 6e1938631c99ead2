package main

import (
	"bufio"
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/sourcegraph/conc/iter"

	"github.com/heapc/heapc/ca"
	"github.com/heapc/heapc/corpus"
	"github.com/heapc/heapc/internal/must"
	"github.com/heapc/heapc/reduce"
	"github.com/heapc/heapc/verify"
)

func sweepArgs(bits, steps int, more ...string) []string {
	args := []string{"sweep", "--rules", "0-255", "--word-bits", strconv.Itoa(bits), "--steps", strconv.Itoa(steps)}
	return append(args, more...)
}

func sweepRecording(b *bench) {
	const instances = 256 << 10
	path := filepath.Join(b.scratch, "sweep.db")
	unrecorded := b.heapc(sweepArgs(10, 64, "--no-record")...)
	recorded := b.heapc(sweepArgs(10, 64, "--corpus", path)...)
	b.note("256 rules by 1,024 words, 64 steps, recorded", instances/recorded.seconds, "instances/s")
	b.note("peak memory", recorded.megabytes, "MB")
	b.note("size of the corpus", float64(must.Get(os.Stat(path)).Size())/instances, "bytes/instance")
	b.atLeast("rate recorded / rate unrecorded", unrecorded.seconds/recorded.seconds, 0.5)
}

// The coordinator shares the two cores with the workers, and its part of an
// instance is fixed. So the command's default bound and a tiny one are both measured.
func sweepWorkers(b *bench) {
	workersAt(b, 1000)
	workersAt(b, 64)
}

func workersAt(b *bench, steps int) {
	const bits, instances = 7, 256 << 7
	runs := 0
	args := func(more ...string) []string {
		runs++
		path := filepath.Join(b.scratch, fmt.Sprintf("workers%d-%d.db", steps, runs))
		return sweepArgs(bits, steps, append(more, "--corpus", path)...)
	}
	local := func() float64 { return instances / b.heapc(args("--jobs", "2")...).seconds }
	var last crewRun
	crew := func(workers int) contender {
		return func() float64 {
			last = timeWorkers(b, workers, args("--listen", "127.0.0.1:0"))
			return instances / last.seconds
		}
	}
	rates := fastest(3, local, crew(1), crew(2))
	b.note(fmt.Sprintf("256 rules by 128 words, %d steps, two one-core workers", steps), rates[2], "instances/s")
	b.note("processor time of an instance in a worker", 1e6*last.workers.Seconds()/instances, "µs")
	b.note("the same in the coordinator and its server", 1e6*last.coordinator.Seconds()/instances, "µs")
	b.atLeast("rate of two workers / rate of one", rates[2]/rates[1], 1.7)
	b.atLeast("rate of two workers / rate of two cores in the process", rates[2]/rates[0], 0.8)
}

// crewRun is the time from a coordinator's start to its end, and the processor time of each side.
type crewRun struct {
	seconds              float64
	coordinator, workers time.Duration
}

func timeWorkers(b *bench, workers int, args []string) crewRun {
	ctx, cancel := context.WithTimeout(context.Background(), 10*time.Minute)
	defer cancel()
	coordinator := exec.CommandContext(ctx, b.program, args...)
	log := must.Get(coordinator.StderrPipe())
	began := time.Now()
	check(coordinator.Start())
	line, _ := bufio.NewReader(log).ReadString('\n')
	url := regexp.MustCompile(`nats://\S+`).FindString(line)
	if url == "" {
		failf("the coordinator did not listen: %s", line)
	}
	var crew []*exec.Cmd
	for range workers {
		worker := exec.CommandContext(ctx, b.program, "worker", "--nats", url, "--jobs", "1", "--wait", "10s")
		worker.Env = append(os.Environ(), "GOMAXPROCS=1")
		check(worker.Start())
		crew = append(crew, worker)
	}
	check(coordinator.Wait())
	used := func(c *exec.Cmd) time.Duration { return c.ProcessState.UserTime() + c.ProcessState.SystemTime() }
	run := crewRun{seconds: time.Since(began).Seconds(), coordinator: used(coordinator)}
	for _, worker := range crew {
		check(worker.Wait())
		run.workers += used(worker)
	}
	return run
}

// corpusLookUp fills a corpus with rule 110's game for one word, under many
// sources. The words differ only beyond the width, so every report is true.
func corpusLookUp(b *bench) {
	const start = "10000000"
	ctx, path := context.Background(), filepath.Join(b.scratch, "lookup.db")
	model := compiled(110, ca.Finite(start), reduce.Modular)
	report := must.Get(verify.Check(ctx, model, verify.Options{Steps: 4, Width: len(start)}))
	c := must.Get(corpus.Open(ctx, path, corpus.Create))
	defer func() { check(c.Close()) }()
	query := func(command string, more ...string) {
		args := slices.Concat(strings.Fields("corpus "+command), []string{"--corpus", path}, more)
		check(exec.Command(b.program, args...).Run())
	}

	var show, list [2]float64
	var ids []string
	filled := 0
	for i, size := range []int{10_000, 1_000_000} {
		for filled < size {
			words := make([]ca.Word, min(size-filled, 50_000))
			for k := range words {
				words[k] = ca.Word(start + strconv.FormatInt(int64(filled+k), 2))
			}
			records := must.Get(iter.MapErr(words, func(word *ca.Word) (corpus.Record, error) {
				in := *model
				in.Source = elementary(110, ca.Finite(*word))
				return corpus.Verification(&in, report)
			}))
			must.Get(c.Add(ctx, records...))
			ids, filled = append(ids, records[len(records)/2].ID()), filled+len(records)
		}
		show[i] = seconds(20, func() { query("show", ids[rand.N(len(ids))][:16]) })
		list[i] = seconds(20, func() { query("list --verdict verified --rule 110 --limit 20") })
	}
	b.note("corpus show among a million instances, as a command", 1000*show[1], "ms")
	b.atMost("corpus show: time with a million / with ten thousand", show[1]/show[0], 2)
	b.atMost("a filtered first page: time with a million / with ten thousand", list[1]/list[0], 2)
}
