package report

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"example.org/holdfast/internal/figure"
	"example.org/holdfast/internal/pick"
	"example.org/holdfast/internal/result"
	"example.org/holdfast/internal/words"
)

// A groupTest is how the report speaks of one of the tests.
type groupTest struct{ question, yes, no, statistic, method string }

var groupTests = map[string]groupTest{
	"structure": {"Do the groups differ?", "the groups differ", "no evidence that the groups differ", "within groups minus between them",
		"the structure test compares the mean similarity within groups with that between them (one-sided)"},
	"level": {"Is one group more consistent?", "one group is more consistent", "no evidence that one group is more consistent", "",
		"the level test compares the two groups' mean similarities within (two-sided)"},
	"association": {"Are networks that are close in value alike?", "networks close in value are more alike", "no evidence that networks close in value are more alike", "Mantel correlation",
		"the association test is the Mantel correlation of similarity with the difference in the measurement (one-sided)"},
	"trend": {"Does how typical a network is go with value?", "how typical a network is goes with value", "no evidence that how typical a network is goes with value", "correlation",
		"the trend test relates each network's mean similarity to the measurement (two-sided)"},
}

func composeGroups(d *draft) error { //nolint:unparam // composers share a signature
	tests, nodes, null := d.Frame("tests.csv"), d.Frame("nodes.csv"), d.Frame("null.csv")
	overall := tests.Where("scope", "all")
	names, p, statistics := overall.Texts("test"), overall.Numbers("p"), overall.Numbers("statistic")
	if len(names) == 0 || len(nodes.Columns) < 2 {
		d.Fail("tests.csv", errors.New("it has no test"))
		return nil
	}
	var verdicts []string
	count := words.Count(d.Frame("networks.csv").Len, "network") // some of the result's may have been left out
	named := strings.NewReplacer("value", brief(d.given("with"))).Replace
	for i, name := range names {
		if !math.IsNaN(p[i]) {
			verdicts = append(verdicts, named(d.verdict(name, p[i], tests.Where("test", name))))
		}
		d.tile(words.PValue(p[i]), "p of "+name, named(groupTests[name].question))
	}
	d.page.Headline = fmt.Sprintf("Among %s: %s", count, cmp.Or(strings.Join(verdicts, "; "), "nothing could be tested"))
	d.section("networks", "The networks")
	d.showSubjects()
	maps := newMaps(d.locate(nodes.Where("test", names[0]).Texts("node"), d.optional(result.PositionsName), nil), maxMarks)
	for i, name := range names {
		d.section(name, named(groupTests[name].question))
		statistic := groupTests[name].statistic
		if last := len(nodes.Columns) - 1; name == "level" { // the table ends with each group's mean
			within := func(column int) string {
				return "within " + cut(strings.TrimPrefix(nodes.Columns[column], "mean_"), 30)
			}
			statistic = within(last-1) + " minus " + within(last)
		}
		statistic += when(d.given("adjust") != "", ", adjusted")
		d.showNull(name, statistic, null.Where("test", name), statistics[i], p[i])
		d.showTestedNodes(name, statistic, nodes.Where("test", name), maps)
	}
	d.section("tables", "Tables")
	d.table("Tests", tests)
	nodeP := nodes.Numbers("p")
	key := func(row int) float64 { return definedOr(nodeP[row], 2) }
	d.table("Nodes, lowest p first", nodes.Rows(sortedIndices(nodes.Len, func(a, b int) int { return cmp.Compare(key(a), key(b)) })))
	d.table("Networks", d.Frame("networks.csv"))
	d.page.Methods = d.groupsMethods(count, names, overall.Ints("permutations")[0])
	return nil
}

// verdict says what a test found: overall, or failing that in some systems or nodes.
func (d *draft) verdict(test string, p float64, scopes *result.Frame) string {
	found := groupTests[test].yes
	switch nodes := d.number(test + "_nodes"); {
	case p <= significant:
	case nodes > 0:
		found += " at " + words.Count(int(nodes), "node") + ", though not overall"
	case scopes.Has("p_fwer") && slices.ContainsFunc(scopes.Numbers("p_fwer"), func(p float64) bool { return p <= significant }):
		found += " in part of the template, though not overall"
	default:
		return groupTests[test].no
	}
	return found + when(d.word(test+"_doubt") != "", " (which absent nodes put in doubt)")
}

func (d *draft) similarityName() string {
	return "scaled inclusivity" + when(d.given("score") != "raw", ", adjusted for chance")
}

