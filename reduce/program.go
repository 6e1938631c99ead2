package reduce

import (
	"context"
	"fmt"
	"slices"

	"github.com/heapc/heapc/ca/cook"
	"github.com/heapc/heapc/internal/cookrun"
	model "github.com/heapc/heapc/internal/source"
)

// ProgramPasses names the passes that a program takes between "source" and "network".
// A cyclic tag system skips the first.
func ProgramPasses() []string { return []string{"tag", "cyclic", "normal", "row"} }

// listing is the form of one of those passes. It may be long, so it is written only when it is asked for.
type listing func() string

func (l listing) String() string { return l() }

// runProgram takes Cook's chain as far as the row, and then the other passes for rule 110 from that row.
// Each stage before the row was checked when the program was made.
func (c *compilation) runProgram(ctx context.Context, passes []pass, opts Options) error {
	stated, p := c.source.Source, c.source.Program
	if model.Of(stated) == nil {
		return model.Check(stated)
	}
	opts.dump("source", listing(p.Definition))
	for _, s := range p.Stages() {
		opts.dump(s.Name, listing(s.Listing))
	}
	if err := checkRow(ctx, p); err != nil {
		return errPass("row", err)
	}
	opts.dump("row", listing(func() string { return listRow(p) }))
	bare, err := model.Bare(stated)
	if err != nil {
		return err
	}
	c.source.Source = bare
	if _, err := c.admit(ctx); err != nil {
		return err
	}
	if err := c.run(ctx, passes[1:], opts); err != nil {
		return err
	}
	c.game.Source = stated
	return nil
}

// maxListed bounds a background whose cells are dumped.
const maxListed = 1 << 27

func listRow(p *cook.Program) string {
	row, s := cookrun.Row(p), cookrun.Schedule(p)
	left, right := row.LeftPeriod(), row.RightPeriod()
	head := fmt.Sprintf("reads: %d\nspacing: %d\ndecoded at step: %d\ncells: %d, %d, %d",
		p.Reads(), s.Spacing, s.Step, left, len(row.Word), right)
	if max(left, right) > maxListed {
		return head
	}
	return fmt.Sprintf("%s\nleft: %s\nword: %s\nright: %s", head, row.Left(), row.Word, row.Right(right))
}

// checkRow runs the first reads of the normal form in rule 110, and decodes them. All of them are the work
// of verify, as are even those of a row whose parts have millions of cells.
func checkRow(ctx context.Context, p *cook.Program) error {
	const reads, longest = 2, 1 << 15
	normal := p.Normal()
	if slices.ContainsFunc(append(normal.Appendants, normal.Tape), func(part string) bool { return len(part) > longest }) {
		return nil
	}
	first, err := cook.New(normal, reads, 0)
	if err != nil {
		return err
	}
	_, err = cookrun.Answer(context.WithoutCancel(ctx), first, nil) // an interrupt would pass for a fault
	return err
}
