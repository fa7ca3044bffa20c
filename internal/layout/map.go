package layout

import (
	"cmp"
	"math"
	"slices"
	"sync"

	"example.org/holdfast/internal/figure"
	"example.org/holdfast/internal/pick"
	"example.org/holdfast/internal/usa"
)

var unitedStates = sync.OnceValue(func() Outline {
	outline, _ := ParseOutline([]byte(usa.Outline)) // the tests show that it parses
	return outline
})

var (
	land  = figure.Colour{R: 244, G: 245, B: 247, A: 255}
	shore = figure.Colour{R: 150, G: 158, B: 168, A: 255}
)

// coastal is how far off the outline a node can be, and still count as on it.
const coastal = 6

// onMap gives each node the land that is nearest to it, or a dot.
func (n Nodes) onMap(limit int, cells bool) *Layout {
	l := &Layout{Note: "Each dot is a node, at its longitude and latitude."}
	if cells {
		l.Note = "Each cell is the area nearest to one node."
	}
	nodes := l.sample(len(n.Names), n.placed("lon", "lat"), limit)
	sites := make([]point, len(nodes))
	for i, v := range nodes {
		sites[i] = point{X: math.Remainder(n.Positions["lon"][v], 360), Y: n.Positions["lat"][v]}
	}
	outline, credit := n.Outline, ""
	if outline == nil && inUnitedStates(sites) {
		outline, credit = unitedStates(), " "+usa.CreditFor(n.Names)
	}
	rings, sites := l.project(outline, sites)
	l.under.Add(figure.Shape{Rings: rings, Fill: land, Stroke: shore, Thickness: 1.2})
	separate(sites, 0.2)
	coast := simplified(rings, 3) // quicker to measure from

	var inland, offshore []int
	for i, site := range sites {
		if distanceTo(coast, site) <= coastal {
			inland = append(inland, i)
		} else {
			offshore = append(offshore, i)
		}
	}
	radius := radiusFor(4*len(nodes), l.area())
	if cells {
		landless := l.addCells(pick.At(nodes, inland), pick.At(sites, inland), rings)
		offshore = append(offshore, pick.At(inland, landless)...)
	} else {
		for _, i := range inland {
			l.dot(nodes[i], sites[i], radius)
		}
	}
	l.addOffshore(n.Names, pick.At(nodes, offshore), pick.At(sites, offshore), coast, radius)
	if !cells {
		l.link(n.Links)
	}
	l.Note += credit
	return l
}

// inUnitedStates holds where most sites lie in the contiguous states, and span a good part of them.
func inUnitedStates(sites []point) bool {
	sample := pick.Spread(sites, 300)
	within := slices.DeleteFunc(slices.Clone(sample), func(p point) bool { return distanceTo(unitedStates(), p) > 0.3 })
	b := figure.Bounds(within)
	return 10*len(within) >= 7*len(sample) && max(b.W, b.H) > 10
}

// project frames the outline, or without one a box about the sites, and returns both in the figure.
func (l *Layout) project(outline Outline, sites []point) (rings [][]point, placed []point) {
	extent := [][]point(outline)
	if outline == nil {
		extent = [][]point{sites}
	}
	projection := projectionFor(extent)
	rings, placed = figure.Moved(outline, projection), figure.Moved([][]point{sites}, projection)[0]
	if outline == nil {
		b := figure.Bounds(placed)
		margin := max(b.W, b.H, 1e-6) / 16
		rings = [][]point{corners(figure.Box{X: b.X - margin, Y: b.Y - margin, W: b.W + 2*margin, H: b.H + 2*margin})}
	}
	move := l.frame(figure.Bounds(rings...))
	rings = figure.Moved(rings, move)
	const mostPoints = 6000
	for tolerance := 0.5; tolerance == 0.5 || len(slices.Concat(rings...)) > mostPoints; tolerance *= 1.5 {
		rings = simplified(rings, tolerance)
	}
	return rings, figure.Moved([][]point{placed}, move)[0]
}

