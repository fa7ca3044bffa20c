package detect

import (
	"slices"

	"example.org/holdfast/internal/memory"
)

// refine is Leiden's refinement, with greedy choices: starting from single nodes,
// each node still on its own joins the best group that it has a link to in its
// community. So every group is connected. It returns the number of groups.
func (o *optimiser[W]) refine(s *stage[W]) int {
	s.group = memory.Resized(s.group, s.nodes())
	singletons(s.group)
	o.tally(s, s.group)
	for batch := range slices.Chunk(s.order, batchSize) {
		o.prefetch(s, batch)
		for i, v := range batch {
			s.fetchAhead(batch, i, s.community)
			if o.sizes[v] != 1 {
				continue
			}
			targets, weights := s.links(v)
			n := groupsWithin(targets, weights, s.community, s.group, s.community[v], o.gathered, o.gatheredWeights)
			if weights != nil {
				weights = o.gatheredWeights
			}
			repel, attract := o.rates(s, v)
			if choice, _ := o.choose(o.gathered[:n], weights, repel, attract); choice != alone {
				s.group[v] = choice
				o.transfer(s, v, v, choice)
			}
		}
	}
	return o.renumber(s.group, s.nodes())
}

// aggregate makes coarse the graph of s's groups, each in its members' community.
func (o *optimiser[W]) aggregate(s *stage[W], groups int, coarse *stage[W]) {
	o.tally(s, s.group)
	coarse.positive = append(coarse.positive[:0], o.totals[:groups]...)
	coarse.negative = nil
	if s.negative != nil {
		coarse.negative = slices.Clone(o.negativeTotals[:groups])
	}
	coarse.offsets, coarse.community = memory.Resized(coarse.offsets, groups+1), memory.Resized(coarse.community, groups)
	for v, group := range s.group {
		coarse.community[group] = s.community[v]
	}
	members, starts := o.sortByGroup(s, groups)
	o.makeRoom(coarse, o.expectedEntries(s, members, starts[:groups+1]))
	if s.released() {
		o.linkAcross(coarse)
	} else {
		o.link(s, members, starts, coarse)
	}
	o.renumber(coarse.community, s.nodes())
}

// link gives coarse the links between s's groups, in the room that it has if that will do.
func (o *optimiser[W]) link(s *stage[W], members, starts []int32, coarse *stage[W]) {
	targets, weights := coarse.targets, coarse.weights
	entries, sums := 0, o.sums
	all := o.gathered[:coarse.nodes()]
	few := int64(len(all))*int64(len(all)) <= 2*int64(len(s.targets))
	if few {
		singletons(all)
	}
	for group := range all {
		touched, from, to := all, int(starts[group]), int(starts[group+1])
		if few {
			o.sumToAll(s, members, from, to)
		} else {
			touched = o.sumLinks(s, members, from, to)
		}
		if more := len(touched); entries+more > len(targets) {
			targets, weights = slices.Grow(targets[:entries], more)[:entries+more], slices.Grow(weights[:entries], more)[:entries+more]
		}
		for _, other := range touched {
			targets[entries], weights[entries] = other, sums[other]
			entries += oneIf(sums[other] != 0)
			sums[other] = 0
		}
		coarse.offsets[group+1] = int32(entries)
	}
	coarse.targets, coarse.weights = targets[:entries], weights[:entries]
}

// sumLinks sums the links of one group, members[from:to], to each other group, and lists those groups.
func (o *optimiser[W]) sumLinks(s *stage[W], members []int32, from, to int) []int32 {
	touched := 0
	for i := from; i < to; i++ {
		if i%batchSize == 0 {
			o.prefetch(s, members[i:min(i+batchSize, len(members))])
		}
		s.fetchAhead(members, i, s.group)
		others, otherWeights, _, _ := o.gatherOthers(s, members[i], s.group)
		touched = len(o.accumulate(others, otherWeights, touched))
	}
	return o.touched[:touched]
}

// sumToAll is sumLinks for groups so few that it is quicker to look at all than to list those met.
func (o *optimiser[W]) sumToAll(s *stage[W], members []int32, from, to int) {
	for i := from; i < to; i++ {
		s.fetchAhead(members, i, s.group)
		targets, weights := s.links(members[i])
		addByLabel(targets, weights, s.group, o.sums)
	}
	o.sums[s.group[members[from]]] = 0
}

// sampledEntries is the size of level from which its memory is worth the time to estimate it. A test lowers it.
var sampledEntries = 1 << 21

// expectedEntries returns about how large the graph of the groups will be: the most that
// it can be, or, where that is large, what a sample of the groups suggests.
func (o *optimiser[W]) expectedEntries(s *stage[W], members, starts []int32) int {
	const stride = 64
	groups := len(starts) - 1
	most := min(int64(len(s.targets)), int64(groups)*int64(groups))
	if most < int64(sampledEntries) {
		return int(most)
	}
	var before, after int64
	for group := stride / 2; group < groups; group += stride {
		for _, v := range members[starts[group]:starts[group+1]] {
			before += int64(s.offsets[v+1] - s.offsets[v])
		}
		for _, other := range o.sumLinks(s, members, int(starts[group]), int(starts[group+1])) {
			o.sums[other] = 0
			after++
		}
	}
	return int(min(most, int64(len(s.targets))*after/max(before, 1)))
}

// sortByGroup lists the nodes group by group, from the tally of the groups.
func (o *optimiser[W]) sortByGroup(s *stage[W], groups int) (members, starts []int32) {
	members, starts = o.list[:s.nodes()], o.starts[:groups+2]
	starts[0], starts[1] = 0, 0
	for group, size := range o.sizes[:groups] {
		starts[group+2] = starts[group+1] + size
	}
	for v, group := range s.group {
		members[starts[group+1]] = int32(v)
		starts[group+1]++
	}
	return members, starts
}

// splitDisconnected makes each connected piece of a community a group. Moves after
// the refinement can take away the node that held a community together.
func (o *optimiser[W]) splitDisconnected(s *stage[W]) {
	const reached = -1
	o.tally(s, s.community)
	s.group = memory.Resized(s.group, s.nodes())
	community, piece, pieces := s.community, o.starts, int32(0)
	for root, c := range community {
		if c == reached {
			continue
		}
		community[root], piece[0] = reached, int32(root)
		size := 1
		// Most communities are one piece, and are all reached long before all their links are seen.
		for head := 0; head < size && size < int(o.sizes[c]); head++ {
			targets, _ := s.links(piece[head])
			for _, u := range targets {
				label := community[u]
				found := oneIf(label == c)
				community[u], piece[size] = label|-int32(found), u
				size += found
			}
		}
		o.sizes[c] -= int32(size)
		for _, v := range piece[:size] {
			s.group[v] = pieces
		}
		pieces++
	}
}
