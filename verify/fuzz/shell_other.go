//go:build !unix

package fuzz

import (
	"context"
	"os/exec"
)

// shell needs an sh on the path. With no process groups, Cancel kills it alone.
func shell(ctx context.Context, command string) *exec.Cmd {
	return exec.CommandContext(ctx, "sh", "-c", command)
}
