package layout

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"example.org/holdfast/graph"
	"example.org/holdfast/internal/figure"
	"example.org/holdfast/internal/format/nifti"
	"example.org/holdfast/internal/testkit"
	"example.org/holdfast/internal/usa"
	"example.org/holdfast/partition"
)

func numbered(count int) (names []string) {
	for v := range count {
		names = append(names, strconv.Itoa(v))
	}
	return names
}

func TestCellsHoldTheLandNearestToThem(t *testing.T) {
	// A horseshoe with a lake.
	land := [][]point{{{X: 0, Y: 0}, {X: 100, Y: 0}, {X: 100, Y: 100}, {X: 70, Y: 100}, {X: 70, Y: 30}, {X: 30, Y: 30}, {X: 30, Y: 100}, {X: 0, Y: 100}},
		{{X: 5, Y: 5}, {X: 5, Y: 25}, {X: 25, Y: 25}, {X: 25, Y: 5}}}
	testkit.Check(t, func(t *rapid.T) {
		grid := rapid.Custom(func(t *rapid.T) point {
			return point{X: 10 * float64(rapid.IntRange(0, 10).Draw(t, "x")), Y: 10 * float64(rapid.IntRange(0, 10).Draw(t, "y"))}
		})
		sites := rapid.SliceOfN(grid, 1, 30).Draw(t, "sites")
		separate(sites, 0.2)
		probe := grid.Draw(t, "probe").Plus(rapid.Float64Range(1, 4).Draw(t, "dx"), math.E)
		nearest := slices.MinFunc(sites, func(a, b point) int { return int(1e9 * (a.Distance(probe) - b.Distance(probe))) }).Distance(probe)
		total, holders := 0.0, 0
		for i, site := range sites {
			cell := intersection(land, voronoi(sites, i, figure.Box{X: -10, Y: -10, W: 120, H: 120}))
			if total += signedArea(cell...); encloses(cell, probe) {
				if holders++; site.Distance(probe) > nearest+1e-6 {
					t.Fatalf("%v is in the cell of %v", probe, site)
				}
			}
		}
		if math.Abs(total-signedArea(land...)) > 0.05 || (holders > 0) != encloses(land, probe) {
			t.Fatalf("the cells cover %g of %g, and %d hold %v", total, signedArea(land...), holders, probe)
		}
	})
}

func TestEveryCityHasItsCell(t *testing.T) {
	cities, _ := usa.Cities()
	cities = append(cities, usa.City{Name: "Hawaii", Longitude: -157.8, Latitude: 21.3})
	n := Nodes{Positions: map[string][]float64{}}
	for _, c := range cities {
		n.Names, n.Positions["lon"], n.Positions["lat"] = append(n.Names, c.Name), append(n.Positions["lon"], c.Longitude), append(n.Positions["lat"], c.Latitude)
	}
	l := New(n, 1000)
	at := func(name string) mark {
		return l.marks[slices.IndexFunc(l.marks, func(m mark) bool { return n.Names[m.node] == name })]
	}
	seattle, miami, hawaii := at("Seattle, WA"), at("Miami, FL"), at("Hawaii")
	if len(l.Nodes()) != len(cities) || seattle.Centre.X > 150 || seattle.Centre.Y > 100 || miami.Centre.X < 500 || miami.Centre.Y < 350 {
		t.Errorf("%d nodes, with Seattle at %v and Miami at %v", len(l.Nodes()), seattle.Centre, miami.Centre)
	}
	if hawaii.Radius == 0 || distanceTo(l.under.Shapes[0].Rings, hawaii.Centre) < 20 || !strings.Contains(l.Note, "GeoNames") {
		t.Errorf("Hawaii is at %v, and the note is %s", hawaii.Centre, l.Note)
	}
}

func TestNorthIsUpAndEastIsRightEverywhere(t *testing.T) {
	for _, corner := range []point{{X: 5, Y: 45}, {X: 140, Y: -35}, {X: 30, Y: -2}, {X: 178, Y: -20}, {X: -70, Y: 80}} {
		region := []point{corner, {X: math.Remainder(corner.X+4, 360), Y: corner.Y}, corner.Plus(0, 4)}
		p := figure.Moved([][]point{region}, projectionFor([][]point{region}))[0]
		if east, north := p[1].X-p[0].X, p[0].Y-p[2].Y; math.Abs(east/north-math.Cos(corner.Y*math.Pi/180)) > 0.02 || north <= 0 {
			t.Errorf("at %v, 4° east is %g and 4° north is %g", corner, east, north)
		}
	}
}

