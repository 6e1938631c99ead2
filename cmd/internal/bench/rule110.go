package main

import (
	"context"
	_ "embed"
	"fmt"
	"math/rand/v2"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"

	"github.com/sourcegraph/conc/iter"

	"github.com/heapc/heapc/ca"
	"github.com/heapc/heapc/internal/kernel"
	"github.com/heapc/heapc/internal/must"
	"github.com/heapc/heapc/reduce"
	"github.com/heapc/heapc/verify"
	"github.com/heapc/heapc/verify/instance"
)

const (
	narrow, wide = 1 << 14, 1 << 22 // columns
	cellsPerRun  = 1 << 38
	rounds       = 5
)

func randomCells(n int) ca.Word {
	random, cells := rand.New(rand.NewPCG(110, uint64(n))), make([]byte, n)
	for i := range cells {
		cells[i] = '0' + byte(random.IntN(2))
	}
	return ca.Word(cells)
}

// busyStart has no blank stretch to the right, so every cell must be computed.
func busyStart(length int) ca.Start {
	return ca.Start{Left: "0", Word: randomCells(length), Right: randomCells(211)}
}

func elementary(number uint8, start ca.Start) instance.Source {
	return instance.Source{Automaton: must.Get(ca.New(ca.Elementary(number), start))}
}

func compiled(number uint8, start ca.Start, target reduce.Target) *instance.Instance {
	return must.Get(reduce.Compile(context.Background(), elementary(number, start), reduce.Options{Target: target}))
}

// verified times one check, from the moves to the verdict, and returns cells a second.
func verified(in *instance.Instance, opts verify.Options) float64 {
	var r *verify.Report
	opts.Engine = verify.Cells
	elapsed := seconds(1, func() { r = must.Get(verify.Check(context.Background(), in, opts)) })
	if r.Verdict != verify.Verified {
		failf("refuted: %v", r.Mismatch)
	}
	return float64(r.Cells) / elapsed
}

//go:embed twin/twin.c
var twinSource string

// buildTwin compiles the baseline for the instructions of a kernel, and returns the program's path.
func (b *bench) buildTwin(k kernel.Kernel) string {
	program := filepath.Join(b.scratch, "twin")
	flag := map[kernel.Kernel]string{kernel.AVX512: "-mavx512f", kernel.AVX2: "-mavx2", kernel.Portable: "-O2"}[k]
	must.Get(execute(nil, "gcc", "-O2", flag, b.file("twin.c", twinSource), "-o", program))
	return program
}

// twins runs the baseline on each of so many cores.
func twins(program string, cores int) contender {
	one := func(*int) (float64, error) {
		p, err := execute(nil, program, fmt.Sprint(cellsPerRun/2))
		if err != nil {
			return 0, err
		}
		return strconv.ParseFloat(strings.TrimSpace(string(p.stdout)), 64)
	}
	return func() (sum float64) {
		for _, rate := range must.Get(iter.MapErr(make([]int, cores), one)) {
			sum += rate
		}
		return sum
	}
}

// rule110 measures each vector kernel that the processor runs against the twin in the same instructions.
func rule110(b *bench) {
	modular := compiled(110, busyStart(4000), reduce.Modular)
	invariant := compiled(110, busyStart(4000), reduce.Invariant)
	cores, kernels := runtime.GOMAXPROCS(0), kernel.Supported()
	verifying := func(in *instance.Instance, k kernel.Kernel, width, cells int) contender {
		opts := verify.Options{Steps: cells / width, Width: width, Kernel: k.String()}
		return func() float64 { return verified(in, opts) }
	}
	for _, k := range kernels[min(1, len(kernels)-1):] {
		twin := b.buildTwin(k)
		rates := fastest(rounds, twins(twin, cores), twins(twin, 1),
			verifying(modular, k, wide, cores*cellsPerRun/2),
			verifying(invariant, k, wide, cores*cellsPerRun/2),
			verifying(modular, k, narrow, cellsPerRun/4))
		wideTarget, narrowTarget := 0.7, 0.55
		if k == kernel.AVX512 {
			wideTarget, narrowTarget = 0.6, 0.4
		}
		b.note(fmt.Sprintf("%v: the twin on %d cores", k, cores), rates[0], "cells/s")
		b.note(fmt.Sprintf("%v: verified, %d columns", k, wide), rates[2], "cells/s")
		b.atLeast("that / the twin", rates[2]/rates[0], wideTarget)
		b.atLeast("the same for the invariant game", rates[3]/rates[0], wideTarget)
		b.atLeast(fmt.Sprintf("%d columns / the twin on one core", narrow), rates[4]/rates[1], narrowTarget)
	}
	rates := fastest(2, verifying(modular, kernel.Portable, wide, cellsPerRun/8))
	b.note(fmt.Sprintf("portable: verified, %d columns", wide), rates[0], "cells/s")
}

func golly(b *bench) {
	bgolly, err := exec.LookPath("bgolly")
	if err != nil {
		b.skip("bgolly is not on the PATH; Debian's package is golly")
		return
	}
	const width, steps = 1 << 16, 4000
	start := busyStart(4000)
	var rle strings.Builder
	fmt.Fprintf(&rle, "x = %d, y = 1, rule = W110\n", width)
	for i := range width {
		rle.WriteString(map[bool]string{false: "b", true: "o"}[start.Cell(i)])
		if i%64 == 63 {
			rle.WriteString("\n")
		}
	}
	path, in := b.file("row.rle", rle.String()+"!\n"), compiled(110, start, reduce.Modular)
	rates := fastest(3, func() float64 {
		p := must.Get(execute(nil, bgolly, "-a", "QuickLife", "-q", "-q", "-m", fmt.Sprint(steps), path))
		return width * steps / p.seconds
	}, func() float64 {
		return verified(in, verify.Options{Steps: steps, Width: width, Jobs: 2})
	})
	b.note(fmt.Sprintf("bgolly, %d steps of %d cells", steps, width), rates[0], "cells/s")
	b.atLeast("verified cell rate on the same / bgolly", rates[1]/rates[0], 50)
}

func memory(b *bench) {
	var peaks []float64
	for _, run := range []struct{ length, steps int }{{4000, 20_000}, {4000, 200_000}, {1_000_000, 20_000}} {
		start := busyStart(run.length)
		word := b.file("word.txt", string(start.Word))
		p := b.heapc("verify", "--rule=110", "--word=@"+word, "--right="+string(start.Right),
			"--to=invariant", fmt.Sprint("--width=", wide), fmt.Sprint("--steps=", run.steps), "--jobs=2", "--engine=cells")
		if p.megabytes == 0 {
			b.skip(noProc)
			return
		}
		peaks = append(peaks, p.megabytes)
	}
	b.atMost(fmt.Sprintf("peak MB at %d columns, 200,000 steps", wide), peaks[1], 100)
	b.atMost("that / the peak for 20,000 steps", peaks[1]/peaks[0], 1.25)
	b.atMost("peak MB with a word of a million cells", peaks[2], 100)

	// The difference of a long run and a short one leaves out what the word costs once.
	var later []contender
	for _, length := range []int{4000, 1_000_000} {
		in := compiled(110, busyStart(length), reduce.Modular)
		for _, steps := range []int{1000, 33_000} {
			later = append(later, func() float64 {
				return verified(in, verify.Options{Steps: steps, Width: wide, Jobs: 2}) / wide / float64(steps+1)
			})
		}
	}
	runs := fastest(rounds, later...)
	b.atMost("time of later steps, word of a million cells / of 4,000", (1/runs[3]-1/runs[2])/(1/runs[1]-1/runs[0]), 1.25)
}
