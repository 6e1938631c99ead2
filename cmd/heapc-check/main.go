// Command heapc-check confirms a certificate that heapc prove has written, and prints its claim.
package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/heapc/heapc/internal/checker"
)

const maxFile = 1 << 29

func main() {
	if len(os.Args) != 2 || os.Args[1] != "-" && strings.HasPrefix(os.Args[1], "-") {
		fmt.Fprintln(os.Stderr,
			"usage: heapc-check FILE, or - for standard input. Exit 0: accepted; 1: rejected; 2: no certificate.")
		os.Exit(2)
	}
	claim, err := check(os.Args[1])
	if errors.As(err, new(checker.Rejection)) {
		fmt.Println("rejected:", err)
		os.Exit(1)
	} else if err != nil {
		fmt.Fprintf(os.Stderr, "heapc-check: %q: %v\n", os.Args[1], err)
		os.Exit(2)
	}
	fmt.Println("accepted:", claim)
}

func check(name string) (claim string, err error) {
	file := os.Stdin
	if name != "-" {
		file, err = os.Open(name)
	}
	data, unread := io.ReadAll(io.LimitReader(file, maxFile+1))
	if err = cmp.Or(err, unread); err != nil {
		return "", errors.Unwrap(err)
	} else if len(data) > maxFile {
		return "", fmt.Errorf("larger than the limit of %d bytes", maxFile)
	}
	c, err := checker.Read(data)
	if err != nil {
		return "", err
	}
	return checker.Check(c, nil)
}
