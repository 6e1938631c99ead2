//go:build cgo

package corpus

import (
	"database/sql"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/heapc/heapc/internal/must"
)

// synthetic makes a record of a real one's size, with its summary drawn at random.
func synthetic(random *rand.Rand, model Record, n int) Record {
	pick := func(words ...string) string { return words[random.IntN(len(words))] }
	rec := model
	rec.document = fmt.Appendf(nil, `{"n":%d,%s`, n, model.document[1:])
	rec.id = hash(rec.document)
	rec.source, rec.game, rec.rule = pick("elementary", "machine"), pick("modular", "invariant"), ""
	if rec.source == "elementary" {
		rec.rule = pick("30", "110")
	}
	rec.results = slices.Clone(model.results)
	rec.results[0].verdict, rec.results[0].checked = pick("verified", "refuted"), random.IntN(4) > 0
	return rec
}

func TestFiltersAgreeWithAScan(t *testing.T) {
	random, model := rand.New(rand.NewPCG(1, 2)), verified(rule110, 3)
	var records []Record
	for n := range 200 {
		records = append(records, synthetic(random, model, n))
	}
	c := filled(t, records...)
	slices.Reverse(records)
	pick := func(words ...string) string { return append(words, "", "")[random.IntN(len(words)+2)] }
	for range 400 {
		f := Filter{
			Type: pick("instance"), Source: pick("elementary", "machine", "formula"), Game: pick("modular", "invariant"),
			Verdict: pick("verified", "refuted", Unverified), Rule: pick("30", "110"), Unchecked: random.IntN(4) == 0,
		}
		limit := random.IntN(12)
		var got, want []string
		for _, rec := range records {
			r := rec.results[0]
			if !r.checked {
				r.verdict = Unverified
			}
			fits := func(want, is string) bool { return want == "" || want == is }
			if fits(f.Source, rec.source) && fits(f.Game, rec.game) && fits(f.Verdict, r.verdict) && fits(f.Rule, rec.rule) &&
				(!f.Unchecked || !r.checked) && (limit == 0 || len(want) < limit) {
				want = append(want, rec.id)
			}
		}
		for _, e := range must.Get(c.List(t.Context(), f, limit)) {
			got = append(got, e.ID)
		}
		if !slices.Equal(got, want) {
			t.Fatalf("%+v, limit %d: got %.6s, want %.6s", f, limit, got, want)
		}
	}
}

func TestFilterSpelling(t *testing.T) {
	c := filled(t, verified(rule110, 3), verified(rule111, 3))
	for _, f := range []Filter{{Rule: "W110"}, {Rule: "0110"}, {Rule: "rule 110"}, {Verdict: "Verified", Game: "MODULAR"}} {
		equal(t, fmt.Sprint(f), verdicts(t, c, f), "verified")
	}
	equal(t, "no match", string(must.Get(json.Marshal(must.Get(c.List(t.Context(), Filter{Rule: "4294967295"}, 0))))), "[]")
	for cause, f := range map[string]Filter{"verdict": {Verdict: "verifed"}, "game": {Game: "' OR 1 --"}, "source": {Source: "%"}, "rule": {Rule: "x"}} {
		_, err := c.List(t.Context(), f, 0)
		refused(t, err, cause)
	}
	_, err := c.List(t.Context(), Filter{}, -1)
	refused(t, err, "limit")
}

func TestFilteredPagesScanNoTable(t *testing.T) {
	c := filled(t, verified(rule110, 3))
	for _, f := range []Filter{{Verdict: "refuted"}, {Game: "modular", Unchecked: true}, {Rule: "110"}, {Rule: "110", Verdict: "refuted"}} {
		ok(t, c.view(t.Context(), func(tx *sql.Tx) error {
			where, args, err := f.where(tx)
			ok(t, err)
			plan := func(step *string) []any { return []any{new(int), new(int), new(int), step} }
			return each(tx, "EXPLAIN QUERY PLAN SELECT id FROM subjects "+page(where), append(args, 20), plan, func(step string) error {
				if strings.Contains(step, "SCAN subjects") || strings.Contains(step, "subjects_by") && !strings.Contains(step, "class=?") {
					t.Errorf("%+v: %s", f, step)
				}
				return nil
			})
		}))
	}
}

func TestShowByPrefix(t *testing.T) {
	c := filled(t)
	seen := map[string]bool{}
	for n := 0; ; n++ {
		rec := verified(variant(n), 1)
		must.Get(c.Add(t.Context(), rec))
		equal(t, "id", must.Get(c.Show(t.Context(), strings.ToUpper(rec.id[:8]))).ID, rec.id)
		if seen[rec.id[:1]] {
			_, err := c.Show(t.Context(), rec.id[:1])
			refused(t, err, "more than one")
			break
		}
		seen[rec.id[:1]] = true
	}
	for id, cause := range map[string]string{"": "hexadecimal", "%": "hexadecimal", "0123456789": "no id begins"} {
		_, err := c.Show(t.Context(), id)
		refused(t, err, cause)
	}
}

func BenchmarkLookUp(b *testing.B) {
	for _, size := range []int{10_000, 1_000_000} {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			random, model, c := rand.New(rand.NewPCG(1, 2)), verified(rule110, 3), filled(b)
			batch := make([]Record, 10_000)
			for n := range size {
				if batch[n%len(batch)] = synthetic(random, model, n); (n+1)%len(batch) == 0 {
					must.Get(c.Add(b.Context(), batch...))
				}
			}
			b.Run("show", func(b *testing.B) {
				for b.Loop() {
					must.Get(c.Show(b.Context(), batch[random.IntN(len(batch))].id[:16]))
				}
				b.ReportMetric(scalar[float64](c.reader, "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")/float64(size), "B/instance")
			})
			for name, f := range map[string]Filter{"game": {Game: "modular"}, "rule": {Rule: "110"}, "none": {Source: "machine", Verdict: "refuted", Unchecked: true}} {
				b.Run("list-"+name, func(b *testing.B) {
					for b.Loop() {
						must.Get(c.List(b.Context(), f, 20))
					}
				})
			}
		})
	}
}
