package corpus

import (
	"bytes"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/text"
	"github.com/heapc/heapc/verify"
)

// CheckOptions say what to check, and how to run.
type CheckOptions struct {
	// IDs, or unique starts of ids, name the subjects. With none, all are checked,
	// and so is the file's own structure.
	IDs []string
	// Jobs and Kernel are as in verify.Options.
	Jobs   int
	Kernel string
	// Progress, if set, is called after each subject.
	Progress func(done, total int)
}

// Check computes every stored result again, and looks for rows that were edited
// or removed. It reports all that it finds; an error means that it did not finish.
//
// A result that comes out the same counts from then on, also if it was imported.
// One that does not becomes Unverified, and what was found instead is recorded.
// A subject with an edited row is left as it is.
func (c *Corpus) Check(ctx context.Context, o CheckOptions) (*CheckReport, error) {
	k := checker{
		Corpus: c,
		run:    verify.Options{Jobs: o.Jobs, Kernel: o.Kernel},
		report: &CheckReport{ReadOnly: c.writer == nil, Problems: []Problem{}, NotCheckable: []Problem{}},
		saved:  time.Now(),
	}
	numbers, err := k.choose(ctx, o.IDs)
	if err != nil {
		return nil, err
	}
	for i, n := range numbers {
		if err = k.visit(ctx, n); err != nil {
			break
		}
		if o.Progress != nil {
			o.Progress(i+1, len(numbers))
		}
	}
	// An interrupted check keeps what it has shown, if the lock is soon to be had.
	last := ctx
	if ctx.Err() != nil {
		var cancel context.CancelFunc
		last, cancel = context.WithTimeout(context.WithoutCancel(ctx), saveEvery)
		defer cancel()
	}
	if err := errors.Join(err, k.save(last)); err != nil {
		return nil, err
	}
	k.report.Verdict = k.report.health()
	return k.report, nil
}

// saveEvery lets the rulings on many small subjects share a transaction.
const saveEvery = time.Second

type checker struct {
	*Corpus
	run     verify.Options
	report  *CheckReport
	rulings []ruling
	saved   time.Time
}

// A ruling is what computing a result again has changed.
type ruling struct {
	id         string
	result     int64
	reproduced bool
	instead    *Record
}

func (k *checker) problem(id string, result int, format string, args ...any) {
	k.report.Problems = append(k.report.Problems, Problem{id, result, fmt.Sprintf(format, args...)})
}

// unreadable turns the error of a damaged file into a problem.
func (k *checker) unreadable(err error) error {
	if !isMalformed(err) {
		return err
	}
	if p := (Problem{Cause: err.Error()}); !slices.Contains(k.report.Problems, p) {
		k.report.Problems = append(k.report.Problems, p)
	}
	return nil
}

// choose returns the row numbers of the subjects to check.
func (k *checker) choose(ctx context.Context, ids []string) (numbers []int64, err error) {
	if len(ids) == 0 {
		if err := k.unreadable(k.view(ctx, k.structure)); err != nil {
			return nil, err
		}
	}
	err = k.view(ctx, func(tx *sql.Tx) (err error) {
		if len(ids) == 0 {
			numbers, err = column[int64](tx, "SELECT n FROM subjects NOT INDEXED")
		}
		for _, id := range ids {
			s, err := k.resolve(tx, id)
			if err != nil {
				return err
			}
			numbers = append(numbers, s.n)
		}
		return err
	})
	slices.Sort(numbers)
	return slices.Compact(numbers), k.unreadable(err)
}

// structure finds broken pages and indexes, and the rows of removed subjects.
func (k *checker) structure(tx *sql.Tx) error {
	for _, query := range []string{
		`SELECT 'the file is damaged: ' || integrity_check FROM pragma_integrity_check WHERE integrity_check != 'ok'`,
		`SELECT 'row ' || subject || ' of subjects is missing, but its document or results are there'
		FROM (SELECT subject FROM documents UNION SELECT subject FROM results) WHERE subject NOT IN (SELECT n FROM subjects)`,
	} {
		causes, err := column[string](tx, query)
		if err != nil {
			return err
		}
		for _, cause := range causes {
			k.problem("", 0, "%s", cause)
		}
	}
	return nil
}

// visit holds no snapshot while it computes, which would keep the log from being merged.
func (k *checker) visit(ctx context.Context, n int64) error {
	var d dossier
	err := k.view(ctx, func(tx *sql.Tx) error {
		return eachSubject(tx, "WHERE n = ?", []any{n}, func(s subject) (err error) {
			d, err = loadDossier(tx, s)
			return err
		})
	})
	if err != nil {
		return k.unreadable(err)
	}
	k.report.Subjects++
	k.report.Results += len(d.history)
	if len(d.history) == 0 {
		k.report.Bare++
	}
	before := len(k.report.Problems)
	parsed, rec := k.inspect(&d)
	edited := len(k.report.Problems) > before
	for i, r := range d.history {
		// The bounds of an edited result are not run: they may be endless.
		if !r.intact(d.id) || parsed == nil {
			continue
		}
		verdict, err := k.repeat(ctx, parsed, rec, i+1, r)
		if err != nil {
			return err
		}
		if verdict != nil && !edited && k.writer != nil {
			k.rulings = append(k.rulings, *verdict)
		}
	}
	if time.Since(k.saved) > saveEvery {
		return k.save(ctx)
	}
	return nil
}

