package layout

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"example.org/holdfast/internal/figure"
	"example.org/holdfast/internal/pick"
)

// seedSpace is the room of a dot of radius 1 in a spiral, so that none touches another.
const seedSpace = 1.3

// clusters returns the nodes of each group, highest rank first. Nodes that are alone or absent come last, together.
func (n Nodes) clusters(nodes []int) [][]int {
	if n.Groups.Len() == 0 {
		return [][]int{nodes}
	}
	sizes := n.Groups.Sizes()
	clusters := make([][]int, len(sizes)+1)
	for _, v := range nodes {
		c := n.Groups.Label(v)
		if c < 0 || sizes[c] == 1 {
			c = len(sizes)
		}
		clusters[c] = append(clusters[c], v)
	}
	for _, members := range clusters {
		if n.Rank != nil {
			slices.SortStableFunc(members, func(a, b int) int { return cmp.Compare(n.Rank[b], n.Rank[a]) })
		}
	}
	return slices.DeleteFunc(clusters, func(members []int) bool { return members == nil })
}

// discs places each cluster's nodes in a disc, and the discs in rows that together are about twice as wide as high.
func discs(clusters [][]int, space float64) (nodes []int, places []point) {
	across := func(members []int) float64 { return 2.2*space*math.Sqrt(float64(len(members))) + 2.5*space }
	area := 0.0
	for _, members := range clusters {
		area += across(members) * across(members)
	}
	top := 0.0
	for width := math.Sqrt(2.4 * area); len(clusters) > 0; {
		count, used, height := 0, 0.0, 0.0
		for count < len(clusters) && (count == 0 || used+across(clusters[count])/2 <= width) {
			used, height, count = used+across(clusters[count]), max(height, across(clusters[count])), count+1
		}
		left := -used / 2
		for _, members := range clusters[:count] {
			for seed, v := range members {
				nodes, places = append(nodes, v), append(places, spiral(point{X: left + across(members)/2, Y: top + height/2}, seed, space))
			}
			left += across(members)
		}
		clusters, top = clusters[count:], top+1.08*height
	}
	return nodes, places
}

// packed needs nothing but the groups, and stays the same whatever is painted on it.
func (n Nodes) packed(limit int) *Layout {
	l := &Layout{Note: "The nodes have no positions, so each " + cmp.Or(n.GroupsAre, "community") + " is a disc of dots, with its steadiest nodes in the middle."}
	if n.Groups.Len() == 0 {
		l.Note = "The nodes have no positions, so they lie in a spiral, in order from its middle."
	}
	clusters := n.clusters(l.sample(len(n.Names), pick.Indices(len(n.Names)), limit))
	nodes, places := discs(clusters, seedSpace)
	b := figure.Bounds(places)
	// A few nodes would be blown up to fill the figure; a wider frame keeps them modest.
	wide := max(b.W+2, 30)
	move := l.frame(figure.Box{X: b.Centre().X - wide/2, Y: b.Y - 1, W: wide, H: b.H + 2})
	radius := move(point{X: 1}).X - move(point{}).X
	if len(nodes) <= maxNamed {
		radius /= 2 // leaves room for names
	}
	for i, v := range nodes {
		l.dot(v, move(places[i]), radius)
	}
	if l.name(n.Names); len(nodes) > maxNamed && n.GroupName != nil {
		l.nameDiscs(n, clusters, figure.Moved([][]point{places}, move)[0], radius)
	}
	return l
}

// nameDiscs names those that are wide enough. The places are of the clusters' nodes, in order.
func (l *Layout) nameDiscs(n Nodes, clusters [][]int, places []point, radius float64) {
	const leastWidth = 56
	for _, members := range clusters {
		disc, group := figure.Bounds(places[:len(members)]), n.Groups.Label(members[0])
		places = places[len(members):]
		room, name := disc.W+3*radius, "alone or absent"
		if group >= 0 && n.Groups.Sizes()[group] > 1 {
			name = n.GroupName(group)
		}
		if number, _, numbered := strings.Cut(name, ": "); numbered && figure.TextWidth(name, figure.SmallSize) > room {
			name = number
		}
		if room >= leastWidth {
			at := point{X: disc.Centre().X, Y: disc.Bottom() + radius + 7}
			l.over.Write(figure.Text{At: at, Text: figure.Fit(name, figure.SmallSize, room), Size: figure.SmallSize, Anchor: figure.Middle, Colour: figure.Muted, Halo: true})
		}
	}
}

// maxSprung is the most nodes that are placed by their links, which takes time for every pair.
const maxSprung = 1500

// sprung starts from the groups' discs, and lets links pull and all nodes push (Fruchterman and Reingold 1991).
func (n Nodes) sprung() *Layout {
	count := len(n.Names)
	places, pushes := make([]point, count), make([]point, count)
	nodes, start := discs(n.clusters(pick.Indices(count)), 0.6)
	for i, v := range nodes {
		places[v] = start[i]
	}
	pull := float64(count) / float64(len(n.Links)) // so that dense networks don't collapse
	rounds := min(300, 4e7/float64(count*count))
	for round := 0.0; round < rounds; round++ {
		for v, p := range places {
			pushes[v] = point{X: -0.5 * p.X, Y: -p.Y} // keeps pieces together, and the whole wider than high
			for _, q := range places {
				dx, dy := p.X-q.X, p.Y-q.Y
				strength := 1 / (dx*dx + dy*dy + 1e-3)
				pushes[v] = pushes[v].Plus(dx*strength, dy*strength)
			}
		}
		for _, link := range n.Links {
			p, q := places[link.From], places[link.To]
			strength := pull * p.Distance(q)
			if n.Groups.Len() > 0 && n.Groups.Label(link.From) != n.Groups.Label(link.To) {
				strength /= 4
			}
			dx, dy := (q.X-p.X)*strength, (q.Y-p.Y)*strength
			pushes[link.From], pushes[link.To] = pushes[link.From].Plus(dx, dy), pushes[link.To].Plus(-dx, -dy)
		}
		heat := 0.1 * math.Sqrt(float64(count)) * (1 - round/rounds)
		for v, push := range pushes {
			share := min(0.1, heat/max(push.Distance(point{}), 1e-9))
			places[v] = places[v].Plus(share*push.X, share*push.Y)
		}
	}
	l := &Layout{Note: "The nodes have no positions, so links pull them together, and those within a community pull harder."}
	l.scatter(n, pick.Indices(count), places)
	return l
}
