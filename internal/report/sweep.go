package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"example.org/holdfast/internal/figure"
	"example.org/holdfast/internal/pick"
	"example.org/holdfast/internal/result"
	"example.org/holdfast/internal/words"
)

// A sweep is the draft of a report that compares the results at several values of a flag.
type sweep struct {
	*draft
	parts     []*result.Saved
	headlines *result.Frame
	values    []float64
}

func composeSweep(d *draft) error {
	parts, err := d.ReadParts()
	if err != nil {
		return err
	}
	s := sweep{draft: d, parts: parts, headlines: d.Frame(result.SweepName)}
	s.values = s.headlines.Numbers("value")
	d.sameNames(result.SweepName, s.headlines.Texts("value"), d.Sweep.Values)
	if d.Err() != nil {
		return d.Err()
	}
	d.tile(words.Number(len(parts)), "values", "of --"+d.Sweep.Flag+", each with a result of its own")
	d.tile(score(d.number("least_spearman")), "least rank correlation", "between two values; 1 is the same order")
	d.tile(score(d.number("least_ari")), "least adjusted Rand index", "between two values; 1 is the same communities")
	d.section("parts", "The report for each value")
	d.add(block{Parts: d.Sweep.Folders()})
	verdicts, method := []string{d.word("spearman_verdict"), d.word("ari_verdict")}, ""
	switch d.Command {
	case "consistency":
		err = s.showConsistency()
		method = "Between each two values, the nodes' scores" + when(d.word("node_score") == "adjusted", ", adjusted for chance,") +
			" were compared by Spearman's rank correlation, and the consensus partitions by the adjusted Rand index."
	case "robustness":
		verdicts = []string{s.showRobustness()}
		method = "Between each two values, each network's node stabilities were compared by Spearman's rank correlation and its partitions by the adjusted Rand index, and both were averaged over networks."
	case "distance":
		d.section("curves", "The distance at each value")
		s.curves("sweep_distance", "Mean distance between networks", "mean distance", "In modularity, at the critical resolutions.", s.line("mean_distance", "mean distance", figure.Blue))
		method = "Between each two values, the distances were compared by Spearman's rank correlation."
	case "groups":
		verdicts = s.showTests()
		method = "Where a test was significant at only some values, its least p was multiplied by the number of values (Bonferroni)."
	}
	s.showAgreement()
	verdicts = words.NonEmpty(verdicts...)
	for i, verdict := range verdicts {
		verdicts[i] = strings.ToLower(verdict[:1]) + verdict[1:]
	}
	d.page.Headline = fmt.Sprintf("From %s %s to %s, %s", s.name(), d.Sweep.Values[0], d.Sweep.Values[len(parts)-1], cmp.Or(strings.Join(verdicts, "; "), "nothing could be compared"))
	d.section("tables", "Tables")
	d.table("Values", s.headlines, slices.DeleteFunc(slices.Clone(s.headlines.Columns), func(column string) bool { return column == "folder" })...)
	for _, t := range [][2]string{{"Agreement", result.AgreementName}, {"Tests", result.SweepTestsName}, {"Nodes, by their " + s.nodeScore() + " at each value", result.SweepNodesName}, {"Networks", result.SweepNetworksName}} {
		if d.Has(t[1]) {
			d.table(t[0], d.Frame(t[1]))
		}
	}
	d.page.Methods = d.paragraph(d.building(), fmt.Sprintf("The whole analysis was repeated with a %s of %s.", s.name(), words.List(d.Sweep.Values, len(parts))), method)
	return err
}

func (s sweep) name() string { return strings.ReplaceAll(s.Sweep.Flag, "-", " ") }

func (s sweep) nodeScore() string {
	return map[string]string{"consistency": s.word("node_score") + " score", "robustness": "stability", "groups": "family-wise p"}[s.Command]
}

// line returns a column of the headline figures.
func (s sweep) line(column, name string, colour figure.Colour) series {
	if !s.headlines.Has(column) {
		return series{}
	}
	return series{figure.Entry{Name: name, Colour: colour, Symbol: figure.Solid}, s.headlines.Numbers(column)}
}

