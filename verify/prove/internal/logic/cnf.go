package logic

import (
	"bufio"
	"fmt"
	"io"
	"strconv"
)

// CNF is a conjunction of clauses over the variables from 1 on, as in DIMACS.
type CNF struct {
	Variables int
	Clauses   [][]int
}

// CNF is satisfiable iff f can be true. Input i is variable i + 1.
func (f *Formula) CNF() *CNF {
	c := &CNF{Variables: len(f.Inputs) + len(f.gates)}
	if f.root.node() == 0 {
		if c.Variables, c.Clauses = 1, [][]int{{1}}; f.root == False {
			c.Clauses = append(c.Clauses, []int{-1})
		}
		return c
	}
	number := func(l Lit) int {
		if l.negated() {
			return -l.node()
		}
		return l.node()
	}
	for i, args := range f.gates {
		gate := len(f.Inputs) + 1 + i
		converse := append(make([]int, 0, len(args)+1), gate)
		for _, arg := range args {
			c.Clauses, converse = append(c.Clauses, []int{-gate, number(arg)}), append(converse, -number(arg))
		}
		c.Clauses = append(c.Clauses, converse)
	}
	c.Clauses = append(c.Clauses, []int{number(f.root)})
	return c
}

// WriteDIMACS writes the clauses after some lines of comment.
func (c *CNF) WriteDIMACS(w io.Writer, comments []string) error {
	b := bufio.NewWriter(w)
	for _, comment := range comments {
		fmt.Fprintln(b, "c", comment)
	}
	fmt.Fprintln(b, "p cnf", c.Variables, len(c.Clauses))
	for _, clause := range c.Clauses {
		for _, l := range clause {
			b.WriteString(strconv.Itoa(l) + " ")
		}
		b.WriteString("0\n")
	}
	return b.Flush()
}