// inspect holds a subject's rows against their seals and each other. It returns
// the parsed document and its record, or nil if there is none to compute with.
func (k *checker) inspect(d *dossier) (any, Record) {
	sealed, known := true, true
	for i, r := range d.history {
		kind := findKind(r.kind, d.typ)
		known = known && kind != nil
		if !r.intact(d.id) {
			sealed = false
			k.problem(d.id, i+1, "the row was edited after it was recorded")
		} else if kind != nil {
			if f, err := kind.read([]byte(r.report)); err != nil || f != r.finding {
				k.problem(d.id, i+1, "the verdict or the bounds are not those of the report")
			}
		}
	}
	switch {
	case !d.intact():
		k.problem(d.id, 0, "the id or the summary was edited after it was recorded")
	case len(d.history) != d.results:
		k.problem(d.id, 0, "%s recorded, but %d found", text.Count(d.results, "result"), len(d.history))
	case sealed && known && !d.follows():
		k.problem(d.id, 0, "the listed verdict does not follow from the results")
	}

	t := findType(d.typ)
	switch {
	case d.document == nil:
		k.problem(d.id, 0, "the document is missing")
	case !d.genuine():
		k.problem(d.id, 0, "the document does not match the id: its SHA-256 is %.12s", hash(d.document))
	case t == nil:
		k.skip(d.id, 0, "this heapc does not know the type %q", d.typ)
	default:
		return k.parse(t, d)
	}
	return nil, Record{}
}

func (k *checker) parse(t *subjectType, d *dossier) (any, Record) {
	var rec Record
	parsed, err := t.parse("document", d.document)
	if err == nil {
		rec, err = t.record(parsed)
	}
	switch {
	case err != nil:
		k.problem(d.id, 0, "%v", err)
		return nil, rec
	case !bytes.Equal(rec.document, d.document):
		k.problem(d.id, 0, "the document is not in canonical form")
	case d.intact() && (rec.source != d.source || rec.rule != d.rule || rec.game != d.game):
		// The wording of a title may change between versions; the seal covers it.
		k.problem(d.id, 0, "the summary does not describe the document")
	}
	return parsed, rec
}

func (k *checker) skip(id string, result int, format string, args ...any) {
	cause := "not checkable: " + fmt.Sprintf(format, args...)
	k.report.NotCheckable = append(k.report.NotCheckable, Problem{id, result, cause})
}

// repeat computes a result again. It returns a ruling if the row has to change.
func (k *checker) repeat(ctx context.Context, parsed any, rec Record, place int, r result) (*ruling, error) {
	kind := findKind(r.kind, rec.typ)
	if kind == nil {
		k.skip(rec.id, place, "this heapc does not know the kind %q", r.kind)
		return nil, nil
	}
	var fresh result
	report, err := kind.again(ctx, parsed, []byte(r.report), k.run)
	if err == nil {
		fresh, err = kind.result(report)
	}
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case refuse.Is(err):
		// The cause may be this run's options or this build's limits, so nothing is ruled.
		k.skip(rec.id, place, "%v", err)
		return nil, nil
	case err != nil:
		return nil, fmt.Errorf("checking %.12s: %w", rec.id, err)
	case !sameJSON(fresh.report, r.report):
		k.problem(rec.id, place, "does not reproduce: stored %s, found %s", brief(r.report), brief(fresh.report))
		rec.results = []result{fresh}
		return &ruling{id: rec.id, result: r.n, instead: &rec}, nil
	}
	k.report.Reproduced++
	if r.checked {
		return nil, nil
	}
	return &ruling{id: rec.id, result: r.n, reproduced: true}, nil
}

func (k *checker) save(ctx context.Context) error {
	k.saved = time.Now()
	if len(k.rulings) == 0 {
		return nil
	}
	err := k.change(ctx, func(tx *sql.Tx) error {
		for _, r := range k.rulings {
			if err := r.apply(tx); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	for _, r := range k.rulings {
		if r.reproduced {
			k.report.Promoted++
		}
	}
	k.rulings = nil
	return nil
}

// apply reads the subject again, since others may have added results meanwhile.
func (r ruling) apply(tx *sql.Tx) error {
	stored, err := loadSubjects(tx, "WHERE id = ?", r.id)
	if err != nil || len(stored) == 0 {
		return err
	}
	results, err := loadResults(tx, stored[0].n)
	i := slices.IndexFunc(results, func(old result) bool { return old.n == r.result && old.intact(r.id) })
	if err != nil || i < 0 {
		return err
	}
	results[i].checked = r.reproduced
	if err := update(tx, &stored[0], results, []int{i}); err != nil || r.instead == nil {
		return err
	}
	return put(tx, *r.instead, new(Counts))
}
