package report

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"example.org/holdfast/inclusivity"
	"example.org/holdfast/internal/figure"
	"example.org/holdfast/internal/pick"
	"example.org/holdfast/internal/result"
	"example.org/holdfast/internal/words"
	"example.org/holdfast/partition"
	"example.org/holdfast/track"
)

// A study is a result of consistency, read back.
type study struct {
	*draft
	nodes       []string
	scores      *result.Frame // nodes.csv
	consistency []float64
	networks    []*division
	partitions  []partition.Partition // the networks'
	// outside are the consensus and the template, where the result has them.
	outside []*division
	// reference is what the figures of one division show, and anchor gives the others their colours.
	reference, anchor *division
	maps              *nodeMaps
	presence          []int       // how many networks have each node
	timeline          []*division // the networks in order of time, if they are ordered
	lineages          []int       // that have a colour, in its order
}

// A division is a partition as the report shows it.
type division struct {
	partition.Partition
	name    string
	network int // its index, or -1
	// colours are each community's index in figure.Categories, which is beyond them for one that has none.
	colours []int
	scores  []float64 // its reference map, if that has been read
	systems []string  // the communities' names, if they have any
}

const (
	consensusName = "consensus"
	templateName  = "template"
	scaledName    = "scaled inclusivity"
)

func (p *division) title() string {
	if p.network < 0 {
		return "the " + p.name
	}
	return "network " + brief(p.name)
}

func (p *division) colour(v int) figure.Colour {
	if c := p.Label(v); c != partition.Absent {
		return figure.Category(p.colours[c])
	}
	return figure.Missing
}

func (d *draft) readStudy() (*study, error) {
	s := &study{draft: d, scores: d.Frame("nodes.csv")}
	var names []string
	s.nodes, names, s.partitions = d.Partitions("partitions.csv")
	s.consistency = s.scores.Numbers("consistency")
	d.sameNames("nodes.csv", s.scores.Texts("node"), s.nodes)
	for i, name := range names {
		s.networks = append(s.networks, &division{Partition: s.partitions[i], name: name, network: i})
	}
	s.readOutside()
	s.presence = s.scores.Ints("networks")
	if err := d.Err(); err != nil {
		return nil, err
	}
	if err := s.chooseReference(); err != nil {
		return nil, err
	}
	if err := s.matchColours(); err != nil {
		return nil, err
	}
	places := d.locate(s.nodes, d.optional(result.PositionsName), nil)
	places.Groups, places.Rank = s.anchor.Partition, s.consistency
	places.GroupsAre, places.GroupName = "community of "+s.anchor.title(), func(c int) string {
		_, name := s.describe(s.anchor, c)
		return name
	}
	s.maps = newMaps(places, min(maxMarks, s.nodesThatFit()))
	return s, d.Err()
}

func (s *study) readOutside() {
	if f := s.optional("consensus.csv"); f != nil {
		index := indexOf(s.nodes)
		p := &division{name: consensusName, network: -1, scores: byNode(index, f.Texts("node"), f.Numbers("score"))}
		p.Partition = result.PartitionOf(byNode(index, f.Texts("node"), f.Numbers("community")))
		s.outside = append(s.outside, p)
	}
	if f := s.optional("template_systems.csv"); f != nil {
		s.sameNames(f.Name(), f.Texts("node"), s.nodes)
		systems := f.Texts("system")
		index, labels := indexOf(systems), make([]int, len(systems))
		index[""] = partition.Absent
		for v, system := range systems {
			labels[v] = index[system]
		}
		p := &division{Partition: partition.New(labels), name: templateName, network: -1}
		for _, members := range p.Members() {
			p.systems = append(p.systems, systems[members[0]])
		}
		each := s.Wide("template_nodes.csv", nil)
		s.sameNames("template_nodes.csv", each.Nodes, s.nodes)
		p.scores = each.RowMeans()
		s.outside = append(s.outside, p)
	}
}

func (s *study) divisions() []*division { return slices.Concat(s.networks, s.outside) }

// findDivision returns the first with a name, or nil.
func findDivision(among []*division, name string) *division {
	if at := slices.IndexFunc(among, func(p *division) bool { return p.name == name }); at >= 0 {
		return among[at]
	}
	return nil
}

func (s *study) chooseReference() error {
	s.reference = findDivision(s.divisions(), cmp.Or(s.options.Reference, s.word("reference")))
	if s.options.Reference == "" && s.word("community_of_kind") == templateName { // as signed.csv has it
		s.reference = findDivision(s.outside, templateName)
	}
	if s.reference == nil && s.options.Reference != "" {
		names := namesOf(slices.Concat(s.outside, s.networks))
		return fmt.Errorf("--reference: there is no network %s; choose one of %s", words.Quote(s.options.Reference), words.Quotes(names, 20))
	}
	s.reference = cmp.Or(s.reference, s.networks[0])
	if s.anchor = s.reference; len(s.outside) > 0 {
		s.anchor = s.outside[0]
	}
	return nil
}

