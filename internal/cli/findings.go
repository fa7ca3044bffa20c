package cli

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"example.org/holdfast/inclusivity"
	"example.org/holdfast/internal/pick"
	"example.org/holdfast/internal/piecewise"
	"example.org/holdfast/internal/result"
	"example.org/holdfast/internal/words"
	"example.org/holdfast/partition"
)

// How many are shown at each end of a ranking.
const (
	shownNodes       = 5
	shownCommunities = 3
)

// findings put a study's scores into plain words.
type findings struct {
	*piecewise.Study
	scores    *inclusivity.Result
	measure   inclusivity.Measure
	reference int
	consensus *result.Consensus
	template  *result.Template // or nil
	signed    *signedMap
	history   string // of ordered networks
}

// describe returns the summary, and records its headline figures.
func (f findings) describe(j *job) string {
	ranked, alone, rare := f.sortNodes()
	var asides string
	if len(alone) > 0 {
		asides += fmt.Sprintf("Always alone, so not ranked: %s.\n", words.List(f.names(alone), 5))
	}
	if len(rare) > 0 {
		asides += fmt.Sprintf("In too few networks to rank: %s.\n", words.List(f.names(rare), 5))
	}
	return paragraphs(describeStudy(f.Study)+f.describeMeans(j), f.describeNodes(j, ranked), asides,
		f.describeCommunities(j), f.describeConsensus(j), f.describeTemplate(j), f.describeSigned(j), f.history,
		fmt.Sprintf("Every node's scores are in %s.\n", j.path("nodes.csv")))
}

func (f findings) describeMeans(j *job) string {
	consistency := mean(f.scores.Nodes, func(n inclusivity.Node) float64 { return n.Consistency })
	chance := mean(f.scores.Nodes, func(n inclusivity.Node) float64 { return n.Chance })
	repeatability := result.Mean(f.Repeatability)
	j.figure("mean_consistency", consistency)
	j.figure("mean_chance", chance)
	j.figure("mean_adjusted", mean(f.scores.Nodes, func(n inclusivity.Node) float64 { return n.Adjusted }))
	j.figure("mean_repeatability", repeatability)
	if math.IsNaN(chance) {
		return fmt.Sprintf("Mean consistency is %s by the measure %s, which has no chance level.\n", score(consistency), f.measure)
	}
	text := fmt.Sprintf("Mean consistency is %s, where chance gives %s and no change at all gives 1.\n", score(consistency), score(chance))
	switch {
	case math.IsNaN(repeatability) || min(consistency, repeatability) > 0.9995:
		return text
	case repeatability < consistency:
		return text + fmt.Sprintf("Runs on one network agree at only %s, so the search is less sure of the communities than that suggests.\n", score(repeatability))
	}
	noise := []string{"little", "some", "much"}[int(min(4*(1-repeatability)/(1-consistency), 2))]
	return text + fmt.Sprintf("Runs on one network agree at %s, so noise in the search explains %s of the change.\n", score(repeatability), noise)
}

// sortNodes ranks, steadiest first, the nodes that are in at least half the networks and not always alone.
func (f findings) sortNodes() (ranked, alone, rare []int) {
	accompanied := make([]bool, len(f.Nodes))
	for _, p := range f.Partitions {
		sizes := p.Sizes()
		for v, c := range p.Labels() {
			accompanied[v] = accompanied[v] || c != partition.Absent && sizes[c] > 1
		}
	}
	for v := range f.scores.Nodes {
		switch {
		case !f.isCommon(v):
			rare = append(rare, v)
		case accompanied[v]:
			ranked = append(ranked, v)
		default:
			alone = append(alone, v)
		}
	}
	sortFalling(ranked, func(v int) float64 { return f.scores.Nodes[v].Consistency })
	return ranked, alone, rare
}

func (f findings) isCommon(v int) bool {
	return f.scores.Nodes[v].Networks >= max((len(f.Networks)+1)/2, 2)
}

func (f findings) names(nodes []int) []string {
	names := make([]string, len(nodes))
	for i, v := range nodes {
		names[i] = cell(f.Nodes[v])
	}
	return names
}

