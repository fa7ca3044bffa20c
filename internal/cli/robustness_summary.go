package cli

import (
	"fmt"
	"math"
	"slices"

	"example.org/holdfast/internal/result"
	"example.org/holdfast/internal/words"
	"example.org/holdfast/robust"
)

const (
	// shownNetworks is how many networks are shown at each end of a long list.
	shownNetworks = 15
	significant   = 0.05
)

// describeRobustness returns the summary, and records its headline figures.
func (j *job) describeRobustness(all []result.Analysis) string {
	efforts := map[string]any{}
	for _, a := range all {
		efforts[a.Name] = struct {
			robust.Effort
			ProfiledNulls int `json:"profiled_nulls"`
		}{a.Effort, a.ProfiledNulls}
	}
	kind, nulls := describeNulls(all)
	j.summary.Figures["effort"], j.summary.Figures["null"] = efforts, kind
	j.figure("networks", float64(len(all)))
	j.figure("mean_modularity", mean(all, func(a result.Analysis) float64 { return a.Modularity }))
	var parts []string
	if len(all) == 1 {
		parts = describeOne(all[0])
		j.figure("p", all[0].Perturbation.P)
		j.figure("alpha_c", all[0].Alpha)
	} else {
		parts = describeMany(all)
	}
	parts = append(parts, nulls, fmt.Sprintf("The resolutions are in %s, and every node's stability is in %s.\n", j.path("critical.csv"), j.path("nodes.csv")))
	return paragraphs(parts...)
}

// describeNulls says how the random networks were made: in a word, and in a sentence
// unless it was the usual way, by swapping links.
func describeNulls(all []result.Analysis) (kind, text string) {
	fromSeries := 0
	for _, a := range all {
		if a.FromSeries {
			fromSeries++
		}
	}
	const how = "built in the same way from series with no\ncommunities, since correlation alone makes clusters."
	switch fromSeries {
	case 0:
		return "degrees", ""
	case len(all):
		return "series", "The random networks were " + how + "\n"
	}
	return "mixed", fmt.Sprintf("For %s, the random ones were %s For the rest, they have the same degrees.\n", words.Count(fromSeries, "network"), how)
}

// randomNetworks names the null networks in a sentence.
func randomNetworks(a result.Analysis) string {
	if a.FromSeries {
		return "networks from random series"
	}
	return "random networks with its degrees"
}

func describeOne(a result.Analysis) []string {
	heading := fmt.Sprintf("Network %s has %s and %s, in %s (modularity %s).\n", cell(a.Name), words.Count(len(a.Nodes), "node"),
		words.Count(a.Links, "link"), words.Count(a.Communities.Count(), "community", "communities"), score(a.Modularity))
	found := splitsOf(a)
	return []string{heading, found.table(), found.describe(a), describePerturbation(a), describeWeakest(a)}
}

func describePerturbation(a result.Analysis) string {
	test := a.Perturbation
	outcome := fmt.Sprintf("(p = %s, against %s).\n", score(test.P), words.Count(a.Effort.Nulls, "null network"))
	switch {
	case test.Rigid():
		return "No link can move unless degrees change, so there is no perturbation test.\n"
	case a.Communities.Count() == 1:
		return "It is one community, so moving links has nothing to break up.\n"
	case a.NullsKeepCommunities:
		return ""
	case math.IsNaN(test.P):
		return fmt.Sprintf("The perturbation test gives no verdict with fewer than %d --nulls.\n", robust.MinNulls)
	case test.P <= significant:
		return "When links are moved, its communities hold better than those of random networks\n" + outcome
	}
	return "When links are moved, its communities hold no better than those of random networks\n" + outcome
}

// weakest returns the least stable nodes, or none if no node ever changes.
func weakest(a result.Analysis, count int) (nodes []int) {
	for v, stability := range a.Perturbation.Stability {
		if stability < 1-1e-9 && !a.Perturbation.Rigid() {
			nodes = append(nodes, v)
		}
	}
	sortFalling(nodes, func(v int) float64 { return -a.Perturbation.Stability[v] })
	return nodes[:min(len(nodes), count)]
}

func describeWeakest(a result.Analysis) string {
	var rows [][]any
	for _, v := range weakest(a, shownNodes) {
		rows = append(rows, []any{a.Names[v], a.Communities.Label(v) + 1, a.Perturbation.Stability[v]})
	}
	if count := a.Communities.Count(); count == 1 || count == len(a.Names) || a.Perturbation.Rigid() {
		return ""
	} else if rows == nil {
		return "No node is weak: none changes community with up to a fifth of the links moved.\n"
	}
	average := result.Mean(a.Perturbation.Stability)
	return fmt.Sprintf("The weakest nodes, where the mean stability is %s and no change at all gives 1:\n", score(average)) +
		columns([]string{"node", "community", "stability"}, rows)
}

func describeMany(all []result.Analysis) []string {
	order := make([]int, len(all))
	var judged, structured, tested, holding int
	for i, a := range all {
		order[i] = i
		if found := splitsOf(a); len(found.with(robust.Untested)) == 0 {
			judged, structured = judged+1, structured+min(len(found.with(robust.Distinct)), 1)
		}
		if !math.IsNaN(a.Perturbation.P) {
			tested++
		}
		if a.Perturbation.P <= significant {
			holding++
		}
	}
	table := ends(order, shownNetworks, []string{"network", "nodes", "communities", "p", "distinct at", "holds longest", "weakest node"}, func(i int) []any {
		a, counts, longest, node := all[i], "none", "", ""
		if found := splitsOf(a); len(found.with(robust.Untested)) > 0 {
			counts = string(robust.Untested)
		} else if distinct := found.distinct(); len(distinct) > 0 {
			best := distinct.steadiest()
			counts, longest = distinct.counts(), fmt.Sprintf("%d, γ %s to %s", best.Found, resolution(best.Gamma), resolution(best.Until))
		}
		for _, v := range weakest(a, 1) {
			node = a.Names[v]
		}
		return []any{a.Name, len(a.Names), a.Communities.Count(), a.Perturbation.P, counts, longest, node}
	})
	random := "random networks with the same degrees"
	if slices.ContainsFunc(all, func(a result.Analysis) bool { return a.FromSeries }) {
		random = "random networks"
	}
	among := func(count, of int) string {
		if of == len(all) {
			return words.Number(count)
		}
		return fmt.Sprintf("%s of the %s that could be tested", words.Number(count), words.Number(of))
	}
	splits := fmt.Sprintf("Splits that are distinct, coming at a lower resolution γ than in\n%s, were found in %s.\n", random, among(structured, judged))
	if judged == 0 {
		splits = "None of their splits could be tested against random networks.\n"
	}
	moves := fmt.Sprintf("In %s, communities hold better than random ones when links are moved (p ≤ %g).\n", among(holding, tested), significant)
	if tested == 0 {
		moves = fmt.Sprintf("The perturbation test gives no verdict for any; it needs %d --nulls, and links that can move.\n", robust.MinNulls)
	}
	return []string{words.Count(len(all), "network") + ". " + splits + moves, table}
}
