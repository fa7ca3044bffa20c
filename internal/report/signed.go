package report

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"

	"example.org/holdfast/inclusivity"
	"example.org/holdfast/internal/figure"
	"example.org/holdfast/internal/layout"
	"example.org/holdfast/internal/pick"
	"example.org/holdfast/internal/result"
	"example.org/holdfast/internal/words"
	"example.org/holdfast/partition"
)

// What the page can spend on references to switch between.
const (
	maxSignedMaps = 24          // of each reference
	referenceWork = 300_000_000 // scores added up
	referenceRoom = 1_500_000   // values, of a byte each
)

// switchable returns the divisions that the page can take as the reference.
func (s *study) switchable() []*division {
	maps := 0
	for _, p := range s.networks {
		maps += 1 + min(p.Count(), maxSignedMaps)
	}
	room := referenceRoom * len(s.networks) / (maps * max(len(s.maps.Nodes()), 1))
	list := slices.Concat(s.outside, pick.Spread(s.networks, max(min(referenceWork/(maps*len(s.nodes)), room), 1)))
	if len(s.networks) == 1 {
		list = slices.Clone(s.outside)
	}
	if !slices.Contains(list, s.reference) {
		list = append(list, s.reference)
		slices.SortStableFunc(list, func(a, b *division) int { return a.network - b.network })
	}
	return list
}

// signedMaps are those of some of a division's communities.
type signedMaps struct {
	communities []int
	values      [][]float64
	scale       figure.Scale
	chosen      int // the index of the one that --community-of names, or -1
}

// signedMaps returns those of each division's largest communities.
func (s *study) signedMaps(divisions []*division) (map[*division]*signedMaps, error) {
	chosen, err := s.chosenCommunity()
	if err != nil {
		return nil, err
	}
	all := map[*division]*signedMaps{}
	for _, p := range divisions {
		m := &signedMaps{communities: pick.Indices(min(p.Count(), maxSignedMaps)), chosen: -1}
		if p == s.reference && chosen != partition.Absent {
			if m.chosen = min(chosen, len(m.communities)); m.chosen == len(m.communities) {
				m.communities = append(m.communities, chosen)
			}
		}
		all[p] = m
	}
	return all, s.pool.For(s.ctx, len(divisions), func(i int) error {
		p, m := divisions[i], all[divisions[i]]
		var view *inclusivity.View
		var err error
		if p.network < 0 {
			view, err = inclusivity.FromOutside(s.partitions, p.Partition, s.absent())
		} else {
			view, err = inclusivity.From(s.partitions, p.network, s.absent())
		}
		if err == nil {
			m.values, err = view.Signed(s.ctx, m.communities...)
			m.scale = centredScale(slices.Concat(m.values, [][]float64{{1}})...)
		}
		return err
	})
}

// centredScale reaches as far on each side of zero as some values do on either.
func centredScale(values ...[]float64) figure.Scale {
	span := figure.Spanning("", values...)
	return figure.Diverging(max(-span.Low, span.High))
}

// chosenNode returns the name that --community-of gives, now or else when the result was made.
func (s *study) chosenNode() string {
	return cmp.Or(s.options.CommunityOf, when(s.options.Reference == "", s.word("community_of")))
}

func (s *study) chosenCommunity() (int, error) {
	name := s.chosenNode()
	switch v := slices.Index(s.nodes, name); {
	case v >= 0 && s.reference.Label(v) != partition.Absent:
		return s.reference.Label(v), nil
	case s.options.CommunityOf == "":
		return partition.Absent, nil
	case v < 0:
		return 0, fmt.Errorf("--community-of: there is no node %s; give one as nodes.csv spells it, such as %s", words.Quote(name), words.Quote(s.nodes[0]))
	}
	return 0, fmt.Errorf("--community-of: %s is absent from %s, so it has no community there; choose another node or --reference", words.Quote(name), s.reference.title())
}

const (
	signedLegend  = "signed scaled inclusivity, summed over networks"
	signedReading = "Red nodes are members that stay with the community. Blue ones are outsiders that other networks put with it."
)

func (s *study) referenceLegend(p *division) string {
	return "mean " + s.measureOf(p) + " against the " + when(p.network >= 0, "other ") + "networks"
}

// fileReference writes the figures of what the page's explorer shows at first.
func (s *study) fileReference(signed *signedMaps) error {
	p := s.reference
	s.file("reference_communities", "The communities of "+p.title()+".", func() *figure.Figure { return s.communities(s.maps.Layout, p) })
	if s.maps.HasRegions() {
		s.file("reference_nodes", "The same, with each node as a dot.", func() *figure.Figure { return s.communities(layout.Points(s.maps.places, maxMarks), p) })
	}
	s.file("reference", "The reference map of "+p.title()+".", func() *figure.Figure {
		return s.maps.scores(capitalised(s.measureOf(p))+" with "+p.title()+" as the reference", s.referenceLegend(p), unitScale, p.scores)
	})
	names := make([]string, len(signed.communities))
	for i, c := range signed.communities {
		_, names[i] = s.describe(p, c)
	}
	shown := s.maps.panelCount(len(names))
	for shown > 1 && p.Sizes()[signed.communities[shown-1]] == 1 {
		shown--
	}
	s.file("signed_maps", "The signed maps of its largest communities.", func() *figure.Figure {
		return figure.Titled("Signed maps of the communities of "+p.title(),
			s.maps.panels(names[:shown], func(i, v int) figure.Colour { return signed.scale.At(signed.values[i][v]) }),
			bar(signed.scale, signedLegend, signed.values...), figure.Note(signedReading+" "+s.maps.Note))
	})
	one := max(signed.chosen, 0)
	subject := cmp.Or(when(p.systems != nil, "system "), "community ") + names[one]
	if signed.chosen >= 0 && p.systems == nil {
		subject = fmt.Sprintf("the community of %s (number %d)", cut(s.chosenNode(), 40), signed.communities[one]+1)
	}
	s.file("signed", "The signed map of "+subject+".", func() *figure.Figure {
		return s.maps.scores(fmt.Sprintf("Signed map of %s, in %s", subject, p.title()), signedLegend, signed.scale, signed.values[one], signedReading)
	})
	return s.fileSignedValues(signed, append(pick.Indices(shown), one))
}

// fileSignedValues writes the numbers in those figures, which no table of the result need have.
func (s *study) fileSignedValues(signed *signedMaps, maps []int) error {
	slices.Sort(maps)
	maps = slices.Compact(maps)
	t := result.Table{Columns: []string{"node"}, Count: len(s.nodes), Rows: func(v int, w *result.Row) {
		w.Text(s.nodes[v])
		for _, i := range maps {
			w.Number(signed.values[i][v])
		}
		w.End()
	}}
	for _, i := range maps {
		tag, _ := s.describe(s.reference, signed.communities[i])
		t.Columns = append(t.Columns, tag)
	}
	var text bytes.Buffer
	err := t.Write(s.ctx, s.pool, &text)
	s.extras = append(s.extras, File{result.FiguresFolder + "signed_maps.csv", text.Bytes()})
	return err
}
