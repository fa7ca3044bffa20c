package robust

import (
	"context"
	"math"
	"slices"

	"example.org/holdfast/detect"
	"example.org/holdfast/graph"
	"example.org/holdfast/internal/parallel"
	"example.org/holdfast/internal/seed"
	"example.org/holdfast/partition"
)

const (
	// A crossing is settled when leastAttempts, and one more for every two runs, fail there.
	leastAttempts = 3
	// patience, times as many, bounds the attempts between two numbers of communities. In a
	// large network without structure, nearly every attempt gains a little.
	patience = 3
)

// A crossing is where two neighbouring lines of an envelope meet.
type crossing struct {
	coarse, fine *line
	resolution   float64
}

func (c crossing) counts() [2]int { return [2]int{c.coarse.Count(), c.fine.Count()} }

// A goal is the resolutions at which a count of communities first reaches some numbers.
type goal struct {
	count  func(partition.Partition) int
	wanted []int // rising
	// overshoot is how far the count of a partition not yet found at a crossing may exceed
	// that of its finer line: the count does not always rise with the resolution.
	overshoot int
}

// criticalGoal is the critical resolutions of some numbers of communities.
func criticalGoal(wanted []int) goal { return goal{partition.Partition.Count, wanted, 2} }

// mark marks each crossing that could hide a wanted number, or that ends the range over which one holds.
func (g goal) mark(lines []*line, matters []bool) {
	reached, holding := 0, 0 // how many are reached, and the count that last reached one
	for i := range matters {
		count := g.count(lines[i].Partition)
		if now, _ := slices.BinarySearch(g.wanted, count+1); now > reached {
			reached, holding = now, count
		} else if count != holding {
			holding = 0
		}
		if holding > 0 || reached < len(g.wanted) && g.wanted[reached] <= g.count(lines[i+1].Partition)+g.overshoot {
			matters[i] = true
		}
	}
}

// A search raises an envelope at its crossings. The best modularity is convex in the
// resolution, so if no partition is higher at a crossing, none is between the two lines.
type search struct {
	*envelope
	options  detect.Options
	goals    []goal
	tried    map[crossing]int
	spent    map[[2]int]int // attempts, by the crossing's numbers of communities
	attempts int
}

// searchProfile returns g's profile, searched wherever that matters to a goal. It starts from any known partitions.
func searchProfile(ctx context.Context, pool *parallel.Pool, g *graph.Graph, o detect.Options, goals []goal, known ...partition.Partition) (Profile, error) {
	s := &search{envelope: newEnvelope(g), options: o, goals: goals, tried: map[crossing]int{}, spent: map[[2]int]int{}}
	for _, p := range known {
		s.add(s.measure(p))
	}
	for attempts := s.plan(); attempts != nil; attempts = s.plan() {
		if err := s.run(ctx, pool, attempts); err != nil {
			return nil, err
		}
	}
	return s.profile(), nil
}

func (s *search) crossingAfter(i int) crossing {
	return crossing{s.lines[i], s.lines[i+1], s.crossing(s.lines[i], s.lines[i+1])}
}

// plan returns the next attempt at every crossing that matters and is not settled. Most
// crossings vanish after an attempt or two, so only those that last get them all.
func (s *search) plan() (attempts []attempt) {
	lines := slices.Clone(s.lines) // the envelope changes while the attempts run
	matters := make([]bool, len(lines)-1)
	for _, g := range s.goals {
		g.mark(lines, matters)
	}
	limit := leastAttempts + (s.options.Runs-1)/2
	for i := range matters {
		if c := s.crossingAfter(i); matters[i] && s.tried[c] < limit && s.spent[c.counts()] < patience*limit {
			attempts = append(attempts, attempt{c, starts[s.tried[c]%len(starts)], lines[i+2:]})
			s.tried[c]++
			s.spent[c.counts()]++
		}
	}
	return attempts
}

func (s *search) run(ctx context.Context, pool *parallel.Pool, attempts []attempt) error {
	streams, first := subject(s.graph, "profile"), s.attempts
	s.attempts += len(attempts)
	return parallel.Ordered(ctx, pool, len(attempts), func(i int) (*line, error) {
		found, err := attempts[i].run(ctx, s.graph, s.options, seed.Stream(s.options.Seed, streams, first+i))
		if err != nil {
			return nil, err
		}
		return s.measure(found), nil
	}, func(_ int, found *line) error {
		s.add(found)
		return nil
	})
}

func (s *search) profile() (p Profile) {
	weight, _ := s.graph.TotalWeight()
	from, settled := 0.0, true
	for i, l := range s.lines {
		outer := math.Ldexp(l.cut, s.exponent)
		segment := Segment{
			Partition: l.Partition, Communities: l.Count(), From: from, To: math.Inf(1), Searched: settled,
			LinksIn: max(weight-outer/2, 0), LinksOut: outer,
			inside: 1 - l.cut/s.total, expected: l.squares / (s.total * s.total),
		}
		if i+1 < len(s.lines) {
			c := s.crossingAfter(i)
			segment.To, from, settled = c.resolution, c.resolution, s.spent[c.counts()] > 0
		}
		p = append(p, segment)
	}
	return p
}