func (d *draft) showSubjects() {
	f := d.Frame("networks.csv")
	names, groups, values, typicality := f.Texts("network"), f.Texts("group"), f.Numbers("value"), f.Numbers("mean_all")
	order, parts := f.By("group")
	if d.given("by") != "" {
		shown := order[:min(len(order), 30)]
		var within, between [][]float64
		for _, group := range shown {
			within, between = append(within, parts[group].Numbers("mean_within")), append(between, parts[group].Numbers("mean_between"))
		}
		d.show("groups", "Each dot is a network's mean similarity to the rest of its own group. The dots are not independent, so judge them by the tests below.", func() *figure.Figure {
			p := figure.NewPlot(figure.Width, 220, figure.Named(d.given("by"), shown), figure.Spanning(d.similarityName(), slices.Concat(within, between)...))
			dots := figure.Entry{Name: "a network, with its own group", Colour: figure.Categories[4], Symbol: figure.Dot}
			var inner, outer []float64
			for i := range shown {
				swarm(p, dots, float64(i), within[i])
				inner, outer = append(inner, result.Mean(within[i])), append(outer, result.Mean(between[i]))
			}
			return figure.Titled("Consistency within each group", p.Figure, figure.Legend(dots,
				levels(p, figure.Entry{Name: "mean within the group", Colour: figure.Ink, Symbol: figure.Solid}, inner),
				levels(p, figure.Entry{Name: "mean with other groups", Colour: figure.Red, Symbol: figure.Dashed}, outer)),
				figure.Note(firstNote(len(shown), len(order), "group")+swarmNote(within)))
		})
	}
	if with := d.given("with"); with != "" {
		d.show("values", "Each dot is a network. High ones are typical of the rest.", func() *figure.Figure {
			p := figure.NewPlot(figure.Width, 240, figure.Spanning(with, values), figure.Spanning(d.similarityName(), typicality))
			p.Series(figure.Entry{Colour: figure.Blue, Symbol: figure.Dot}, values, typicality)
			return figure.Titled("Mean similarity to the other networks, against "+with, p.Figure)
		})
	}
	sorted := sortedIndices(f.Len, func(a, b int) int {
		return cmp.Or(slices.Index(order, groups[a])-slices.Index(order, groups[b]), cmp.Compare(values[a], values[b]))
	})
	d.showMatrix("similarity", "Groups that differ show as light squares along the diagonal.", matrix{
		title: "Similarity of the networks, sorted by " + cmp.Or(d.given("by"), d.given("with")), legend: d.similarityName(),
		file: "similarity.csv", column: "score", names: pick.At(names, sorted), diagonal: math.NaN(), groups: pick.At(groups, sorted),
	})
}

func (d *draft) showNull(test, statistic string, bins *result.Frame, observed, p float64) {
	if bins.Len == 0 || math.IsNaN(p) {
		d.add(block{Text: "This can't be tested, since the scores do not vary, or too few are defined."})
		return
	}
	from, to, counts := bins.Numbers("from"), bins.Numbers("to"), bins.Numbers("count")
	caption := "The statistic, beside what it is when the networks are permuted."
	if test == "structure" {
		caption += " This test responds to any difference, in noise too, so it does not show that the groups have different communities."
	}
	d.show(test+"_null", caption, func() *figure.Figure {
		y := figure.Spanning("permutations", figure.Zero, []float64{1.15 * slices.Max(counts)})
		y.Whole = true
		plot := figure.NewPlot(figure.Width, 150, figure.Spanning("statistic: "+statistic, from, to, []float64{observed}), y)
		for i, count := range counts {
			plot.Fill(plot.Span(from[i], 0, to[i], count), figure.Other)
		}
		plot.Mark(observed, "observed, p = "+words.PValue(p), figure.Red)
		return figure.Titled("Permutation test of "+test, plot.Figure)
	})
}

func (d *draft) showTestedNodes(test, statistic string, nodes *result.Frame, maps *nodeMaps) {
	d.sameNames("nodes.csv", nodes.Texts("node"), maps.places.Names)
	statistics, family, discovery := nodes.Numbers("statistic"), nodes.Numbers("p_fwer"), nodes.Numbers("p_fdr")
	if math.IsNaN(result.Mean(statistics)) {
		return
	}
	d.show(test+"_nodes", "The statistic at each node, significant or not.", func() *figure.Figure {
		return maps.scores("The test of "+test+" at each node", statistic, centredScale(statistics), statistics,
			when(test == "association", "At blue nodes, networks that are close in "+brief(d.given("with"))+" are more alike."))
	})
	levels := []category{{name: "family-wise p ≤ 0.05", colour: figure.Red}, {name: "only false discovery rate ≤ 0.05", colour: figure.Orange}, {name: "neither", colour: figure.Categories[4].Faded(0.45)}}
	level := func(v int) int {
		switch {
		case math.IsNaN(family[v]):
			return -1
		case family[v] <= significant:
			return 0
		case discovery[v] <= significant:
			return 1
		}
		return 2
	}
	if !slices.ContainsFunc(pick.Indices(nodes.Len), func(v int) bool { return level(v) == 0 || level(v) == 1 }) {
		d.add(block{Text: "No node is significant after either correction."})
		return
	}
	d.show(test+"_significant", "A significant node is one whose community changed: the node itself need not have moved.", func() *figure.Figure {
		return maps.categories(maps.Layout, "Significant nodes in the test of "+test, levels, level, "", "not tested")
	})
}

func (d *draft) groupsMethods(count string, tests []string, permutations int) methods {
	var described []string
	for _, test := range tests {
		described = append(described, groupTests[test].method)
	}
	strata := words.NonEmpty(d.given("within"), d.given("paired"))
	return d.paragraph(
		fmt.Sprintf("The communities of each two of %s were compared by scaled inclusivity (Steen et al. 2011)%s, at each node and averaged over nodes.",
			count, when(d.given("score") != "raw", ", adjusted for chance")),
		when(d.given("by") != "", "The networks were grouped by the variable “"+d.given("by")+"”."), when(d.given("with") != "", "The measurement was the variable “"+d.given("with")+"”."),
		"Of holdfast's tests, "+strings.Join(described, "; ")+".",
		fmt.Sprintf("Each p is from %s of whole networks%s.", words.Count(permutations, "permutation"), when(len(strata) > 0, ", within the same "+words.List(strata, 2))),
		when(d.given("adjust") != "", "The tests were adjusted for "+strings.ReplaceAll(d.given("adjust"), ",", ", ")+" in a linear model, permuting its residuals (Freedman and Lane 1983)."),
		"Over nodes, the family-wise error was controlled by the maximum of the standardised statistics (Westfall and Young 1993), and the false discovery rate as in Benjamini and Hochberg 1995.")
}