// plot draws lines against the value, with a dot at each value that was tried.
func (s sweep) plot(width float64, y figure.Axis, lines ...series) (*figure.Plot, []figure.Entry) {
	p := figure.NewPlot(width, 180, figure.Spanning(s.name(), s.values), y)
	entries := plotSeries(p, s.values, lines...)
	for _, line := range lines {
		if line.values != nil {
			p.Series(figure.Entry{Colour: line.Colour, Symbol: figure.Dot}, s.values, line.values)
		}
	}
	return p, entries
}

func (s sweep) curves(name, title, axis, caption string, lines ...series) {
	values := [][]float64{figure.Zero}
	for _, line := range lines {
		values = append(values, line.values)
	}
	s.show(name, caption, func() *figure.Figure {
		p, entries := s.plot(figure.Width, figure.Spanning(axis, values...), lines...)
		return figure.Titled(title, p.Figure, figure.Legend(entries...))
	})
}

func (s sweep) showNetworks() {
	communities, modularity := s.line("mean_communities", "", figure.Blue), s.line("mean_modularity", "", figure.Blue)
	s.show("sweep_networks", "Means over the networks. Both usually fall as more links are kept, even in random networks.", func() *figure.Figure {
		left, _ := s.plot(figure.Width/2, figure.Spanning("communities", figure.Zero, communities.values), communities)
		right, _ := s.plot(figure.Width/2, figure.Spanning("modularity", figure.Zero, modularity.values), modularity)
		return figure.Titled("The communities at each "+s.name(), figure.Beside(left.Figure, right.Figure))
	})
}

func (s sweep) showConsistency() error {
	s.section("curves", "The scores at each value")
	s.curves("sweep_scores", "Mean scores at each "+s.name(), "mean over nodes", "Fewer and larger communities agree more by chance, so compare values by the adjusted score.",
		s.line("mean_repeatability", "repeatability", figure.Green), s.line("mean_chance", "chance", figure.Other), s.line("mean_consistency", "consistency", figure.Orange), s.line("mean_adjusted", "adjusted for chance", figure.Blue))
	s.showNetworks()
	scores := s.Wide(result.SweepNodesName, nil)
	if s.Err() != nil {
		return s.Err()
	}
	// A node that a sparse network leaves out may have no place there.
	fullest := &draft{Saved: slices.MaxFunc(s.parts, func(a, b *result.Saved) int {
		return cmp.Compare(a.Files[result.PositionsName], b.Files[result.PositionsName])
	})}
	maps := newMaps(fullest.locate(scores.Nodes, fullest.optional(result.PositionsName), nil), maxMarks)
	shown := pick.Spread(pick.Indices(len(scores.Columns)), maps.panelCount(len(scores.Columns)))
	if len(shown) < len(scores.Columns) {
		s.leaveOut("The maps show %d of the %d values.", len(shown), len(scores.Columns))
	}
	var names []string
	for _, value := range pick.At(scores.Columns, shown) {
		names = append(names, s.name()+" "+value)
	}
	s.section("maps", "The nodes at each value")
	s.show("sweep_maps", "All the maps have one scale. A finding holds where the same nodes stand out in each.", func() *figure.Figure {
		span := figure.Spanning("", scores.Values...)
		scale := figure.Sequential(span.Low, span.High)
		panels := maps.panels(names, func(panel, v int) figure.Colour { return scale.At(scores.Values[shown[panel]][v]) })
		return figure.Titled("Each node's "+s.nodeScore(), panels, bar(scale, s.nodeScore(), scores.Values...), figure.Note(maps.Note))
	})
	return fullest.Err()
}

// showPs plots p-values, on a scale on which each step up is a tenth of the one below.
func (s sweep) showPs(title, caption string, named bool, lines []series) {
	level := slices.Repeat([]float64{-math.Log10(significant)}, len(s.values))
	all := [][]float64{{0, 2}}
	for _, line := range lines {
		for i, p := range line.values {
			line.values[i] = -math.Log10(p)
		}
		all = append(all, line.values)
	}
	s.show("sweep_p", caption, func() *figure.Figure {
		p, entries := s.plot(figure.Width, figure.Spanning("−log10 p", all...), lines...)
		slices.Reverse(entries)
		if !named {
			entries = []figure.Entry{{Name: "a network", Colour: lines[0].Colour, Symbol: figure.Solid}}
		}
		limit := figure.Entry{Name: "p = 0.05", Colour: figure.Ink, Symbol: figure.Dashed}
		p.Series(limit, s.values, level)
		return figure.Titled(title, p.Figure, figure.Legend(append(entries, limit)...))
	})
}

