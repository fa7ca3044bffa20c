package cli

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"example.org/holdfast/grouptest"
	"example.org/holdfast/internal/words"
)

// describe records the headline figures, and says what the tests found.
func (c *comparison) describe(j *job) string {
	var text strings.Builder
	text.WriteString(c.describeDesign())
	var rows [][]any
	var findings []string
	anyNodes := false
	for _, test := range c.Tests {
		o, nodes := test.Overall, namesOfSignificant(test.Nodes, c.nodes)
		rows = append(rows, []any{string(test.Name), o.Statistic, o.Effect, numeral{words.PValue(o.P)}, len(nodes)})
		j.figure(string(test.Name)+"_p", o.P)
		j.figure(string(test.Name)+"_effect", o.Effect)
		j.figure(string(test.Name)+"_nodes", float64(len(nodes)))
		findings = append(findings, fmt.Sprintf("%s: %s\n", test.Name, c.finding(test)))
		if systems := namesOfSignificant(test.Systems, c.systems); systems != nil {
			findings = append(findings, fmt.Sprintf("  Significant systems: %s.\n", words.List(systems, 6)))
		}
		if nodes != nil {
			findings, anyNodes = append(findings, fmt.Sprintf("  Significant nodes: %s.\n", words.List(nodes, 6))), true
		}
		if doubt := c.doubts[test.Name]; doubt != "" {
			findings, j.summary.Figures[string(test.Name)+"_doubt"] = append(findings, "  This "+doubt+".\n"), doubt
		}
	}
	j.figure("networks", float64(len(c.Names)))
	text.WriteString("\n" + columns([]string{"test", "statistic", "effect", "p", "significant nodes"}, rows) + "\n" + strings.Join(findings, ""))
	text.WriteString("\nNodes and systems count as significant at a family-wise p of 0.05, for each test on its own.\n")
	if anyNodes {
		text.WriteString("A significant node is one whose community changed: the node itself need not have moved.\n")
	}
	fmt.Fprintf(&text, "The tests are in %s, and each node's in %s.\n", j.path("tests.csv"), j.path("nodes.csv"))
	return text.String()
}

func (c *comparison) describeDesign() string {
	o, scores := c.options.columns, "adjusted for chance"
	if c.options.testing.Score == grouptest.Raw {
		scores = "raw"
	}
	text := fmt.Sprintf("Compared %s of %s by scaled inclusivity (%s).\n", words.Count(len(c.Names), "network"), words.Count(len(c.nodes), "node"), scores)
	if len(o.Adjust) > 0 {
		text += fmt.Sprintf("The tests are adjusted for %s.\n", words.List(o.Adjust, len(o.Adjust)))
	}
	if strata := words.NonEmpty(o.Within, o.Paired); len(strata) > 0 {
		text += fmt.Sprintf("Networks were permuted only within the same %s.\n", words.List(strata, 2))
	}
	if c.Groups == nil {
		return text
	}
	rows := make([][]any, len(c.GroupNames))
	for group, name := range c.GroupNames {
		others := slices.DeleteFunc(slices.Clone(c.Groups), func(own int) bool { return own == group })
		rows[group] = []any{name, len(c.Groups) - len(others), c.Means[group]}
	}
	return text + "\n" + columns([]string{o.By, "networks", "mean within"}, rows) + fmt.Sprintf("  The mean between groups is %s.\n", cmp.Or(score(c.Between), "not defined"))
}

// finding says what the overall test shows, and no more.
func (c *comparison) finding(test grouptest.Test) string {
	o, with := test.Overall, c.options.columns.With
	switch {
	case math.IsNaN(o.P):
		return "can't be tested, since the scores do not vary, or too few are defined."
	case o.P > significant && 1/float64(test.Permutations+1) > significant && test.Exact:
		return fmt.Sprintf("the networks can be arranged in only %d ways, too few for any p to reach 0.05.", test.Permutations+1)
	case o.P > significant && 1/float64(test.Permutations+1) > significant:
		return "there are too few --permutations for any p to reach 0.05."
	case o.P > significant && hasFinding(test):
		return "not significant over all nodes together."
	case o.P > significant:
		return "no evidence that " + map[grouptest.Name]string{
			grouptest.Structure:   "the groups differ.",
			grouptest.Level:       "one group is more consistent than the other.",
			grouptest.Association: "networks closer in " + with + " are more alike.",
			grouptest.Trend:       "how typical a network is goes with " + with + ".",
		}[test.Name]
	}
	first, direction := 0, "higher"
	if o.Statistic < o.Expected {
		first, direction = 1, "lower"
	}
	switch test.Name {
	case grouptest.Structure:
		return "the groups differ. This test responds to any difference, in noise too, so it does not\n  show that they have different communities."
	case grouptest.Level:
		return fmt.Sprintf("the group %s is more consistent than %s.", words.Quote(c.GroupNames[first]), words.Quote(c.GroupNames[1-first]))
	case grouptest.Association:
		return "networks closer in " + with + " are more alike."
	}
	return fmt.Sprintf("networks with %s %s are more like the rest.", direction, with)
}

// namesOfSignificant names the outcomes that are significant after family-wise correction, lowest p first.
func namesOfSignificant(outcomes []grouptest.Outcome, names []string) (found []string) {
	var order []int
	for i, o := range outcomes {
		if isSignificant(o) {
			order = append(order, i)
		}
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(outcomes[a].FamilyP, outcomes[b].FamilyP) })
	for _, i := range order {
		found = append(found, names[i])
	}
	return found
}