// projectionFor returns Albers's equal-area projection fitted to a region, or for much of
// the world plain longitude and latitude. North is up.
func projectionFor(region [][]point) func(point) point {
	const degree = math.Pi / 180
	b := figure.Bounds(region...)
	// A region that straddles the date line is narrower when counted from 0 to 360.
	if east := figure.Bounds(figure.Moved(region, func(p point) point { return point{X: math.Mod(p.X+360, 360), Y: p.Y} })...); east.W < min(b.W-1, 180) {
		b = east
	}
	if b.W > 180 {
		return func(p point) point {
			return point{X: b.Centre().X + math.Remainder(p.X-b.Centre().X, 360.001), Y: -p.Y}
		}
	}
	south, north := (b.Y+b.H/6)*degree, (b.Bottom()-b.H/6)*degree
	cone := (math.Sin(south) + math.Sin(north)) / 2
	cone = math.Copysign(max(math.Abs(cone), 1e-3), cone) // at the equator the cone would be a cylinder
	c := math.Cos(south)*math.Cos(south) + 2*cone*math.Sin(south)
	return func(p point) point {
		radius := math.Sqrt(max(c-2*cone*math.Sin(p.Y*degree), 0)) / cone
		sin, cos := math.Sincos(cone * math.Remainder(p.X-b.Centre().X, 360) * degree)
		return point{X: radius * sin, Y: radius * cos}
	}
}

// addCells gives each node the land nearest to it, and returns the indices of those that get none.
func (l *Layout) addCells(nodes []int, sites []point, rings [][]point) (landless []int) {
	for i, v := range nodes {
		cell := intersection(rings, voronoi(sites, i, figure.Box{W: l.under.Width, H: l.under.Height}))
		if cell == nil {
			landless = append(landless, i)
			continue
		}
		l.marks = append(l.marks, mark{v, figure.Shape{Rings: cell, Centre: middle(cell), Stroke: figure.White.Faded(0.6), Thickness: 0.5}})
	}
	return landless
}

// addOffshore draws dots for nodes off the outline. Those beyond the frame lie at its edge, and are named.
func (l *Layout) addOffshore(names []string, nodes []int, sites []point, rings [][]point, radius float64) {
	const mostNamed = 6
	area, size := l.area(), max(radius, radiusFor(20*len(nodes), l.area()))
	var beyond []int
	for i, p := range sites {
		if !encloses([][]point{corners(figure.Box{W: l.under.Width, H: l.under.Height})}, p) {
			sites[i], beyond = shoreless(area, rings, p), append(beyond, i)
		}
	}
	separate(sites, 1.5*size)
	for i, v := range nodes {
		l.dot(v, sites[i], size)
	}
	if beyond != nil {
		l.Note += " Nodes beyond the map are dots at its edge."
	}
	for _, i := range beyond {
		t := figure.Text{At: sites[i].Plus(size+3, 0), Text: figure.Fit(names[nodes[i]], figure.SmallSize, 110), Size: figure.SmallSize, Halo: true}
		if sites[i].X > area.Centre().X {
			t.At, t.Anchor = sites[i].Plus(-size-3, 0), figure.End
		}
		if len(beyond) <= mostNamed {
			l.over.Write(t)
		}
	}
}

// shoreless returns the place on a frame's edge that is nearest to a point beyond it and clear of the land.
func shoreless(frame figure.Box, rings [][]point, beyond point) point {
	const clearance, placesASide = 40, 40
	var places []point
	for i, corner := range corners(frame) {
		for step := range placesASide {
			places = append(places, figure.Between(corner, corners(frame)[(i+1)%4], float64(step)/placesASide))
		}
	}
	slices.SortStableFunc(places, func(a, b point) int { return cmp.Compare(a.Distance(beyond), b.Distance(beyond)) })
	return places[max(slices.IndexFunc(places[:placesASide], func(p point) bool { return distanceTo(rings, p) > clearance }), 0)]
}
