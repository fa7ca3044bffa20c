package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"sync"

	"example.org/holdfast/internal/figure"
	"example.org/holdfast/internal/pick"
	"example.org/holdfast/internal/result"
	"example.org/holdfast/internal/words"
	"example.org/holdfast/robust"
)

// maxDetailed is the most networks that get figures of their own.
const maxDetailed = 16

const significant = 0.05

func composeRobustness(d *draft) error {
	networks := d.Frame("networks.csv")
	names := networks.Texts("network")
	if d.sameNames("networks.csv", names, d.Networks); d.Err() != nil || len(names) == 0 {
		return cmp.Or(d.Err(), fmt.Errorf("%s has no network to draw; join it with the other shards first", d.Path))
	}
	detailed := pick.Spread(names, maxDetailed)
	if len(names) == 1 {
		d.introduceOne(networks)
	} else {
		d.introduceMany(networks)
	}
	if len(detailed) < len(names) {
		d.leaveOut("%d of the %s have figures, evenly spaced; the tables in the folder have all.", len(detailed), words.Count(len(names), "network"))
	}
	tables, files := map[string]*result.Frame{}, result.FileNames(detailed)
	for _, file := range []string{"critical.csv", "resolution.csv", "rewiring.csv", "perturbation.csv", "nodes.csv", "links.csv", result.PositionsName} {
		if d.Has(file) || file != "links.csv" && file != result.PositionsName {
			tables[file] = d.Select(file, 1, detailed)
		}
	}
	for i, name := range detailed {
		n := &analysis{draft: d, name: name, tables: tables, alone: len(names) == 1}
		if !n.alone {
			n.prefix = files[i] + "_"
			d.section("network-"+strconv.Itoa(i+1), "Network "+brief(name)).Folded = true
		}
		n.compose(len(detailed))
	}
	d.page.Methods = d.robustnessMethods(!math.IsNaN(result.Mean(networks.Numbers("p"))))
	return nil
}

func (d *draft) introduceOne(network *result.Frame) {
	name, p, communities := brief(network.Texts("network")[0]), network.Numbers("p")[0], network.Ints("communities")[0]
	subject := fmt.Sprintf("The %s of %s", words.Count(communities, "community", "communities"), name)
	switch {
	case communities == 1:
		d.page.Headline = fmt.Sprintf("Network %s is one community", name)
	case math.IsNaN(p):
		d.page.Headline = subject + " could not be tested against random networks"
	case p <= significant:
		d.page.Headline = subject + " hold better than those of random networks"
	default:
		d.page.Headline = subject + " hold no better than those of random networks"
	}
	d.tile(decimals(p, 3), "p", "of the perturbation test")
	d.tile(score(network.Numbers("modularity")[0]), "modularity", "of the communities found")
	d.tile(score(network.Numbers("alpha_c")[0]), "co-evolution index", "near 0 is clear structure, near 1 is none")
	d.tile(words.Number(network.Ints("nodes")[0]), "nodes", "and "+words.Count(network.Ints("links")[0], "link"))
}

func (d *draft) introduceMany(networks *result.Frame) {
	names, p, alpha := networks.Texts("network"), networks.Numbers("p"), networks.Numbers("alpha_c")
	tested := slices.DeleteFunc(slices.Clone(p), math.IsNaN)
	holding := len(slices.DeleteFunc(slices.Clone(tested), func(p float64) bool { return p > significant }))
	d.page.Headline = fmt.Sprintf("In %s of %s tested, communities hold better than those of random networks", words.Number(holding), words.Count(len(tested), "network"))
	if len(tested) == 0 {
		d.page.Headline = fmt.Sprintf("The communities of these %s could not be tested against random networks", words.Count(len(names), "network"))
	}
	modularity := networks.Numbers("modularity")
	d.tile(words.Number(len(names)), "networks", "each studied by itself")
	d.tile(score(result.Mean(modularity)), "modularity", "the mean over networks")
	d.tile(score(result.Mean(alpha)), "co-evolution index", "near 0 is clear structure, near 1 is none")
	d.section("networks", "All the networks")
	d.show("networks", "Robust communities have a low co-evolution index and a low p.", func() *figure.Figure {
		return rankedScores("Robustness of each network", "network", names, pick.Indices(len(names)), []series{
			{figure.Entry{Name: "p of the perturbation test", Colour: figure.Green, Symbol: figure.Ring}, p},
			{figure.Entry{Name: "co-evolution index α", Colour: figure.Orange, Symbol: figure.Dot}, alpha},
			{figure.Entry{Name: "modularity", Colour: figure.Blue, Symbol: figure.Dot}, modularity},
		})
	})
	d.table("Networks", networks)
}

// An analysis is one network's part of a result of robustness.
type analysis struct {
	*draft
	name   string
	prefix string // of its figures' names
	alone  bool   // it is the only network
	tables map[string]*result.Frame
}

// rows returns the network's part of a table, or nil if there is no such table.
func (a *analysis) rows(file string) *result.Frame {
	if a.tables[file] == nil {
		return nil
	}
	return a.tables[file].Where("network", a.name)
}

