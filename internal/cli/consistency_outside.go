package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"example.org/holdfast/inclusivity"
	"example.org/holdfast/internal/format"
	"example.org/holdfast/internal/input"
	"example.org/holdfast/internal/piecewise"
	"example.org/holdfast/internal/result"
	"example.org/holdfast/internal/words"
	"example.org/holdfast/track"
)

// A reference is a network's position, or one of these.
const (
	mostTypical  = -1
	theConsensus = -2
	theTemplate  = -3
)

// findReference returns the reference that --reference names. A network named consensus comes before the consensus partition.
func (o *consistencyOptions) findReference(j *job, networks []string) (int, error) {
	reference, isConsensus := slices.Index(networks, format.CleanName(o.reference)), o.reference == "consensus"
	switch {
	case o.reference == "":
		return mostTypical, nil
	case reference < 0 && isConsensus:
		return theConsensus, nil
	case reference < 0:
		return 0, fmt.Errorf("--reference: there is no network %s; choose one of %s, or consensus", words.Quote(o.reference), words.Quotes(networks, 20))
	case isConsensus:
		j.notify([]input.Notice{{Text: `--reference is the network named "consensus"; rename it to refer to the consensus partition`}})
	}
	return reference, nil
}

func (j *job) findConsensus(s *piecewise.Study, o inclusivity.Options) (*result.Consensus, error) {
	c := &result.Consensus{}
	return c, j.step("consensus", 1, func(advance func(int)) (err error) {
		defer advance(1)
		if c.Agreement, err = track.Consensus(j.ctx, s.Partitions, j.threads); err != nil {
			return err
		}
		view, err := inclusivity.FromOutside(s.Partitions, c.Partition, o.Absent)
		if err != nil {
			return err
		}
		o.Threads = j.threads
		c.Scores, err = view.Score(j.ctx, o)
		return err
	})
}

func (o *consistencyOptions) scoreTemplate(j *job, s *piecewise.Study, template *input.Template) (*result.Template, error) {
	p, systems, notices, err := template.Among(s.Nodes)
	if err != nil {
		return nil, err
	}
	j.notify(notices)
	view, err := inclusivity.FromOutside(s.Partitions, p, o.scoring.Absent)
	if errors.Is(err, inclusivity.ErrNoCommonNode) {
		return nil, fmt.Errorf("%s: no node with a system has a community in any network; check that the template is for these networks", o.template)
	} else if err != nil {
		return nil, err
	}
	scores, err := view.ScoreEach(j.ctx, j.threads)
	return &result.Template{Partition: p, Systems: systems, Scores: scores}, err
}

type signedMap struct {
	node, reference int
	values          []float64
}

func (o *consistencyOptions) signedMap(j *job, f *findings) (*signedMap, error) {
	m := &signedMap{node: slices.Index(f.Nodes, format.CleanName(o.communityOf)), reference: f.reference}
	if m.node < 0 {
		return nil, fmt.Errorf("--community-of: there is no node %s; give one as the inputs spell it, such as %s", words.Quote(o.communityOf), words.Quote(f.Nodes[0]))
	}
	if m.reference == mostTypical {
		m.reference = theTemplate
	}
	p := f.partitionOf(m.reference)
	var view *inclusivity.View
	var err error
	if m.reference < 0 {
		view, err = inclusivity.FromOutside(f.Partitions, p, o.scoring.Absent)
	} else {
		view, err = inclusivity.From(f.Partitions, m.reference, o.scoring.Absent)
	}
	if err != nil {
		return nil, explainScoring(err, f.Study)
	}
	maps, err := view.Signed(j.ctx, p.Label(m.node))
	if errors.Is(err, inclusivity.ErrNotInReference) {
		return nil, fmt.Errorf("--community-of: %s is absent from %s, so it has no community there; choose another node or --reference",
			words.Quote(o.communityOf), words.Quote(cmp.Or(o.reference, o.template)))
	} else if err != nil {
		return nil, err
	}
	m.values = maps[0]
	return m, nil
}
