package layout

import (
	"cmp"
	"slices"

	"example.org/holdfast/internal/figure"
)

// inPlane puts each node at its x and y.
func (n Nodes) inPlane(limit int) *Layout {
	l := &Layout{Note: "Each dot is a node, at its x (rightwards) and y (upwards)."}
	nodes := l.sample(len(n.Names), n.placed("x", "y"), limit)
	l.scatter(n, nodes, n.seenAlong(nodes, "x", "y"))
	return l
}

func (n Nodes) seenAlong(nodes []int, across, up string) []point {
	places := make([]point, len(nodes))
	for i, v := range nodes {
		places[i] = point{X: n.Positions[across][v], Y: -n.Positions[up][v]}
	}
	return places
}

// scatter frames some nodes' places, and draws their dots, links and names.
func (l *Layout) scatter(n Nodes, nodes []int, places []point) {
	move := l.frame(figure.Bounds(places))
	radius := radiusFor(2*len(nodes), l.area())
	for i, v := range nodes {
		l.dot(v, move(places[i]), radius)
	}
	l.link(n.Links)
	l.name(n.Names)
}

// views are the axes that run across, up and towards the reader.
var views = [][3]string{{"y", "z", "x"}, {"x", "z", "y"}, {"x", "y", "z"}}

// inSpace draws three views at right angles, on one scale.
func (n Nodes) inSpace(limit int) *Layout {
	const gap, foot = 44, 30
	l := &Layout{Note: "Each dot is a node, seen in three views at right angles. Nearer nodes cover farther ones."}
	nodes := l.sample(len(n.Names), n.placed("x", "y", "z"), limit/len(views))
	var boxes []figure.Box
	var width, height float64
	for _, view := range views {
		b := figure.Bounds(n.seenAlong(nodes, view[0], view[1]))
		boxes, width, height = append(boxes, b), width+b.W, max(height, b.H)
	}
	scale := min((figure.Width-3*gap)/width, maxHeight/height)
	l.under.Width, l.under.Height = figure.Width, scale*height+padding+foot
	left, radius := gap*0.75, radiusFor(len(nodes), figure.Box{W: scale * width / 3, H: scale * height * 0.8})
	for i, view := range views {
		b, depths := boxes[i], n.Positions[view[2]]
		toward := 1.0
		if view[2] == "y" { // with x to the right and z up, higher y is farther
			toward = -1
		}
		order := slices.SortedStableFunc(slices.Values(nodes), func(a, b int) int { return cmp.Compare(toward*depths[a], toward*depths[b]) })
		top := padding + scale*(height-b.H)/2
		for j, p := range n.seenAlong(order, view[0], view[1]) {
			l.dot(order[j], point{X: left + scale*(p.X-b.X), Y: top + scale*(p.Y-b.Y)}, radius)
		}
		l.over.Write(figure.Text{At: point{X: left + scale*b.W/2, Y: l.under.Height - 12}, Text: view[0] + " →", Anchor: figure.Middle, Colour: figure.Muted})
		l.over.Write(figure.Text{At: point{X: left - 18, Y: top + scale*b.H/2}, Text: view[1] + " →", Anchor: figure.Middle, Colour: figure.Muted, Upward: true})
		left += scale*b.W + gap
	}
	return l
}