// part starts a section, unless the network has one for all its parts.
func (a *analysis) part(id, title string) {
	if a.alone {
		a.section(id, title)
	}
}

func (a *analysis) titled(title string) string { return title + ": " + brief(a.name) }

func (a *analysis) compose(networks int) {
	critical, nodes := a.rows("critical.csv"), a.rows("nodes.csv")
	a.part("stability", "Which nodes hold")
	a.showStability(nodes, maxMarks/min(networks, 4))
	a.part("perturbation", "When links are moved")
	a.showPerturbation()
	a.part("resolution", "When it splits")
	a.showResolution(critical)
	a.table("Critical resolutions", critical, "communities", "gamma_c", "gamma_floor", "null_mean", "null_sd", "largest_share", "smallest_size", "alpha_c", "verdict")
	a.showQuality(critical)
	a.part("tables", "Nodes")
	const mostOfMany = 500
	if stability := nodes.Numbers("stability"); nodes.Len > maxRows || !a.alone && nodes.Len > mostOfMany {
		weakest := sortedIndices(nodes.Len, func(v, w int) int { return cmp.Compare(stability[v], stability[w]) })
		a.leaveOut("The table of the nodes of %s has the %d least stable of %s.", brief(a.name), mostOfMany, words.Number(nodes.Len))
		nodes = nodes.Rows(weakest[:mostOfMany])
	}
	a.table("Nodes", nodes, "node", "community", "stability")
}

func (a *analysis) showStability(nodes *result.Frame, marks int) {
	stability, places := nodes.Numbers("stability"), a.locate(nodes.Texts("node"), a.rows(result.PositionsName), a.rows("links.csv"))
	places.Groups, places.Rank = result.PartitionOf(nodes.Numbers("community")), stability
	maps := sync.OnceValue(func() *nodeMaps { return newMaps(places, marks) })
	a.show(a.prefix+"stability", "Light nodes keep their company when up to a fifth of the links are moved, and dark ones lose it.", func() *figure.Figure {
		return maps().scores(a.titled("Stability of each node"), "stability (0 is no company kept, 1 is no change)", unitScale, stability)
	})
	showOrFile, caption := a.show, "The communities whose stability that is."
	if !a.alone && nodes.Len+len(places.Links)/4 > maxMarks/8 { // the page has room for one such map of each network
		showOrFile, caption = a.file, "The communities of network "+brief(a.name)+"."
	}
	showOrFile(a.prefix+"communities", caption, func() *figure.Figure {
		list := make([]category, places.Groups.Count())
		for c, colour := range ownColours(places.Groups) {
			list[c] = category{strconv.Itoa(c + 1), fmt.Sprintf("%d (%s)", c+1, words.Count(int(places.Groups.Sizes()[c]), "node")), figure.Category(colour)}
		}
		return maps().categories(maps().Layout, a.titled("Communities"), list, places.Groups.Label, "other communities", "absent")
	})
}

func (a *analysis) showPerturbation() {
	f := a.rows("perturbation.csv")
	share, vi, spread, null, nullSpread := f.Numbers("share"), f.Numbers("vi"), f.Numbers("vi_sd"), f.Numbers("null_vi"), f.Numbers("null_vi_sd")
	if len(share) < 2 {
		a.add(block{Text: "No link can move unless degrees change, so there are no curves."})
		return
	}
	a.show(a.prefix+"perturbation", "Communities are robust if their curve stays below that of the random networks.", func() *figure.Figure {
		_, highs := figure.Spread(slices.Concat(vi, null), slices.Concat(spread, nullSpread))
		p := figure.NewPlot(figure.Width, 240, figure.Spanning("share of the links moved", share), figure.Spanning("change in communities (VI / ln N)", figure.Zero, vi, null, highs))
		p.Band(figure.Orange, share, null, nullSpread)
		p.Band(figure.Blue, share, vi, spread)
		entries := plotSeries(p, share, series{figure.Entry{Name: "null networks", Colour: figure.Orange, Symbol: figure.Dashed}, null},
			series{figure.Entry{Name: "this network", Colour: figure.Blue, Symbol: figure.Solid}, vi})
		return figure.Titled(a.titled("Perturbation test"), p.Figure, figure.Legend(entries...), figure.Note("Bands are one standard deviation either side of the mean."))
	})
}

