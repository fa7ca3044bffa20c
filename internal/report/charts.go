package report

import (
	"fmt"
	"math"
	"slices"

	"example.org/holdfast/internal/figure"
	"example.org/holdfast/internal/pick"
	"example.org/holdfast/internal/result"
	"example.org/holdfast/internal/words"
)

// sampleNote is a sentence, after a space, for a figure that has only some of its items.
func sampleNote(shown, all int, noun string) string {
	return when(shown < all, fmt.Sprintf(" %s of the %s are shown, evenly spaced.", words.Number(shown), words.Count(all, noun)))
}

// A series is values with their entry in the legend.
type series struct {
	figure.Entry
	values []float64
}

// plotSeries draws the series that have values, the last on top, and returns their entries with that one first.
func plotSeries(p *figure.Plot, xs []float64, all ...series) (entries []figure.Entry) {
	for _, s := range all {
		if !math.IsNaN(result.Mean(s.values)) {
			p.Series(s.Entry, xs, s.values)
			entries = slices.Insert(entries, 0, s.Entry)
		}
	}
	return entries
}

// sortedIndices returns 0 to n−1, sorted stably.
func sortedIndices(n int, compare func(a, b int) int) []int {
	return slices.SortedStableFunc(slices.Values(pick.Indices(n)), compare)
}

// floats returns each number plus an offset.
func floats(ints []int, plus float64) []float64 {
	xs := make([]float64, len(ints))
	for i, n := range ints {
		xs[i] = float64(n) + plus
	}
	return xs
}

// rankedScores plots scores from 0 to 1 for some items in order, under their names if those fit.
func rankedScores(title, axis string, names []string, ranked []int, all []series) *figure.Figure {
	const most, mostNamed = 600, 80
	ranks := pick.Spread(pick.Indices(len(ranked)), most)
	note := sampleNote(len(ranks), len(ranked), "score")
	x, xs := figure.Axis{Title: axis, High: float64(len(ranked) + 1), Whole: true}, floats(ranks, 1)
	if len(ranked) <= mostNamed {
		x, xs = figure.Named(axis, pick.At(names, ranked)), floats(ranks, 0)
	}
	p := figure.NewPlot(figure.Width, 230, x, figure.Axis{Title: "score", High: 1})
	all = slices.Clone(all)
	for i := range all {
		all[i].values = pick.At(all[i].values, pick.At(ranked, ranks))
	}
	return figure.Titled(title, p.Figure, figure.Legend(plotSeries(p, xs, all...)...), figure.Note(note))
}

// A matrix is a column of a table that has a row for each pair of networks.
type matrix struct {
	title, legend string
	file, column  string
	names         []string // in the order to show
	diagonal      float64
	groups        []string // of the networks, if they are sorted into any
}

// maxMatrix is the most networks along the side of a matrix.
const maxMatrix = 120

func (d *draft) showMatrix(name, caption string, m matrix) {
	shown := pick.Spread(pick.Indices(len(m.names)), maxMatrix)
	names := pick.At(m.names, shown)
	n, pairs := len(names), d.Select(m.file, 2, names)
	values := pairs.Numbers(m.column)
	cells := symmetricCells(names, pairs.Texts("network_a"), pairs.Texts("network_b"), values, m.diagonal)
	d.show(name, caption, func() *figure.Figure {
		span := figure.Spanning("", cells)
		scale, note := figure.Sequential(span.Low, span.High), sampleNote(n, len(m.names), "network")
		axis := figure.Named("network", names)
		p := figure.NewSquarePlot(min(60*float64(n), 460), axis)
		paintCells(p, n, scale, cells, n <= 15)
		if m.groups != nil {
			outlineGroups(p, pick.At(m.groups, shown))
		}
		return figure.Titled(m.title, p.Figure, bar(scale, m.legend, values), figure.Note(note))
	})
}

// symmetricCells returns a square of cells, row by row, from the values of pairs of names. Other pairs have NaN.
func symmetricCells(names, firsts, seconds []string, values []float64, diagonal float64) []float64 {
	n, index := len(names), indexOf(names)
	cells := slices.Repeat([]float64{math.NaN()}, n*n)
	for i := range n {
		cells[i*n+i] = diagonal
	}
	for row, x := range values {
		a, b := index[firsts[row]], index[seconds[row]]
		cells[a*n+b], cells[b*n+a] = x, x
	}
	return cells
}

func paintCells(p *figure.Plot, n int, scale figure.Scale, cells []float64, numbered bool) {
	p.Cells(n, n, func(a, b int) figure.Colour { return scale.At(cells[a*n+b]) })
	for i := 0; i < n*n && numbered; i++ {
		ink := figure.White
		if scale.Step(cells[i]) > 55 { // the light end of viridis
			ink = figure.Ink
		}
		p.Write(figure.Text{At: p.At(float64(i/n), float64(i%n)), Text: score(cells[i]), Size: figure.SmallSize, Anchor: figure.Middle, Colour: ink})
	}
}

// outlineGroups frames and names each group's square.
func outlineGroups(p *figure.Plot, groups []string) {
	for first, last := 0, 0; first < len(groups) && groups[first] != ""; first = last {
		for last < len(groups) && groups[last] == groups[first] {
			last++
		}
		from, to := float64(first)-0.5, float64(last)-0.5
		p.Line(figure.White, 2, p.At(from, from), p.At(to, from), p.At(to, to), p.At(from, to), p.At(from, from))
		side := p.Span(from, from, to, to)
		p.Write(figure.Text{At: figure.Point{X: p.Area.Right() + 9, Y: side.Centre().Y}, Text: figure.Fit(groups[first], figure.TextSize, side.H), Anchor: figure.Middle, Upward: true, Bold: true})
	}
}

// firstNote is a sentence for a figure that has only the first of its items.
func firstNote(shown, all int, noun string) string {
	return when(shown < all, fmt.Sprintf("The first %d of the %s are shown.", shown, words.Count(all, noun)))
}

const maxSwarm = 200

func swarmNote(swarms [][]float64) string {
	return when(slices.ContainsFunc(swarms, func(values []float64) bool { return len(values) > maxSwarm }),
		fmt.Sprintf(" A column has at most %d dots, evenly spaced in rank; the means are of all.", maxSwarm))
}

// swarm draws some of a category's values as dots, spread sideways so that few cover each other.
func swarm(p *figure.Plot, e figure.Entry, at float64, values []float64) {
	values = pick.Spread(slices.Sorted(slices.Values(values)), maxSwarm)
	xs := make([]float64, len(values))
	for i := range xs {
		xs[i] = at + 0.5*(math.Mod(float64(i)*math.Phi+0.5, 1)-0.5)
	}
	p.Series(e, xs, values)
}

// levels draws a short line across each category.
func levels(p *figure.Plot, e figure.Entry, values []float64) figure.Entry {
	for i, y := range values {
		p.Series(e, []float64{float64(i) - 0.35, float64(i) + 0.35}, []float64{y, y})
	}
	return e
}
