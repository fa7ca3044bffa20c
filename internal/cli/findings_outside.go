package cli

import (
	"fmt"
	"math"

	"example.org/holdfast/inclusivity"
	"example.org/holdfast/internal/words"
	"example.org/holdfast/partition"
)

// shownSystems is how many are shown at each end of the ranking: enough to show all of a template of seven.
const shownSystems = 4

func (f findings) partitionOf(reference int) partition.Partition {
	switch reference {
	case theConsensus:
		return f.consensus.Partition
	case theTemplate:
		return f.template.Partition
	}
	return f.Partitions[reference]
}

// kindOf tells a reference's kind in summary.json, where a name alone could mislead.
func kindOf(reference int) string {
	switch reference {
	case theConsensus:
		return "consensus"
	case theTemplate:
		return "template"
	}
	return "network"
}

func (f findings) describeConsensus(j *job) string {
	c := f.consensus
	var core, alone, coreless, seenOnce int
	var transient []int
	for q, members := range c.Partition.Members() {
		if core += c.CoreSize(q); len(members) == 1 {
			alone++
			continue
		}
		before := len(transient)
		for _, v := range members {
			if !c.Core[v] && f.isCommon(int(v)) && !math.IsNaN(c.Loyalty[v]) {
				transient = append(transient, int(v))
			}
		}
		if c.CoreSize(q) == 0 && len(transient) > before {
			coreless++
		}
	}
	for v, label := range c.Partition.Labels() {
		if label != partition.Absent && f.scores.Nodes[v].Networks < 2 {
			seenOnce++
		}
	}
	j.figure("consensus_communities", float64(c.Partition.Count()))
	j.figure("core_nodes", float64(core))
	text := "The consensus has " + words.Count(c.Partition.Count(), "community", "communities")
	if alone > 0 {
		text += fmt.Sprintf(" (%s of one node)", words.Number(alone))
	}
	text += fmt.Sprintf(", with %s and %s transient.\n", words.Count(core, "core node"), words.Number(c.Partition.Present()-core))
	if seenOnce > 0 {
		text += fmt.Sprintf("Of those transient, %s in only one network.\n", words.Count(seenOnce, "is", "are"))
	}
	if coreless > 0 {
		text += fmt.Sprintf("%s no core, and may only gather nodes that lie between others.\n", words.Count(coreless, "community has", "communities have"))
	}
	if transient != nil {
		sortFalling(transient, func(v int) float64 { return -c.Loyalty[v] })
		text += fmt.Sprintf("Least loyal to their community: %s.\n", words.List(f.names(transient[:min(len(transient), 3)]), 3))
	}
	return text
}

func (f findings) describeTemplate(j *job) string {
	t := f.template
	if t == nil {
		return ""
	}
	var ranked []int
	si, chance := make([]float64, len(t.Systems)), make([]float64, len(t.Systems))
	var nodes, meanSI, meanChance float64
	for q, size := range t.Partition.Sizes() {
		si[q] = mean(t.Scores, func(r inclusivity.Reference) float64 { return r.Communities[q] })
		chance[q] = mean(t.Scores, func(r inclusivity.Reference) float64 { return r.CommunityChance[q] })
		if weight := float64(size); !math.IsNaN(si[q]) {
			ranked, nodes, meanSI, meanChance = append(ranked, q), nodes+weight, meanSI+weight*si[q], meanChance+weight*chance[q]
		}
	}
	j.figure("template_si", meanSI/nodes)
	j.figure("template_chance", meanChance/nodes)
	sortFalling(ranked, func(q int) float64 { return si[q] })
	return fmt.Sprintf("The networks match the template at %s, where chance gives %s. Its systems, from best to worst matched:\n", score(meanSI/nodes), score(meanChance/nodes)) +
		ends(ranked, shownSystems, []string{"system", "size", "si", "chance"}, func(q int) []any {
			return []any{t.Systems[q], int(t.Partition.Sizes()[q]), si[q], chance[q]}
		})
}
