package fuzz

import (
	"encoding/xml"
	"fmt"
	"io"
	"time"
)

type junitCounts struct {
	Tests    int    `xml:"tests,attr"`
	Failures int    `xml:"failures,attr"`
	Errors   int    `xml:"errors,attr"`
	Time     string `xml:"time,attr"`
}

type junitSuites struct {
	XMLName xml.Name `xml:"testsuites"`
	junitCounts
	Suite junitSuite `xml:"testsuite"`
}

type junitSuite struct {
	Name string `xml:"name,attr"`
	junitCounts
	Skipped int         `xml:"skipped,attr"`
	Cases   []junitCase `xml:"testcase"`
	Out     string      `xml:"system-out"`
}

type junitCase struct {
	Class   string     `xml:"classname,attr"`
	Name    string     `xml:"name,attr"`
	Time    string     `xml:"time,attr"`
	Failure *junitNote `xml:"failure"`
	Error   *junitNote `xml:"error"`
	Skipped *junitNote `xml:"skipped"`
	Out     string     `xml:"system-out,omitempty"`
}

type junitNote struct {
	Type    Problem `xml:"type,attr,omitempty"`
	Message string  `xml:"message,attr"`
	Text    string  `xml:",chardata"`
}

// WriteJUnit writes the report as JUnit XML: a test for each failure found, one
// for each target without any, and an error if the run was inconclusive. If
// describe is not nil, it gives the text of a failure in place of its String.
func (r *Report) WriteJUnit(w io.Writer, describe func(*Failure) string) error {
	const class = "heapc.fuzz"
	if describe == nil {
		describe = (*Failure).String
	}
	suite := junitSuite{Name: "heapc fuzz", Out: r.String()}
	for _, t := range r.Targets {
		c := junitCase{Class: class, Name: t.Target, Time: seconds(r.spent[t.Target]), Out: t.String()}
		if t.Failed > 0 {
			continue
		}
		if t.Passed == 0 {
			c.Skipped = &junitNote{Message: "no answer was checked"}
			suite.Skipped++
		}
		suite.Cases = append(suite.Cases, c)
	}
	for _, f := range r.Found {
		note := &junitNote{f.Problem, visible(fmt.Sprintf("%s: %s", f.Problem, f.Detail)), describe(f)}
		c := junitCase{Class: class, Name: f.Name(), Time: seconds(r.spent[f.Name()]), Failure: note}
		suite.Cases = append(suite.Cases, c)
		suite.Failures++
	}
	if r.Verdict == Inconclusive {
		note := &junitNote{Message: visible(r.Reason)}
		suite.Cases = append(suite.Cases, junitCase{Class: class, Name: "run", Time: seconds(0), Error: note})
		suite.Errors++
	}
	suite.Tests, suite.Time = len(suite.Cases), seconds(r.elapsed)
	data, err := xml.MarshalIndent(junitSuites{junitCounts: suite.junitCounts, Suite: suite}, "", "  ")
	if err == nil {
		_, err = fmt.Fprintf(w, "%s%s\n", xml.Header, data)
	}
	return err
}

func seconds(d time.Duration) string { return fmt.Sprintf("%.3f", d.Seconds()) }