func (f findings) describeNodes(j *job, ranked []int) string {
	if len(ranked) == 0 {
		return ""
	}
	best, tied := f.scores.Nodes[ranked[0]].Consistency, 0
	for tied < len(ranked) && f.scores.Nodes[ranked[tied]].Consistency > best-1e-9 {
		tied++
	}
	if named := min(len(ranked)/2, 3); tied < len(ranked) {
		least := slices.Clone(ranked[len(ranked)-min(named, len(ranked)-tied):])
		slices.Reverse(least)
		j.summary.Figures["steadiest"], j.summary.Figures["least_steady"] = pick.At(f.Nodes, ranked[:named]), pick.At(f.Nodes, least)
		j.figure("tied_for_steadiest", float64(tied))
	}
	title := "Nodes, from steadiest to least steady"
	if tied > shownNodes {
		title += fmt.Sprintf(" (%s tie for first)", words.Number(tied))
	}
	return title + ":\n" + ends(ranked, shownNodes, []string{"node", "consistency", "chance", "networks"}, func(v int) []any {
		node := f.scores.Nodes[v]
		return []any{f.Nodes[v], node.Consistency, node.Chance, node.Networks}
	})
}

// chooseReference returns the reference that the summary describes, and what to call it.
func (f findings) chooseReference(j *job) (scores inclusivity.Reference, p partition.Partition, title string) {
	i, why := f.reference, ""
	j.summary.Figures["reference_kind"] = kindOf(i)
	switch i {
	case theConsensus:
		j.summary.Figures["reference"] = "consensus"
		return f.consensus.Scores, f.consensus.Partition, "the consensus"
	case mostTypical:
		order := pick.Indices(len(f.Networks))
		sortFalling(order, func(i int) float64 { return f.scores.References[i].Weight })
		i, why = order[0], ", the most typical"
	}
	j.summary.Figures["reference"] = f.Networks[i].Name
	return f.scores.References[i], f.Partitions[i], "network " + cell(f.Networks[i].Name) + why
}

func (f findings) describeCommunities(j *job) string {
	reference, p, title := f.chooseReference(j)
	members := p.Members()
	var ranked []int
	for c, consistency := range reference.Communities {
		if len(members[c]) > 1 && !math.IsNaN(consistency) {
			ranked = append(ranked, c)
		}
	}
	if len(ranked) == 0 {
		return ""
	}
	sortFalling(ranked, func(c int) float64 { return reference.Communities[c] })
	return fmt.Sprintf("Communities of %s, from steadiest to least steady:\n", title) +
		ends(ranked, shownCommunities, []string{"community", "size", "core", "consistency", "chance", "steadiest members"}, func(c int) []any {
			var nodes []int
			for _, v := range members[c] {
				nodes = append(nodes, int(v))
			}
			sortFalling(nodes, func(v int) float64 {
				if !f.isCommon(v) {
					return reference.Map[v] - 2 // after those that are ranked
				}
				return reference.Map[v]
			})
			var core any = "" // which leaves the column out
			if f.reference == theConsensus {
				core = f.consensus.CoreSize(c)
			}
			return []any{c + 1, len(nodes), core, reference.Communities[c], reference.CommunityChance[c], strings.Join(f.names(nodes[:min(len(nodes), 3)]), "; ")}
		})
}

func (f findings) describeSigned(j *job) string {
	if f.signed == nil {
		return ""
	}
	j.summary.Figures["community_of"], j.summary.Figures["community_of_kind"] = f.Nodes[f.signed.node], kindOf(f.signed.reference)
	var outsiders []int
	for v, value := range f.signed.values {
		if value < 0 {
			outsiders = append(outsiders, v)
		}
	}
	sortFalling(outsiders, func(v int) float64 { return -f.signed.values[v] })
	subject, others := "the community of "+cell(f.Nodes[f.signed.node]), "other networks"
	if f.signed.reference < 0 {
		subject, others = subject+" in the "+kindOf(f.signed.reference), "the networks"
	}
	text := fmt.Sprintf("The signed map of %s is in %s.\n", subject, j.path("signed.csv"))
	if len(outsiders) > 0 {
		text += fmt.Sprintf("The outsiders most often with it in %s: %s.\n", others, words.List(f.names(outsiders[:min(len(outsiders), 3)]), 3))
	}
	return text
}
