package sweep

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"strconv"
	"strings"

	"github.com/heapc/heapc/ca/turing"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/text"
)

// A list is read in blocks of an even length, for the sake of UTF-16.
const (
	listBlock = 1 << 16
	maxLine   = 1 << 16
)

// spool holds the tables of the lists in a temporary file, one to a line. So a
// list may be a pipe, or be edited during the sweep.
type spool struct{ file *os.File }

func newSpool() (*spool, error) {
	f, err := os.CreateTemp("", "heapc-sweep-")
	if err != nil {
		return nil, err
	}
	_ = os.Remove(f.Name()) // where an open file can be removed, not even a kill leaves it behind
	return &spool{f}, nil
}

func (s *spool) close() {
	_ = s.file.Close()
	_ = os.Remove(s.file.Name())
}

func (s *spool) fill(ctx context.Context, lists []List) (part, error) {
	out, size := bufio.NewWriter(s.file), int64(0)
	for _, list := range lists {
		before := size
		err := list.read(ctx, func(table string) {
			size++
			out.WriteString(table + "\n")
		})
		if err != nil {
			return part{}, err
		}
		if size == before {
			return part{}, refuse.Errorf("%s: no machine: the file is empty or holds only comments", list.Name)
		}
	}
	if err := out.Flush(); err != nil {
		return part{}, err
	}
	if _, err := s.file.Seek(0, io.SeekStart); err != nil {
		return part{}, err
	}
	in, read := bufio.NewScanner(s.file), int64(0)
	return part{size, func(i int64) (string, error) {
		for ; read <= i; read++ {
			if !in.Scan() {
				return "", cmp.Or(in.Err(), io.ErrUnexpectedEOF)
			}
		}
		return in.Text(), nil
	}}, nil
}

// read yields the tables of a list, holding one block of it at a time.
func (l List) read(ctx context.Context, yield func(table string)) error {
	var mark, pending []byte
	block, lines, afterCR := make([]byte, listBlock), 0, false
	for first := true; ctx.Err() == nil; first = false {
		n, err := io.ReadFull(l.Text, block)
		last := errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF)
		if err != nil && !last {
			return refuse.Errorf("%s: %w", l.Name, err)
		}
		data := block[:n]
		if first && (bytes.HasPrefix(data, []byte("\xff\xfe")) || bytes.HasPrefix(data, []byte("\xfe\xff"))) {
			mark, data = bytes.Clone(data[:2]), data[2:]
		}
		pending = append(pending, data...)
		cr, lf := encoded(mark, '\r'), encoded(mark, '\n')
		if afterCR { // a CRLF may have been cut in two
			pending = bytes.TrimPrefix(pending, lf)
		}
		end := len(pending)
		for !last && end > 0 && !bytes.HasSuffix(pending[:end], cr) && !bytes.HasSuffix(pending[:end], lf) {
			end -= len(lf)
		}
		if len(pending)-end > maxLine {
			return refuse.Errorf("%s:%d: the line is longer than the limit of %d bytes", l.Name, lines+1, maxLine)
		}
		afterCR = end == len(pending) && bytes.HasSuffix(pending, cr)
		whole := text.Decode(l.Name, append(bytes.Clone(mark), pending[:end]...)).Data
		if err := l.parse(whole, lines, yield); err != nil || last {
			return err
		}
		lines += bytes.Count(whole, []byte("\n"))
		pending = append(pending[:0], pending[end:]...)
	}
	return ctx.Err()
}

// encoded is an ASCII character in the encoding of a byte order mark.
func encoded(mark []byte, c byte) []byte {
	switch {
	case mark == nil:
		return []byte{c}
	case mark[0] == 0xff:
		return []byte{c, 0}
	}
	return []byte{0, c}
}

// parse gives whole lines to the reader of machine files, so that a list means
// the same here as to verify. A table is put first to settle the format.
func (l List) parse(data []byte, linesBefore int, yield func(table string)) error {
	entries, err := turing.Read("list", io.MultiReader(strings.NewReader("1RZ1RZ\n"), bytes.NewReader(data)))
	if err != nil {
		number, rest, _ := strings.Cut(strings.TrimPrefix(err.Error(), "list:"), ":")
		line, _ := strconv.Atoi(number)
		return refuse.Errorf("%s:%d:%s", l.Name, linesBefore+line-1, rest)
	}
	for _, entry := range entries[1:] {
		yield(strings.Map(func(r rune) rune {
			if text.IsMinus(r) {
				return '-'
			}
			return r
		}, strings.ToUpper(entry.Name)))
	}
	return nil
}