// linesOf returns a line for each name in a column of a table that has the parts' rows below each other.
func (s sweep) linesOf(f *result.Frame, key string) (lines []series) {
	names, rows := f.By(key)
	for i, name := range names {
		lines = append(lines, series{figure.Entry{Name: name, Colour: figure.Category(i), Symbol: figure.Solid}, byNode(indexOf(s.Sweep.Values), rows[name].Texts("value"), rows[name].Numbers("p"))})
	}
	return lines
}

func (s sweep) showRobustness() (verdict string) {
	const mostNamed, most = 6, 200
	s.section("curves", "The verdicts at each value")
	all := s.linesOf(s.Frame(result.SweepNetworksName), "network")
	lines := pick.Spread(all, most)
	if len(lines) < len(all) {
		s.leaveOut("The figure of p shows %d of the %s.", most, words.Count(len(all), "network"))
	}
	for i := 0; i < len(lines) && len(lines) > mostNamed; i++ {
		lines[i].Colour = figure.Blue.Faded(0.4)
	}
	s.showPs("The perturbation test at each "+s.name(), "On or above the dashed line, a network's communities hold better than random ones. The number of nulls limits how high a line can go, so lines may lie on each other.", len(lines) <= mostNamed, lines)
	s.showNetworks()
	return fmt.Sprintf("communities are robust at every value in %.0f of %s", s.number("robust_at_all"), words.Count(len(all), "network"))
}

func (s sweep) showTests() (verdicts []string) {
	s.section("curves", "The tests at each value")
	lines := s.linesOf(s.Frame(result.SweepTestsName).Where("scope", "all"), "test")
	for _, line := range lines {
		verdicts = append(verdicts, "the "+line.Name+" test "+s.word(line.Name+"_verdict"))
		s.tile(words.PValue(s.number(line.Name+"_p_corrected")), "least p of "+line.Name, "multiplied by the number of values")
	}
	s.showPs("The overall tests at each "+s.name(), "A test is significant on or above the dashed line. These p are not corrected for trying several values.", true, lines)
	return verdicts
}

func (s sweep) showAgreement() {
	if !s.Has(result.AgreementName) {
		return
	}
	pairs, n := s.Frame(result.AgreementName), len(s.values)
	firsts, seconds := pairs.Texts("value_a"), pairs.Texts("value_b")
	var titles []string
	var matrices [][]float64
	for _, measure := range [][2]string{{"spearman", "scores: rank correlation"}, {"ari", "communities: adjusted Rand index"}} {
		if values := pairs.Numbers(measure[0]); !math.IsNaN(result.Mean(values)) {
			cells := symmetricCells(s.Sweep.Values, firsts, seconds, values, math.NaN())
			titles, matrices = append(titles, measure[1]), append(matrices, cells)
		}
	}
	if matrices == nil {
		return
	}
	s.section("agreement", "How far the values agree")
	s.show("sweep_agreement", "holdfast says that a finding holds if every cell is at least 0.8, and holds in part from 0.5. Those limits are a rule of thumb, not a test.", func() *figure.Figure {
		scale := figure.Sequential(0, 1)
		var plots []*figure.Figure
		for i, cells := range matrices {
			p := figure.NewPlot(figure.Width/float64(len(matrices)), min(40*float64(n), 280), figure.Named(titles[i], s.Sweep.Values), figure.Named(s.name(), s.Sweep.Values))
			paintCells(p, n, scale, cells, n <= 10)
			plots = append(plots, p.Figure)
		}
		return figure.Titled("Agreement between each two values", figure.Beside(plots...), scale.Bar("agreement: 0 or less is none, and 1 is full", ""))
	})
}
