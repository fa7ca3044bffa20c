package report

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"example.org/holdfast/internal/figure"
	"example.org/holdfast/internal/pick"
	"example.org/holdfast/internal/words"
)

// What the page can spend on saying who is with whom.
const (
	maxPageNodes = 20_000
	maxNameBytes = 2_500_000
	maxLabelBits = 24_000_000
)

// An explorer is two maps that the reader can repaint, and what the script needs to do so.
type explorer struct {
	Communities, Scores *drawing
	Bars                map[string]*drawing // of the scales, by the name that references give
	Data                *explorerData
	Wide                bool // the maps would be too small side by side
}

// explorerData is what page/explorer.js reads.
type explorerData struct {
	// Nodes start with those on the map, whose shapes have Keys.
	Nodes       []string `json:"nodes"`
	Keys        []int    `json:"keys"`
	Consistency numbers  `json:"consistency"`
	Sampled     bool     `json:"sampled"`

	Divisions  []divisionData  `json:"divisions"`
	References []referenceData `json:"references"`
	Start      int             `json:"start"` // the reference shown at first
	// Columns are those of the alluvial chart, if there is one.
	Columns []alluvialColumn `json:"columns"`

	Categories []string `json:"categories"` // and then the colour of other communities
	Sequential []string `json:"sequential"`
	Diverging  []string `json:"diverging"`
	Missing    string   `json:"missing"`
}

type divisionData struct {
	Name    string `json:"name"`
	Network bool   `json:"network"`
	// Labels are each node's community from 1, or 0, in Bits bits, lowest first.
	Labels  []byte   `json:"labels"`
	Bits    int      `json:"bits"`
	Colours []int    `json:"colours"`           // of its first communities; the rest have none
	Systems []string `json:"systems,omitempty"` // its communities' names, if they have any
}

type referenceData struct {
	Division int    `json:"division"`
	Title    string `json:"title"`
	// Map, and a community's Signed, have each drawn node's step on their scale from 1, or 0.
	Map         []byte          `json:"map"`
	Limit       float64         `json:"limit"` // of the signed maps' scale
	MapBar      string          `json:"mapBar"`
	SignedBar   string          `json:"signedBar"`
	Communities []communityData `json:"communities"`
}

type communityData struct {
	Label  int    `json:"label"`
	Name   string `json:"name"`
	Signed []byte `json:"signed"`
}

// explore adds the explorer, and returns the nodes that the page has.
func (s *study) explore(references []*division, signed map[*division]*signedMaps) []int {
	drawn := s.maps.Nodes()
	nodes := s.pageNodes(drawn)
	data := &explorerData{
		Nodes: pick.At(s.nodes, nodes), Keys: drawn, Consistency: pick.At(s.consistency, nodes), Sampled: len(nodes) < len(s.nodes),
		Categories: css(append(slices.Clone(figure.Categories), figure.Other)), Sequential: css(unitScale.Colours), Diverging: css(figure.Diverging(1).Colours),
		Missing: figure.Missing.String(), Start: slices.Index(references, s.reference),
	}
	data.Nodes = briefs(data.Nodes)
	divisions := s.pageDivisions(slices.Concat(references, s.alluvialNetworks()), len(nodes))
	for _, p := range divisions {
		data.Divisions = append(data.Divisions, pack(p, nodes))
	}
	for _, p := range s.alluvialNetworks() {
		data.Columns = append(data.Columns, alluvialColumn{slices.Index(divisions, p), ownBlocks(p)})
	}
	e := &explorer{Data: data, Wide: s.maps.IsWide(), Bars: map[string]*drawing{}}
	barOf := func(scale figure.Scale, legend string) string {
		name := legend + " " + score(scale.High)
		if e.Bars[name] == nil {
			e.Bars[name] = s.inline("", "", func() *figure.Figure { return scale.Bar(legend, "no score") })
		}
		return name
	}
	for _, p := range references {
		m := signed[p]
		r := referenceData{Division: slices.Index(divisions, p), Title: p.title(), Map: steps(unitScale, p.scores, drawn), Limit: m.scale.High}
		r.MapBar, r.SignedBar = barOf(unitScale, s.referenceLegend(p)), barOf(m.scale, signedLegend)
		for i, c := range m.communities {
			_, name := s.describe(p, c)
			r.Communities = append(r.Communities, communityData{c + 1, name, steps(m.scale, m.values[i], drawn)})
		}
		data.References = append(data.References, r)
	}
	bare := func(label string, colour func(v int) figure.Colour) *drawing {
		return s.inline("", "", func() *figure.Figure {
			return figure.Stack(label, s.maps.Draw(colour, func(int) string { return "" }))
		})
	}
	e.Communities = bare("The reference's communities", s.reference.colour)
	e.Scores = bare("The reference map, or a community's signed map", func(v int) figure.Colour { return unitScale.At(s.reference.scores[v]) })
	s.section("explore", "Explore", "Choose a reference to see its communities, and how far the networks agree with it at each node. Then choose a community for its signed map. "+signedReading)
	s.add(block{Explorer: e})
	s.noteOmissions(references, divisions, len(nodes))
	return nodes
}

