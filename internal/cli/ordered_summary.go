package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.org/holdfast/internal/result"
	"example.org/holdfast/internal/words"
	"example.org/holdfast/track"
)

const (
	shownChanges = 3 // of steps, of merges and of splits
	shownParts   = 4
	leastSteps   = 3 // that a node needs to be ranked by mobility
)

// describeHistory says what happened to the communities, and records the headline figures.
func describeHistory(j *job, t result.Timeline) string {
	lasting := 0
	seen := make([]int, t.LineageCount)
	for _, lineages := range t.Lineages {
		for _, lineage := range lineages {
			if seen[lineage]++; seen[lineage] == len(t.Networks) {
				lasting++
			}
		}
	}
	consistency := mean(t.Steps, func(s track.Step) float64 { return s.Consistency })
	chance := mean(t.Steps, func(s track.Step) float64 { return s.Chance })
	j.figure("lineages", float64(t.LineageCount))
	j.figure("mean_step_consistency", consistency)
	j.figure("mean_step_chance", chance)
	share := countOrNone(lasting)
	if lasting == t.LineageCount {
		share = "all"
	}
	text := fmt.Sprintf("From %s to %s the communities make %s, %s of them there throughout.\n",
		cell(t.Networks[0]), cell(t.Networks[len(t.Steps)]), words.Count(t.LineageCount, "lineage"), share)
	if slices.ContainsFunc(t.Steps, func(s track.Step) bool { return s.Nodes > 0 }) {
		text += fmt.Sprintf("Consistency from one network to the next averages %s, where chance gives %s.\n", score(consistency), score(chance))
	}
	return paragraphs(text, describeSteps(j, t), describeEvents(j, t, track.Merge), describeEvents(j, t, track.Split), describeMobility(t),
		fmt.Sprintf("What became of every community is in %s.\n", j.path("events.csv")))
}

func stepName(t result.Timeline, i int) string {
	return cell(t.Networks[i]) + " to " + cell(t.Networks[i+1])
}

// describeSteps passes over steps with few nodes at both ends, whose scores are mostly noise.
func describeSteps(j *job, t result.Timeline) string {
	usual := mean(t.Steps, func(s track.Step) float64 { return float64(s.Nodes) })
	var ranked []int
	for i, s := range t.Steps {
		if s.Nodes > 0 && 4*float64(s.Nodes) >= usual && s.Consistency < 1 {
			ranked = append(ranked, i)
		}
	}
	if ranked == nil {
		return ""
	}
	sortFalling(ranked, func(i int) float64 { return -t.Steps[i].Consistency })
	j.summary.Figures["most_change"] = t.Networks[ranked[0]+1]
	var rows [][]any
	for _, i := range ranked[:min(len(ranked), shownChanges)] {
		s := t.Steps[i]
		rows = append(rows, []any{t.Networks[i], t.Networks[i+1], s.Consistency, s.Chance, s.Nodes, s.Moves})
	}
	return "The structure changed most at:\n" + columns([]string{"from", "to", "consistency", "chance", "nodes", "moves"}, rows)
}

// describeEvents ranks merges or splits by the nodes outside their largest part, so
// that a large community which takes in a pair does not come first.
func describeEvents(j *job, t result.Timeline, kind track.Kind) string {
	type change struct {
		step, size int
		flows      []track.Flow
	}
	var changes []change
	for i, step := range t.Steps {
		for _, event := range step.Events {
			if event.Kind == kind {
				c := change{step: i, flows: event.Flows}
				for _, flow := range event.Flows[1:] {
					c.size += flow.Nodes
				}
				changes = append(changes, c)
			}
		}
	}
	if j.figure(string(kind)+"s", float64(len(changes))); changes == nil {
		return ""
	}
	slices.SortStableFunc(changes, func(a, b change) int { return cmp.Compare(b.size, a.size) })
	text := words.Count(len(changes), string(kind))
	if len(changes) > shownChanges {
		text += ", of which the largest"
	}
	var rows [][]any
	for _, c := range changes[:min(len(changes), shownChanges)] {
		var sizes, examples []string
		for _, flow := range c.flows[:min(len(c.flows), shownParts)] {
			sizes, examples = append(sizes, words.Number(flow.Nodes)), append(examples, t.Examples(c.step, flow)[0])
		}
		if len(c.flows) > shownParts {
			sizes = append(sizes, "...")
		}
		rows = append(rows, []any{t.Networks[c.step], t.Networks[c.step+1], strings.Join(sizes, " + "), strings.Join(examples, "; ")})
	}
	return text + ":\n" + columns([]string{"from", "to", "parts", "a member of each"}, rows)
}

// describeMobility ranks nodes by their number of changes rather than their share,
// which favours those with few steps.
func describeMobility(t result.Timeline) string {
	var ranked []int
	followed, movers := 0, 0
	for v, m := range t.Mobility {
		followed, movers = followed+min(m.Steps, 1), movers+min(m.Changes, 1)
		if m.Changes > 0 && m.Steps >= min(leastSteps, len(t.Steps)) {
			ranked = append(ranked, v)
		}
	}
	text := fmt.Sprintf("Nodes that ever change lineage: %s of %s.", countOrNone(movers), words.Number(followed))
	if followed == 0 {
		return ""
	} else if ranked == nil {
		return text + "\n"
	}
	slices.SortFunc(ranked, func(v, w int) int {
		a, b := t.Mobility[v], t.Mobility[w]
		return cmp.Or(b.Changes-a.Changes, b.Lineages-a.Lineages, a.Steps-b.Steps, v-w)
	})
	var rows [][]any
	for _, v := range ranked[:min(len(ranked), shownNodes)] {
		m := t.Mobility[v]
		rows = append(rows, []any{t.Nodes[v], m.Changes, m.Steps, m.Flexibility(), m.Lineages})
	}
	return text + " The most mobile:\n" + columns([]string{"node", "changes", "steps", "flexibility", "lineages"}, rows)
}

func countOrNone(n int) string {
	if n == 0 {
		return "none"
	}
	return words.Number(n)
}
