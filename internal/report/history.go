package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"example.org/holdfast/internal/figure"
	"example.org/holdfast/internal/pick"
	"example.org/holdfast/partition"
	"example.org/holdfast/track"
)

// colourByLineage gives the largest lineages a colour each.
func (s *study) colourByLineage() {
	f, index := s.Frame("lineages.csv"), indexOf(namesOf(s.networks))
	communities, lineages, sizes, totals := f.Ints("community"), f.Ints("lineage"), f.Ints("size"), map[int]int{}
	for row, lineage := range lineages {
		if sizes[row] > 1 {
			totals[lineage] += sizes[row]
		}
	}
	s.lineages = slices.SortedFunc(maps.Keys(totals), func(a, b int) int { return cmp.Or(totals[b]-totals[a], a-b) })
	s.lineages = s.lineages[:min(len(s.lineages), noColour)]
	for _, p := range s.networks {
		p.colours = slices.Repeat([]int{noColour}, p.Count())
	}
	for row, name := range f.Texts("network") {
		p, c := s.networks[index[name]], communities[row]-1
		if len(s.timeline) == 0 || s.timeline[len(s.timeline)-1] != p {
			s.timeline = append(s.timeline, p)
		}
		if colour := slices.Index(s.lineages, lineages[row]); colour >= 0 && c >= 0 && c < p.Count() {
			p.colours[c] = colour
		}
	}
	s.sameNames(f.Name(), slices.Sorted(slices.Values(namesOf(s.timeline))), slices.Sorted(slices.Values(namesOf(s.networks))))
}

// matchLineages gives each community the colour of the lineage that is most like it, or else one that no lineage has.
func (s *study) matchLineages(p *division) {
	type pair struct{ community, colour int }
	common, totals := map[pair]float64{}, make([]float64, noColour+1)
	for _, network := range s.alluvialNetworks() {
		for c, members := range network.Members() {
			colour := network.colours[c]
			totals[colour] += float64(len(members))
			for _, v := range members {
				if own := p.Label(int(v)); own != partition.Absent && colour != noColour && p.Sizes()[own] > 1 {
					common[pair{own, colour}]++
				}
			}
		}
	}
	likeness := func(k pair) float64 {
		return common[k] * common[k] / (totals[k.colour] * float64(p.Sizes()[k.community]))
	}
	p.colours = slices.Repeat([]int{noColour}, p.Count())
	taken := make([]bool, noColour)
	for _, k := range slices.SortedFunc(maps.Keys(common), func(a, b pair) int {
		return cmp.Or(cmp.Compare(likeness(b), likeness(a)), a.community-b.community, a.colour-b.colour)
	}) {
		if p.colours[k.community] == noColour && !taken[k.colour] {
			p.colours[k.community], taken[k.colour] = k.colour, true
		}
	}
	spare := len(s.lineages)
	for c, size := range p.Sizes() {
		if p.colours[c] == noColour && size > 1 && spare < noColour {
			p.colours[c], spare = spare, spare+1
		}
	}
}

// lineageLegend names each coloured lineage after another node, of those that are in it most.
func (s *study) lineageLegend() *figure.Figure {
	var entries []figure.Entry
	var named []int
	for _, lineage := range slices.Sorted(slices.Values(s.lineages)) {
		colour := slices.Index(s.lineages, lineage)
		counts := make([]int, len(s.nodes))
		for _, p := range s.alluvialNetworks() {
			if c := slices.Index(p.colours, colour); c >= 0 {
				for _, v := range p.Members()[c] {
					counts[v] += 2
				}
			}
		}
		for _, v := range named {
			counts[v] = min(counts[v], 1) // only if no other will do
		}
		v := slices.MaxFunc(pick.Indices(len(counts)), func(a, b int) int { return cmp.Or(counts[a]-counts[b], s.compareStanding(a, b)) })
		if counts[v] > 0 {
			named = append(named, v)
			entries = append(entries, figure.Entry{Name: fmt.Sprintf("%d: with %s", lineage, when(isNumber(s.nodes[v]), "node ")+cut(s.nodes[v], 24)), Colour: figure.Category(colour)})
		}
	}
	if slices.ContainsFunc(s.alluvialNetworks(), func(p *division) bool { return ownBlocks(p) < p.Count() || slices.Contains(p.colours, noColour) }) {
		entries = append(entries, figure.Entry{Name: "smaller lineages and lone nodes", Colour: figure.Other})
	}
	return figure.Legend(entries...)
}

func (s *study) showHistory() {
	if s.timeline == nil {
		return
	}
	s.section("history", "Through time")
	note := "Each column is a network, each block a community and each colour a lineage. A ribbon is the nodes that go from one block to another, so a block's bare edge is nodes that arrive or leave."
	note += sampleNote(len(s.alluvialNetworks()), len(s.networks), "network")
	s.add(block{Tracer: true})
	s.show("alluvial", "How communities merge, split and trade nodes. Trace a node to see its path.", func() *figure.Figure {
		return figure.Titled("Communities through time", alluvial(s.alluvialNetworks()), s.lineageLegend(), figure.Note(note))
	})
	s.showSteps()
	events := s.Frame("events.csv")
	var notable []int
	for row, kind := range events.Texts("event") {
		if kind != string(track.Continue) {
			notable = append(notable, row)
		}
	}
	s.table("Events, other than continuing", events.Rows(notable), "from", "to", "event", "from_lineage", "to_lineage", "nodes", "members")
	mobility := s.Frame("mobility.csv")
	changes := mobility.Ints("changes")
	s.table("Mobility, highest first", mobility.Rows(sortedIndices(mobility.Len, func(a, b int) int { return changes[b] - changes[a] })))
}

func (s *study) showSteps() {
	f := s.Frame("step_summary.csv")
	from, to, consistency, chance := f.Texts("from"), f.Texts("to"), f.Numbers("consistency"), f.Numbers("chance")
	s.show("steps", "Each network against the one before it. A dip is a time when the structure changed.", func() *figure.Figure {
		p := figure.NewPlot(figure.Width, 200, figure.Named("network, compared with the one before", to), figure.Axis{Title: "mean scaled inclusivity", High: 1})
		xs, lowest := floats(pick.Indices(f.Len), 0), slices.Index(to, s.word("most_change"))
		entries := plotSeries(p, xs, series{figure.Entry{Name: "chance", Colour: figure.Muted, Symbol: figure.Dashed}, chance},
			series{figure.Entry{Name: "consistency", Colour: figure.Blue, Symbol: figure.Solid}, consistency})
		if f.Len <= 60 {
			p.Series(figure.Entry{Colour: figure.Blue, Symbol: figure.Dot}, xs, consistency)
		}
		if lowest >= 0 && f.Len > 1 {
			dip := figure.Entry{Name: fmt.Sprintf("most change: %s to %s", cut(from[lowest], 20), cut(to[lowest], 20)), Colour: figure.Red, Symbol: figure.Dot}
			p.Series(dip, xs[lowest:lowest+1], consistency[lowest:lowest+1])
			entries = append(entries, dip)
		}
		return figure.Titled("Consistency from step to step", p.Figure, figure.Legend(entries...))
	})
}
