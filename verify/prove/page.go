package prove

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/heapc/heapc/internal/text"
)

// page is paragraphs and tables, to be set as text or as LaTeX.
type page []block

// block is a paragraph, and perhaps a table under it, whose first row is its head.
type block struct {
	title, text string
	table       [][]string
}

// mathMark stands on either side of a formula. It cannot be printed, so no quoted name holds it.
const mathMark = "\ue000"

func formula(format string, args ...any) string {
	return mathMark + fmt.Sprintf(format, args...) + mathMark
}

const pageWidth = 100

func (p page) text() string {
	var b strings.Builder
	for _, block := range p {
		column := 0
		for word := range strings.FieldsSeq(strings.ReplaceAll(block.title+". "+block.text, mathMark, "")) {
			width := len([]rune(word))
			if column > 0 && column+1+width > pageWidth {
				b.WriteString("\n")
				column = 0
			} else if column > 0 {
				b.WriteString(" ")
				column++
			}
			b.WriteString(word)
			column += width
		}
		b.WriteString("\n\n")
		w := tabwriter.NewWriter(&b, 0, 0, 2, ' ', 0)
		for _, row := range block.table {
			fmt.Fprintln(w, "   ", strings.ReplaceAll(strings.Join(row, "\t"), mathMark, ""))
		}
		_ = w.Flush() // a strings.Builder takes every write
		if block.table != nil {
			b.WriteString("\n")
		}
	}
	return regexp.MustCompile(` +\n`).ReplaceAllString(strings.TrimSuffix(b.String(), "\n"), "\n")
}

// The room that a table has on a page of LaTeX's article, in small type.
const tableLines, tableWidth = 36, 82

func (p page) latex() string {
	var b strings.Builder
	for _, block := range p {
		words := strings.ReplaceAll(latex(block.text), ",0,", `,\allowbreak0,`) // in the vectors of many heaps
		fmt.Fprintf(&b, "\\paragraph{%s.} %s\n", latex(block.title), words)
		if block.table != nil {
			latexTable(&b, block.table)
		}
	}
	return b.String()
}

// latexTable wraps the widest columns until the table fits a line, and starts it afresh when a page is full.
func latexTable(b *strings.Builder, table [][]string) {
	length := func(cell string) int { return len([]rune(strings.ReplaceAll(cell, mathMark, ""))) }
	widths, total := make([]int, len(table[0])), 0
	for i := range widths {
		for _, row := range table {
			widths[i] = max(widths[i], length(row[i]))
		}
		total += widths[i] + 1
	}
	columns := slices.Repeat([]string{"l"}, len(widths))
	for ; total > tableWidth && slices.Max(widths) > 12; total-- {
		i := slices.Index(widths, slices.Max(widths))
		widths[i]--
		columns[i] = fmt.Sprintf("p{%.2f\\linewidth}", float64(widths[i])/tableWidth)
	}
	writeRow := func(row []string) (lines int) {
		cells := make([]string, len(row))
		for i, cell := range row {
			cells[i], lines = latex(cell), max(lines, 1+(length(cell)-1)/max(widths[i], 1))
			if columns[i] != "l" {
				cells[i] = `\raggedright ` + cells[i]
			}
		}
		fmt.Fprintf(b, "%s \\tabularnewline\n", strings.Join(cells, " & "))
		return lines
	}
	for rows := table[1:]; len(rows) > 0; {
		fmt.Fprintf(b, "\\begin{center}\\footnotesize\\tabcolsep=3pt\\begin{tabular}{%s}\n", strings.Join(columns, ""))
		lines := writeRow(table[0])
		b.WriteString("\\hline\n")
		for ; len(rows) > 0 && lines < tableLines; rows = rows[1:] {
			lines += writeRow(rows[0])
		}
		b.WriteString("\\end{tabular}\\end{center}\n")
	}
}

var (
	subscript = regexp.MustCompile(`([rcT])(\d+)`)
	inMath    = strings.NewReplacer("≥", `\ge `, "≤", `\le `, "¬", `\neg `, "∧", `\wedge `, "∨", `\vee `,
		"→", `\to `, "*", `\cdot `, "…", `\dots `)
)

// latex sets the formulas as mathematics, and keeps all else as text.
func latex(s string) string {
	var b strings.Builder
	for i, part := range strings.Split(s, mathMark) {
		if i%2 == 1 {
			b.WriteString("$" + inMath.Replace(subscript.ReplaceAllString(part, "${1}_{${2}}")) + "$")
			continue
		}
		b.WriteString(strings.ReplaceAll(text.LaTeX(part), "*", `$\cdot$`))
	}
	return b.String()
}
