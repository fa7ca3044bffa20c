package cli

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"example.org/holdfast/inclusivity"
	"example.org/holdfast/internal/chronology"
	"example.org/holdfast/internal/format"
	"example.org/holdfast/internal/input"
	"example.org/holdfast/internal/pick"
	"example.org/holdfast/internal/piecewise"
	"example.org/holdfast/internal/result"
	"example.org/holdfast/internal/words"
	"example.org/holdfast/track"
)

type orderedOptions struct {
	ordered bool
	order   []string
}

func (o *orderedOptions) addFlags(g flagGroup) {
	g.BoolVar(&o.ordered, "ordered", false, "the networks are years or time windows: follow communities from each to the next")
	g.StringSliceVar(&o.order, "order", nil, "as --ordered, with every network's name in order of time: `A,B,...`")
}

// follow writes the tables of networks that have an order, and says what happened to their communities.
func (j *job) follow(s *piecewise.Study, order []int, absent inclusivity.Policy) (string, error) {
	if order == nil {
		return "", nil
	}
	t := result.Timeline{Nodes: s.Nodes, Networks: pick.At(j.inputs.Names, order), Partitions: pick.At(s.Partitions, order)}
	err := j.step("following", len(t.Networks)-1, func(advance func(int)) (err error) {
		t.History, err = track.Follow(j.ctx, t.Partitions, track.FollowOptions{Absent: absent, Threads: j.threads, OnStep: func() { advance(1) }})
		return err
	})
	if err != nil {
		return "", err
	}
	var gaps []string
	for i, step := range t.Steps {
		if step.Nodes == 0 {
			gaps = append(gaps, stepName(t, i))
		}
	}
	if gaps != nil {
		j.notify([]input.Notice{{Text: fmt.Sprintf("no node is at both ends of %s (%s), so no change can be seen there", words.Count(len(gaps), "step"), words.List(gaps, 3))}})
	}
	return describeHistory(j, t), j.write(t.Tables()...)
}

// arrange returns the indices of the networks in order of time, or nil if they have none.
func (o *orderedOptions) arrange(j *job, names []string) ([]int, error) {
	if o.order != nil {
		return o.statedOrder(names)
	} else if !o.ordered {
		return nil, nil
	}
	order, err := chronology.Order(names)
	list := func(order []int) string { return words.Quotes(pick.At(names, order), 12) }
	if two, ok := errors.AsType[*chronology.AmbiguityError](err); ok {
		return nil, fmt.Errorf("--ordered: the networks could run %s, or else %s; list them in order of time with --order, or name them year first, as in 2024-03-01", list(two.Either), list(two.Or))
	}
	if err != nil {
		j.notify([]input.Notice{{Text: fmt.Sprintf("the networks are followed in alphabetical order (%s); if time runs otherwise, list them with --order", list(order))}})
	} else if !slices.IsSorted(order) {
		j.notify([]input.Notice{{Text: fmt.Sprintf("the networks are followed in the order of time that their names give (%s); --order sets another", list(order))}})
	}
	return order, nil
}

func (o *orderedOptions) statedOrder(names []string) (order []int, err error) {
	unlisted := map[string]int{}
	for i, name := range names {
		unlisted[name] = i
	}
	for _, name := range o.order {
		name = format.CleanName(name)
		i, ok := unlisted[name]
		if !ok && slices.Contains(names, name) {
			return nil, fmt.Errorf("--order lists %s twice; give each network once", words.Quote(name))
		} else if !ok {
			return nil, fmt.Errorf("--order: there is no network %s; the networks are %s", words.Quote(name), words.Quotes(names, 20))
		}
		delete(unlisted, name)
		order = append(order, i)
	}
	if len(unlisted) > 0 {
		return nil, fmt.Errorf("--order leaves out %s; list every network", words.Quotes(pick.At(names, slices.Sorted(maps.Values(unlisted))), 20))
	}
	return order, nil
}
