package cli

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"example.org/holdfast/internal/result"
	"example.org/holdfast/internal/words"
)

// passing returns the values at which a p is significant, and those at which there is no p.
func (s survey) passing(ps []float64) (passed, untested []string) {
	for i, p := range ps {
		if p <= significant {
			passed = append(passed, s.Values[i])
		} else if math.IsNaN(p) {
			untested = append(untested, s.Values[i])
		}
	}
	return passed, untested
}

func (s survey) compareRobustness(j *job) (string, []result.Table) {
	ps := s.across("networks.csv", "p", "network")
	var always, never int
	var changing, unknown []string
	for row, names := range ps.rows {
		switch passed, untested := s.passing(ps.at(row)); {
		case len(passed) > 0 && len(passed)+len(untested) < len(s.Values):
			changing = append(changing, fmt.Sprintf("%s (only at %s)", cell(names[0]), words.List(passed, 4)))
		case len(untested) > 0:
			unknown = append(unknown, cell(names[0]))
		case len(passed) > 0:
			always++
		default:
			never++
		}
	}
	j.figure("robust_at_all", float64(always))
	j.figure("robust_at_some", float64(len(changing)))
	j.figure("robust_at_none", float64(never))
	verdicts := fmt.Sprintf("When links are moved, communities hold better than random ones (p ≤ %g) at every value in\n%s, at only some in %s, and at none in %s.\n",
		significant, words.Count(always, "network"), words.Number(len(changing)), words.Number(never))
	if changing != nil {
		verdicts += fmt.Sprintf("The verdict changes for %s.\n", words.List(changing, 3))
	}
	if unknown != nil {
		verdicts += fmt.Sprintf("There is no verdict at some values for %s.\n", words.List(unknown, 3))
	}
	stability := s.across("nodes.csv", "stability", "node", "network")
	text, tables := s.agree(j, stability.split(), "On average, the nodes' ranks by stability", s.across("nodes.csv", "community", "node", "network").split(), "On average, the networks' communities")
	return verdicts + "\n" + text, append(tables, s.nodesTable(stability))
}

func (s survey) compareTests(j *job) (string, []result.Table) {
	across := func(column string) grid { return s.across("tests.csv", column, "test", "scope") }
	ps, statistics, expected, family := across("p"), across("statistic"), across("expected"), across("p_fwer")
	nodes := s.across("nodes.csv", "p_fwer", "node", "test")
	var text strings.Builder
	if adjust := strings.Trim(s.parts[0].Settings["adjust"], "[]"); adjust != "" {
		fmt.Fprintf(&text, "The tests are adjusted for %s.\n", strings.ReplaceAll(adjust, ",", ", "))
	}
	for row, names := range ps.rows {
		if test := names[0]; names[1] == "all" {
			var above, below bool
			for i, x := range statistics.at(row) {
				above, below = above || x > expected.values[i][row], below || x < expected.values[i][row]
			}
			verdict, detail := s.judgeTest(j, test, ps.at(row), above && below)
			j.summary.Figures[test+"_verdict"] = verdict
			fmt.Fprintf(&text, "The %s test %s%s.\n%s%s", test, verdict, detail, s.describeSignificant("Systems", family, 0, test), s.describeSignificant("Nodes", nodes, 1, test))
		}
	}
	text.WriteString("\nTrying several values is itself multiple testing. Report them all, and not only the best.\nWhat is significant at only some of them needs its p multiplied by their number.\n")
	return text.String(), []result.Table{s.stack("tests.csv", result.SweepTestsName), s.nodesTable(nodes)}
}

func (s survey) judgeTest(j *job, test string, ps []float64, turns bool) (verdict, detail string) {
	passed, untested := s.passing(ps)
	if len(untested) == len(ps) {
		return "can't be made at any value", ""
	}
	least := slices.Min(slices.DeleteFunc(slices.Clone(ps), math.IsNaN))
	corrected := min(least*float64(len(ps)), 1)
	j.figure(test+"_p_corrected", corrected)
	if untested != nil {
		detail = ", and can't be made at " + words.List(untested, 6)
	}
	switch {
	case passed == nil:
		return "is significant at no value", detail
	case len(passed) < len(ps):
		if verdict = "is significant only at " + words.List(passed, 6); corrected > significant {
			verdict += ", and not after correction"
		}
		return verdict, fmt.Sprintf("%s\n(its least p times %d values is %s)", detail, len(ps), words.PValue(corrected))
	case turns:
		return "is significant at every value, but not in the same direction", ""
	}
	return "is significant at every value", ""
}

// describeSignificant names the rows of a grid of family-wise p, among those that have a test in one key, that are significant.
func (s survey) describeSignificant(what string, g grid, key int, test string) string {
	var always []string
	sometimes := 0
	for row, names := range g.rows {
		if passed, _ := s.passing(g.at(row)); names[key] != test || passed == nil {
			continue
		} else if len(passed) == len(s.Values) {
			always = append(always, cell(names[1-key]))
		} else {
			sometimes++
		}
	}
	switch {
	case always != nil:
		return fmt.Sprintf("%s significant in it at every value: %s; at only some: %s.\n", what, words.List(always, 6), words.Number(sometimes))
	case sometimes > 0:
		return fmt.Sprintf("%s significant in it at every value: none; at only some: %s.\n", what, words.Number(sometimes))
	}
	return ""
}
