// Package layout gives nodes their shapes in a figure: cells of a map, dots in space,
// voxels in slices, or places of its own choosing. It knows nothing of their scores.
package layout

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"example.org/holdfast/graph"
	"example.org/holdfast/internal/figure"
	"example.org/holdfast/internal/pick"
	"example.org/holdfast/internal/words"
	"example.org/holdfast/partition"
)

// Nodes are what is known of where some nodes belong. Only Names are needed.
type Nodes struct {
	Names     []string
	Positions map[string][]float64
	Outline   Outline
	Space     *Space
	// Without positions, nodes lie by their links if there are any, and by their groups.
	Links  []graph.Link
	Groups partition.Partition
	// GroupName, if not nil, names a group beneath its disc, and GroupsAre says what they are.
	GroupName func(group int) string
	GroupsAre string
	// Rank puts those with higher values nearer their group's middle.
	Rank []float64
}

// A Layout is a figure whose nodes have no colours yet.
type Layout struct {
	// Note says how to read it, and what it leaves out.
	Note string

	marks []mark
	under figure.Figure // beneath the nodes; has the size
	over  figure.Figure
}

// A mark is one of a node's shapes.
type mark struct {
	node int
	figure.Shape
}

// maxCells is the most nodes that get a cell or a region each; more get dots or voxels.
const maxCells = 3000

// New returns the best layout for what is known, with about limit shapes at most.
func New(n Nodes, limit int) *Layout {
	switch {
	case n.AreVoxels():
		return n.Space.Slices(limit)
	case n.placed("lon", "lat") != nil:
		return n.onMap(limit, len(n.Names) <= maxCells)
	case n.placed("x", "y", "z") != nil && !flat(n.Positions["z"]):
		return n.inSpace(limit)
	case n.placed("x", "y") != nil && (!flat(n.Positions["x"]) || !flat(n.Positions["y"])):
		return n.inPlane(limit)
	case n.Links != nil && len(n.Names) <= min(limit, maxSprung):
		return n.sprung()
	}
	return n.packed(limit)
}

// AreVoxels reports whether the nodes are best shown in slices.
func (n Nodes) AreVoxels() bool {
	if n.Space == nil {
		return false
	}
	voxels := 0
	for _, node := range n.Space.Nodes {
		if node >= 0 {
			voxels++
		}
	}
	return len(n.Names) > maxCells || voxels > 0 && voxels <= len(n.Names)
}

// Points is [New] with a dot where that would give a node a cell. It is nil for nodes that are not on a map.
func Points(n Nodes, limit int) *Layout {
	if n.placed("lon", "lat") == nil {
		return nil
	}
	return n.onMap(limit, false)
}

// placed returns the nodes that have a position on each of some axes, if at least half do.
func (n Nodes) placed(axes ...string) (nodes []int) {
	for v := range n.Names {
		if !slices.ContainsFunc(axes, func(axis string) bool {
			values := n.Positions[axis]
			return values == nil || !(math.Abs(values[v]) <= reach(axis))
		}) {
			nodes = append(nodes, v)
		}
	}
	if 2*len(nodes) < len(n.Names) {
		return nil
	}
	return nodes
}

// reach is the largest value that makes sense on an axis.
func reach(axis string) float64 {
	switch axis {
	case "lon":
		return 360
	case "lat":
		return 90
	}
	return 1e100
}

func flat(values []float64) bool {
	known := slices.DeleteFunc(slices.Clone(values), math.IsNaN)
	return slices.Min(known) == slices.Max(known)
}

// sample returns the nodes to draw, and notes how many that leaves out.
func (l *Layout) sample(all int, placed []int, limit int) []int {
	shown := pick.Spread(placed, limit)
	if all > len(placed) {
		l.Note += fmt.Sprintf(" %s no position.", words.Count(all-len(placed), "node has", "nodes have"))
	}
	if len(shown) < len(placed) {
		l.Note += fmt.Sprintf(" An even sample of %s of the %s is shown.", words.Number(len(shown)), words.Count(len(placed), "node"))
	}
	return shown
}

// Size returns the number of shapes that get a colour.
func (l *Layout) Size() int { return len(l.marks) }

// Nodes returns those that are shown, in rising order.
func (l *Layout) Nodes() []int {
	nodes := make([]int, len(l.marks))
	for i, m := range l.marks {
		nodes[i] = m.node
	}
	slices.Sort(nodes)
	return slices.Compact(nodes)
}

// Draw colours the nodes. If title is not nil, each shape also has its node's number as its key.
func (l *Layout) Draw(colour func(node int) figure.Colour, title func(node int) string) *figure.Figure {
	f := &figure.Figure{Width: l.under.Width, Height: l.under.Height, Shapes: slices.Clone(l.under.Shapes), Texts: slices.Clone(l.over.Texts)}
	for _, m := range l.marks {
		if m.Fill = colour(m.node); title != nil {
			m.Key, m.Title = strconv.Itoa(m.node), title(m.node)
		}
		f.Add(m.Shape)
	}
	f.Add(l.over.Shapes...)
	return f
}