func (a *analysis) showResolution(critical *result.Frame) {
	profile := a.rows("resolution.csv")
	from, to, counts, searched := profile.Numbers("gamma_from"), profile.Numbers("gamma_to"), profile.Numbers("communities"), profile.Numbers("searched")
	studied, gamma, floor, verdicts := critical.Numbers("communities"), critical.Numbers("gamma_c"), critical.Numbers("gamma_floor"), critical.Texts("verdict")
	null, nullSpread := critical.Numbers("null_mean"), critical.Numbers("null_sd")
	caption := "A split is robust if it comes well to the left of the random networks'. It is distinct where that also holds without counting small groups that detach."
	a.show(a.prefix+"resolution", caption, func() *figure.Figure {
		lows, highs := figure.Spread(null, nullSpread)
		judged := func(wanted ...robust.Verdict) []float64 {
			values := slices.Clone(gamma)
			for i, verdict := range verdicts {
				if !slices.Contains(wanted, robust.Verdict(verdict)) {
					values[i] = math.NaN()
				}
			}
			return values
		}
		reached, note := []float64{2}, ""
		for i := range gamma {
			if !math.IsNaN(gamma[i]) {
				reached = append(reached, studied[i])
			}
		}
		y := figure.Axis{Title: "communities", Low: 0.5, High: 1.03*slices.Max(reached) + 0.5, Whole: true}
		p := figure.NewPlot(figure.Width, 270, figure.Spanning("resolution γ", figure.Zero, gamma, null, highs), y)
		for i := 0; i < len(from) && counts[i] < y.High; i++ {
			step := figure.Entry{Colour: figure.Blue, Symbol: figure.Solid}
			if searched[i] == 0 {
				step.Symbol, note = figure.Dashed, "Dashed steps were not searched for: they are only the best partitions met on the way."
			}
			end, next := definedOr(to[i], p.X.High), counts[min(i+1, len(from)-1)]
			p.Series(step, []float64{from[i], end, end}, []float64{counts[i], counts[i], next})
		}
		raised := slices.Clone(studied) // clear of the steps
		for i := range raised {
			raised[i] += min(0.025*y.High, 0.3)
			p.Series(figure.Entry{Colour: figure.Orange, Symbol: figure.Solid}, []float64{lows[i], highs[i]}, []float64{raised[i], raised[i]})
		}
		entries := []figure.Entry{{Name: "best partition", Colour: figure.Blue, Symbol: figure.Solid}}
		for _, s := range []series{
			{figure.Entry{Name: "floor (spectral bound)", Colour: figure.Other, Symbol: figure.Dot}, floor},
			{figure.Entry{Name: "null networks (mean ± SD)", Colour: figure.Orange, Symbol: figure.Dot}, null},
			{figure.Entry{Name: "critical γ, untested", Colour: figure.Muted, Symbol: figure.Ring}, judged(robust.Untested)},
			{figure.Entry{Name: "critical γ, not distinct", Colour: figure.Blue, Symbol: figure.Ring}, judged(robust.NotDistinct, robust.Detached)},
			{figure.Entry{Name: "critical γ, distinct", Colour: figure.Blue, Symbol: figure.Dot}, judged(robust.Distinct)},
		} {
			heights := studied
			if s.Colour == figure.Orange {
				heights = raised
			}
			if !math.IsNaN(result.Mean(s.values)) {
				p.Series(s.Entry, s.values, heights)
				entries = slices.Insert(entries, 1, s.Entry)
			}
		}
		return figure.Titled(a.titled("Communities against resolution"), p.Figure, figure.Legend(entries...), figure.Note(note))
	})
}

// definedOr returns x, or another number in place of NaN.
func definedOr(x, other float64) float64 {
	if math.IsNaN(x) {
		return other
	}
	return x
}

func (a *analysis) showQuality(critical *result.Frame) {
	f := a.rows("rewiring.csv")
	out, xi := f.Numbers("l_out"), f.Numbers("xi")
	if len(out) < 2 || math.IsNaN(result.Mean(xi)) {
		return
	}
	communities, peak, ideal := f.Ints("communities")[0], 0, math.NaN()
	for i, x := range xi {
		if cmp.Compare(x, xi[peak]) > 0 {
			peak = i
		}
	}
	if at := slices.Index(critical.Ints("communities"), communities); at >= 0 {
		ideal = critical.Numbers("l_out_max")[at]
	}
	a.part("quality", "Dynamic quality")
	caption := "ξ is modularity times the speed at which the communities would synchronise. Moving links from inside communities to between them lowers the one and raises the other. " +
		"Its peak is no measure of how much noise the network can bear."
	a.show(a.prefix+"xi", caption, func() *figure.Figure {
		y := figure.Spanning("dynamic quality ξ", figure.Zero, xi, []float64{1.2 * xi[peak]})
		p := figure.NewPlot(figure.Width, 220, figure.Spanning("link ends between communities", out, []float64{ideal}), y)
		p.Mark(ideal, "peak for equal, evenly linked communities", figure.Muted)
		p.Series(figure.Entry{Colour: figure.Blue, Symbol: figure.Solid}, out, xi)
		top := figure.Entry{Name: fmt.Sprintf("peak: ξ = %.3g", xi[peak]), Colour: figure.Red, Symbol: figure.Dot}
		if peak == len(xi)-1 {
			top.Name = "still rising where the inner links ran out"
		}
		p.Series(top, out[peak:peak+1], xi[peak:peak+1])
		curve := figure.Entry{Name: fmt.Sprintf("rewiring from the split into %d", communities), Colour: figure.Blue, Symbol: figure.Solid}
		return figure.Titled(a.titled("Dynamic quality under rewiring"), p.Figure, figure.Legend(curve, top))
	})
}