// matchColours gives communities that match the anchor's their colours. If the networks are ordered, a colour is a lineage instead.
func (s *study) matchColours() error {
	if s.Has("lineages.csv") {
		s.colourByLineage()
		for i := 0; i < len(s.outside) && s.Err() == nil; i++ {
			s.matchLineages(s.outside[i])
		}
		return s.Err()
	}
	s.anchor.colours = ownColours(s.anchor.Partition)
	rest := slices.DeleteFunc(s.divisions(), func(p *division) bool { return p == s.anchor })
	return s.pool.For(s.ctx, len(rest), func(i int) error { return s.matchAnchor(rest[i]) })
}

// noColour stands for a community that is drawn in grey.
var noColour = len(figure.Categories)

func ownColours(p partition.Partition) []int {
	colours := pick.Indices(p.Count())
	for c, size := range p.Sizes() {
		if size == 1 && p.Count() > 8 || c > noColour {
			colours[c] = noColour
		}
	}
	return colours
}

// matchAnchor gives each community the colour of its match in the anchor, or else one that the anchor does not use.
func (s *study) matchAnchor(p *division) error {
	anchor := s.anchor
	history, err := track.Follow(s.ctx, []partition.Partition{anchor.Partition, p.Partition}, track.FollowOptions{Threads: 1})
	spare := slices.DeleteFunc(pick.Indices(noColour), func(colour int) bool { return slices.Contains(anchor.colours, colour) })
	p.colours = ownColours(p.Partition)
	for c := range p.colours {
		switch {
		case err == nil && int(history.Lineages[1][c]) < anchor.Count():
			p.colours[c] = anchor.colours[history.Lineages[1][c]]
		case len(spare) > 0 && p.Sizes()[c] > 1:
			p.colours[c], spare = spare[0], spare[1:]
		default:
			p.colours[c] = noColour
		}
	}
	return s.ctx.Err() // with no node in common, nothing matches
}

// readMaps reads the reference maps of some divisions.
func (s *study) readMaps(wanted []*division) {
	if !s.Has("references.csv") {
		return
	}
	w := s.Wide("references.csv", func(i int) bool { return i < len(s.networks) && slices.Contains(wanted, s.networks[i]) })
	s.sameNames("references.csv", w.Nodes, s.nodes)
	s.sameNames("references.csv", w.Columns, namesOf(s.networks))
	for i := 0; i < len(s.networks) && s.Err() == nil; i++ {
		s.networks[i].scores = w.Values[i]
	}
}

func namesOf(divisions []*division) []string {
	names := make([]string, len(divisions))
	for i, p := range divisions {
		names[i] = p.name
	}
	return names
}

func (s *study) absent() inclusivity.Policy { return inclusivity.Policy(s.Settings["absent"]) }

// measure names what the reference maps average.
func (s *study) measure() string {
	return cmp.Or(map[string]string{"binary-exclusive": "binary exclusivity", "binary-inclusive": "binary inclusivity"}[s.given("measure")], scaledName)
}

// measureOf is for one reference: the template is scored by scaled inclusivity, whatever the rest are.
func (s *study) measureOf(p *division) string {
	return cmp.Or(when(p.systems != nil, scaledName), s.measure())
}

// compareStanding ranks nodes as namesakes: a steady one that is seldom there would mean little to the reader.
func (s *study) compareStanding(a, b int) int {
	return cmp.Or(s.presence[a]-s.presence[b], cmp.Compare(s.consistency[a], s.consistency[b]))
}

// describe names a community by its number and a lasting member, or by its own name.
func (s *study) describe(p *division, c int) (tag, name string) {
	if p.systems != nil {
		return brief(p.systems[c]), brief(p.systems[c])
	}
	members := p.Members()[c]
	namesake := slices.MaxFunc(members, func(a, b int32) int { return s.compareStanding(int(a), int(b)) })
	tag = strconv.Itoa(c + 1)
	if name = cut(s.nodes[namesake], 24); isNumber(name) {
		return tag, fmt.Sprintf("%s (%s)", tag, words.Count(len(members), "node"))
	}
	if len(members) > 1 {
		name += " +" + words.Number(len(members)-1)
	}
	return tag, tag + ": " + name
}

func isNumber(text string) bool {
	_, err := strconv.ParseFloat(text, 64)
	return err == nil
}