// Small returns the layout without the detail that is lost when it is shrunk by a factor.
func (l *Layout) Small(shrinking float64) *Layout {
	small := &Layout{Note: l.Note, under: figure.Figure{Width: l.under.Width, Height: l.under.Height}}
	coarsen := func(s figure.Shape) figure.Shape {
		s.Rings = simplified(s.Rings, 0.5*shrinking)
		return s
	}
	for _, s := range l.under.Shapes {
		if s.Thickness *= math.Sqrt(shrinking); s.Lines == nil {
			small.under.Add(coarsen(s))
		}
	}
	for _, m := range l.marks {
		if m.Radius < shrinking {
			m.Radius, m.Stroke = 1.4*m.Radius, figure.Colour{}
		}
		if m.Rings != nil { // hides the seams that smoothing leaves between cells
			m.Rings = grown(m.Rings, 0.3*shrinking)
		}
		small.marks = append(small.marks, mark{m.node, coarsen(m.Shape)})
	}
	return small
}

// IsWide reports whether it is over twice as wide as high.
func (l *Layout) IsWide() bool { return l.under.Width > 2*l.under.Height }

// HasRegions reports whether the nodes are cells of a map, on which a name can stand.
func (l *Layout) HasRegions() bool { return len(l.marks) > 0 && l.marks[0].Rings != nil }

// Heart returns the place of the member of a group that is nearest to the others, if any is shown.
func (l *Layout) Heart(member func(node int) bool) (heart figure.Point, shown bool) {
	var places []figure.Point
	for _, m := range l.marks {
		if member(m.node) {
			places = append(places, m.Centre)
		}
	}
	places = pick.Spread(places, 200)
	best := math.Inf(1)
	for _, p := range places {
		sum := 0.0
		for _, q := range places {
			sum += math.Sqrt(p.Distance(q))
		}
		if sum < best {
			best, heart = sum, p
		}
	}
	return heart, places != nil
}

// radiusFor returns the size of dots that fill about a third of an area.
func radiusFor(count int, area figure.Box) float64 {
	return min(max(0.3*math.Sqrt(area.W*area.H/float64(max(count, 1))), 1), 7)
}

func (l *Layout) dot(node int, at figure.Point, radius float64) {
	m := mark{node, figure.Shape{Centre: at, Radius: radius}}
	if radius >= 2 {
		m.Stroke, m.Thickness = figure.Ink.Faded(0.55), 0.5
	}
	l.marks = append(l.marks, m)
}

// link draws lines beneath the nodes, fainter as there are more.
func (l *Layout) link(links []graph.Link) {
	places := map[int]figure.Point{}
	for _, m := range l.marks {
		places[m.node] = m.Centre
	}
	lines := figure.Shape{Stroke: figure.Muted.Faded(min(max(9/math.Sqrt(float64(len(links))), 0.12), 0.5)), Thickness: 0.6}
	for _, link := range links {
		from, hasFrom := places[link.From]
		if to, hasTo := places[link.To]; hasFrom && hasTo {
			lines.Lines = append(lines.Lines, []figure.Point{from, to})
		}
	}
	if lines.Lines != nil {
		l.under.Add(lines)
	}
}

// maxNamed is the most dots that have their names beside them.
const maxNamed = 80

// name writes the nodes' names beside their dots, where they cover no other name or dot.
func (l *Layout) name(names []string) {
	if len(l.marks) > maxNamed {
		return
	}
	var taken []figure.Box
	for _, m := range l.marks {
		taken = append(taken, figure.Box{X: m.Centre.X - m.Radius, Y: m.Centre.Y - m.Radius, W: 2 * m.Radius, H: 2 * m.Radius})
	}
	for _, m := range l.marks {
		text := figure.Fit(names[m.node], figure.SmallSize, 80)
		w, h, r := figure.TextWidth(text, figure.SmallSize), float64(figure.SmallSize), m.Radius+1.5
		for _, corner := range []figure.Point{{X: -w / 2, Y: r}, {X: r, Y: -h / 2}, {X: -r - w, Y: -h / 2}, {X: -w / 2, Y: -r - h}} {
			b := figure.Box{X: m.Centre.X + corner.X, Y: m.Centre.Y + corner.Y, W: w, H: h}
			overlaps := func(o figure.Box) bool {
				return b.X < o.Right() && o.X < b.Right() && b.Y < o.Bottom() && o.Y < b.Bottom()
			}
			if b.X >= 0 && b.Right() <= l.under.Width && !slices.ContainsFunc(taken, overlaps) {
				l.over.Write(figure.Text{At: b.Centre(), Text: text, Size: figure.SmallSize, Anchor: figure.Middle, Halo: true})
				taken = append(taken, b)
				break
			}
		}
	}
}

// The room that a layout has.
const (
	padding   = 18
	maxHeight = 470
)

// frame sizes the layout to hold a box, with equal scales, and returns how points move into it.
func (l *Layout) frame(b figure.Box) func(figure.Point) figure.Point {
	const room = figure.Width - 2*padding
	scale := min(room/b.W, maxHeight/b.H)
	if math.IsInf(scale, 0) {
		scale = 1
	}
	l.under.Width, l.under.Height = figure.Width, math.Ceil(max(scale*b.H, 60)+2*padding)
	return func(p figure.Point) figure.Point {
		return figure.Point{X: figure.Width/2 + scale*(p.X-b.Centre().X), Y: l.under.Height/2 + scale*(p.Y-b.Centre().Y)}
	}
}

func (l *Layout) area() figure.Box {
	return figure.Box{X: padding, Y: padding, W: l.under.Width - 2*padding, H: l.under.Height - 2*padding}
}
