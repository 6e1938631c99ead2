//go:build cgo && unix

package main

import (
	"bufio"
	"context"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"
)

func TestSweepWithAWorker(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	t.Setenv("HEAPC_NATS_TOKEN", "secret")
	args := append(strings.Fields("sweep --rules 30,110 --word-bits 4 --steps 8 --batch 4 --corpus"), filepath.Join(t.TempDir(), "c.db"))
	coordinator := exec.CommandContext(ctx, "heapc", append(args, "--listen", "127.0.0.1:0")...)
	log, err := coordinator.StderrPipe()
	if err != nil || coordinator.Start() != nil {
		t.Fatal("the coordinator did not start", err)
	}
	line, err := bufio.NewReader(log).ReadString('\n')
	url := regexp.MustCompile(`nats://127\.0\.0\.1:\d+`).FindString(line)
	if url == "" {
		t.Fatal(line, err)
	}
	if out, err := exec.CommandContext(ctx, "heapc", "worker", "--nats", url).Output(); err != nil || string(out) != "examined 32 instances in 8 batches\n" {
		t.Errorf("worker: %s, %v", out, err)
	}
	if err := coordinator.Wait(); err != nil {
		t.Fatal(err)
	}
	if out, err := exec.CommandContext(ctx, "heapc", args...).Output(); err != nil || !strings.Contains(string(out), "32 by an earlier run") {
		t.Errorf("again, in the process: %s, %v", out, err)
	}
}