func (s *study) noteOmissions(references, divisions []*division, nodes int) {
	networks := func(list []*division) int {
		return len(slices.DeleteFunc(slices.Clone(list), func(p *division) bool { return p.network < 0 }))
	}
	all := words.Count(len(s.networks), "network")
	if nodes < len(s.nodes) {
		s.leaveOut("The table of nodes and the search have %s of the %s: the steadiest, the least steady and an even sample. nodes.csv has all.", words.Number(nodes), words.Count(len(s.nodes), "node"))
	}
	if drawn := len(s.maps.Nodes()); drawn < len(s.nodes) {
		s.leaveOut("The maps show %s of the %s.", words.Number(drawn), words.Count(len(s.nodes), "node"))
	}
	if count := networks(references); count < len(s.networks) && len(s.networks) > 1 {
		s.leaveOut("%s of the %s can be the reference here. holdfast report --reference draws any other.", words.Number(count), all)
	}
	if count := networks(divisions); count < len(s.networks) {
		s.leaveOut("A node's company is listed for %s of the %s; partitions.csv has all.", words.Number(count), all)
	}
	if slices.ContainsFunc(references, func(p *division) bool { return p.Count() > maxSignedMaps }) {
		s.leaveOut("Each reference's %d largest communities have signed maps. holdfast report --community-of draws any other.", maxSignedMaps)
	}
}

// nodesThatFit allows for long names: a node's is in the search and the table, beside its best reference's.
func (s *study) nodesThatFit() int {
	typical := func(names []string) (bytes int) {
		sample := pick.Spread(names, 1000)
		for _, name := range sample {
			bytes += bytesInPage(name)
		}
		return bytes / max(len(sample), 1)
	}
	return min(maxPageNodes, maxNameBytes/(2*typical(s.nodes)+typical(namesOf(s.networks))+1))
}

// pageNodes returns the nodes on the map, and after them as many others as there is room for.
func (s *study) pageNodes(drawn []int) []int {
	const extremes = 500
	others := slices.DeleteFunc(pick.Indices(len(s.nodes)), func(v int) bool {
		_, isDrawn := slices.BinarySearch(drawn, v)
		return isDrawn
	})
	if room := max(s.nodesThatFit()-len(drawn), 2*extremes); len(others) > room {
		others = slices.DeleteFunc(others, func(v int) bool { return math.IsNaN(s.consistency[v]) })
		slices.SortStableFunc(others, func(a, b int) int { return cmp.Compare(s.consistency[a], s.consistency[b]) })
		if last := len(others) - extremes; len(others) > room {
			others = slices.Concat(others[:extremes], others[last:], pick.Spread(others[extremes:last], room-2*extremes))
		}
	}
	return slices.Concat(drawn, others)
}

// pageDivisions returns those that are needed, and as many other networks as there is room for.
func (s *study) pageDivisions(needed []*division, nodes int) []*division {
	width := 1
	for _, p := range s.networks {
		width = max(width, bits.Len(uint(p.Count())))
	}
	room := maxLabelBits / (width * nodes)
	if room < len(s.networks) {
		room = max(room-len(needed), 0)
	}
	wanted := map[*division]bool{}
	for _, p := range slices.Concat(needed, pick.Spread(s.networks, room)) {
		wanted[p] = true
	}
	return slices.DeleteFunc(s.divisions(), func(p *division) bool { return !wanted[p] })
}

func pack(p *division, nodes []int) divisionData {
	d := divisionData{Name: brief(p.name), Network: p.network >= 0, Bits: bits.Len(uint(p.Count())), Colours: p.colours, Systems: briefs(p.systems)}
	for len(d.Colours) > 0 && d.Colours[len(d.Colours)-1] == noColour {
		d.Colours = d.Colours[:len(d.Colours)-1]
	}
	d.Colours = d.Colours[:min(len(d.Colours), 200)]
	var pending uint64
	count := 0
	for _, v := range nodes {
		pending |= uint64(p.Label(v)+1) << count
		for count += d.Bits; count >= 8; count -= 8 {
			d.Labels, pending = append(d.Labels, byte(pending)), pending>>8
		}
	}
	d.Labels = append(d.Labels, byte(pending))
	return d
}

func steps(scale figure.Scale, values []float64, nodes []int) []byte {
	list := make([]byte, len(nodes))
	for i, v := range nodes {
		list[i] = byte(scale.Step(values[v]) + 1)
	}
	return list
}

func css(colours []figure.Colour) (list []string) {
	for _, c := range colours {
		list = append(list, c.String())
	}
	return list
}