func TestEveryLayoutKeepsItsNodesInTheFrame(t *testing.T) {
	testkit.Check(t, func(t *rapid.T) {
		count := rapid.IntRange(1, 40).Draw(t, "nodes")
		n := Nodes{Names: numbered(count), Positions: map[string][]float64{}, Groups: partition.New(rapid.SliceOfN(rapid.IntRange(-1, 5), count, count).Draw(t, "groups"))}
		value := rapid.OneOf(rapid.Just(0.0), rapid.Map(rapid.IntRange(-80, 80), func(i int) float64 { return float64(i) }))
		for _, axis := range rapid.SampledFrom([][]string{nil, {"x", "y"}, {"x", "y", "z"}, {"lon", "lat"}}).Draw(t, "axes") {
			n.Positions[axis] = rapid.SliceOfN(value, count, count).Draw(t, axis)
		}
		for v := range rapid.IntRange(0, count-1).Draw(t, "links") {
			n.Links = append(n.Links, graph.Link{From: v, To: v + 1})
		}
		l := New(n, 1000)
		if len(l.Nodes()) != count || !(l.under.Height < 600) {
			t.Fatalf("%d of %d nodes are shown, in a height of %g", len(l.Nodes()), count, l.under.Height)
		}
		for _, m := range l.marks {
			if !encloses([][]point{corners(figure.Box{W: l.under.Width, H: l.under.Height})}, m.Centre) {
				t.Fatalf("node %d is at %v", m.node, m.Centre)
			}
		}
	})
}

func TestManyNodesAreSampledAndSaidToBe(t *testing.T) {
	if l := New(Nodes{Names: numbered(5000)}, 100); l.Size() != 100 || !strings.Contains(l.Note, "100 of the 5,000 nodes") {
		t.Errorf("%d shapes: %s", l.Size(), l.Note)
	}
}

// However an image's axes are stored, the left of the brain is on the left and its front at the top.
func TestSlicesFollowTheAffine(t *testing.T) {
	for _, affine := range []nifti.Affine{
		{{2, 0, 0, -9}, {0, 2, 0, -9}, {0, 0, 2, -9}}, {{-2, 0, 0, 9}, {0, 2, 0, -9}, {0, 0, 2, -9}}, {{0, 0, -2, 9}, {-2, 0, 0, 9}, {0, 2, 0, -9}},
	} {
		s := Space{Size: [3]int{10, 10, 10}, Affine: affine, Nodes: make([]int32, 1000)}
		for voxel := range s.Nodes {
			i, j, k := s.Indices(voxel)
			if mm := affine.Apply(float64(i), float64(j), float64(k)); mm[0] > 0 || mm[1] < 0 {
				s.Nodes[voxel] = 1
			}
		}
		l := s.Slices(100)
		leftFront, rest := l.marks[0].Boxes[0], l.marks[1].Boxes[0] // the lowest of each in the first slice
		if math.Abs(leftFront.X-rest.X) > 1e-9 || leftFront.Y >= rest.Y || math.Abs(2*leftFront.W-rest.W) > 1e-9 || l.over.Texts[0].Text != "z = −5 mm" {
			t.Errorf("%v puts the left front at %v and the rest at %v, in %s", affine, leftFront, rest, l.over.Texts[0].Text)
		}
	}
}

func TestOutlinesAreCutAtTheDateLine(t *testing.T) {
	for ring, area := range map[string]float64{
		"[178,0],[-180,0],[-179,0],[-179,2],[-180,2],[178,2],[178,0]":         6,
		"[178,0],[180,0],[-180,0],[-179,0],[-179,2],[-180,2],[178,2],[178,0]": 6,
		"[-180,-80],[-60,-80],[60,-80],[179,-80],[-180,-80]":                  3600, // round the pole
		"[-180,-80],[0,-80],[180,-80],[180,-90],[-180,-90],[-180,-80]":        3600, // the same, on a flat map
		"[-170,0],[170,0],[170,1],[-170,1],[-170,0]":                          340,
	} {
		outline, err := ParseOutline([]byte(`{"type": "Polygon", "coordinates": [[` + ring + `]]}`))
		if b := figure.Bounds(outline...); err != nil || math.Abs(signedArea(outline...)-area) > 1e-6 || b.X < -180 || b.Right() > 180 {
			t.Errorf("%s becomes %v: %v", ring, outline, err)
		}
	}
}

func TestACellsNameStandsOnItsLargestPiece(t *testing.T) {
	pieces := [][]point{corners(figure.Box{X: 90, W: 1, H: 1}), {{X: 0, Y: 0}, {X: 9, Y: 0}, {X: 0, Y: 9}}}
	if got := middle(pieces); got.Distance(point{X: 3, Y: 3}) > 1e-9 {
		t.Errorf("it stands at %v", got)
	}
}

func FuzzOutline(f *testing.F) {
	f.Add(`{"type":"FeatureCollection","features":[{"type":"Feature","geometry":null},{"geometry":{"type":"Polygon","coordinates":[[[0,0],[0,9],[9,9],[9,0]],[[1,1],[1,2],[2,2]]]}}]}`)
	f.Add(`{"type":"GeometryCollection","geometries":[{"type":"MultiPolygon","coordinates":[[[[179,0,5],[-179,0],[-179,2]]],[[]]]}]}`)
	f.Fuzz(func(t *testing.T, text string) {
		outline, err := ParseOutline([]byte(text))
		if err != nil {
			return
		}
		l := New(Nodes{Names: numbered(2), Outline: outline, Positions: map[string][]float64{"lon": {1, 5}, "lat": {1, 4}}}, 10)
		if svg := string(l.Draw(figure.Category, nil).SVG()); len(l.Nodes()) != 2 || strings.Contains(svg, "NaN") {
			t.Fatal(svg)
		}
	})
}
