package cli

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"example.org/holdfast/internal/result"
	"example.org/holdfast/internal/words"
)

// Agreement from the first of these counts as close, and from the second as partial.
const (
	closeAgreement   = 0.8
	partialAgreement = 0.5
)

// compare writes the tables of a sweep, and says whether the findings hold across its parts.
func (j *job) compare(sweep *result.Sweep, parts []*result.Saved) (string, error) {
	s := survey{sweep, parts}
	figures := s.headlines()
	j.figure("networks", figures["networks"][0])
	tables := []result.Table{s.headlinesTable(figures)}
	var text, alike string
	if s.describesNetworks() {
		tables = append(tables, s.stack("networks.csv", result.SweepNetworksName))
		alike = s.describeAlike()
	}
	var more []result.Table
	switch j.command {
	case "consistency":
		text, more = s.compareConsistency(j)
	case "robustness":
		text, more = s.compareRobustness(j)
	case "groups":
		text, more = s.compareTests(j)
	case "detect":
		text, more = s.agree(j, nil, "", s.communities(), "On average, the networks' communities")
	case "distance":
		text, more = s.agree(j, []grid{s.across("distance.csv", "distance", "network_a", "network_b")}, "The ranks of the distances", nil, "")
	}
	for _, p := range parts {
		if err := cmp.Or(p.Err(), j.ctx.Err()); err != nil {
			return "", err
		}
	}
	text = paragraphs(
		fmt.Sprintf("%s, at %d values of --%s.\n", words.Count(int(figures["networks"][0]), "network"), len(parts), s.Flag)+alike, s.describeHeadlines(figures), text,
		fmt.Sprintf("Each value has a whole result, such as %s, and their figures are in %s.\n", j.path(s.Folders()[0]), j.path(result.SweepName)),
	)
	return text, j.write(append(tables, more...)...)
}

// describeAlike tells of neighbouring values that can't disagree, since they give the same networks.
func (s survey) describeAlike() string {
	var alike []string
	for i, p := range s.parts[1:] {
		if p.Checksums["networks.csv"] == s.parts[i].Checksums["networks.csv"] {
			alike = append(alike, s.Values[i+1])
		}
	}
	if alike == nil {
		return ""
	}
	return fmt.Sprintf("At %s the networks are the same as at the value before, so that agreement shows nothing.\n", words.List(alike, 6))
}

// describeHeadlines lays out the main figures, a row a value.
func (s survey) describeHeadlines(figures map[string][]float64) string {
	header, rows := []string{s.Flag}, make([][]any, len(s.parts))
	for i, value := range s.Values {
		rows[i] = []any{value}
	}
	for _, name := range []string{"mean_nodes", "mean_links", "mean_communities", "mean_modularity", "mean_consistency", "mean_chance", "mean_adjusted",
		"mean_alpha_c", "mean_distance", "p", "structure_p", "level_p", "association_p", "trend_p"} {
		if figures[name] == nil {
			continue
		}
		header = append(header, strings.Replace(strings.TrimPrefix(name, "mean_"), "_p", " p", 1))
		for i, x := range figures[name] {
			var shown any = x
			switch {
			case math.IsNaN(x):
			case name == "mean_nodes" || name == "mean_links":
				shown = int(math.Round(x))
			case name == "mean_communities":
				shown = numeral{fmt.Sprintf("%.1f", x)}
			case strings.HasSuffix(name, "p"):
				shown = numeral{words.PValue(x)}
			}
			rows[i] = append(rows[i], shown)
		}
	}
	if len(header) == 1 {
		return ""
	}
	return columns(header, rows)
}

// agree says how far some scores and some communities, either of which may be nil, agree between the values.
func (s survey) agree(j *job, scores []grid, scored string, communities []grid, divided string) (text string, tables []result.Table) {
	all := s.agreements(j, scores, communities)
	if scores != nil {
		text += s.judge(j, all, "spearman", scored, "rank correlation", func(a agreement) float64 { return a.spearman })
	}
	if communities != nil {
		text += s.judge(j, all, "ari", divided, "adjusted Rand index", func(a agreement) float64 { return a.ari })
	}
	return text + "The values share their strongest links, which raises agreement. Noise in the search lowers it.\n", []result.Table{s.agreementTable(all)}
}

// judge goes by the two values that agree least.
func (s survey) judge(j *job, all []agreement, name, subject, measure string, of func(agreement) float64) string {
	defined := slices.DeleteFunc(slices.Clone(all), func(a agreement) bool { return math.IsNaN(of(a)) })
	if len(defined) == 0 {
		return subject + " can't be compared, since they are too few or all tie.\n"
	}
	byAgreement := func(a, b agreement) int { return cmp.Compare(of(a), of(b)) }
	least, most := slices.MinFunc(defined, byAgreement), slices.MaxFunc(defined, byAgreement)
	verdict := "do not hold"
	if of(least) >= closeAgreement && len(defined) == len(all) {
		verdict = "hold"
	} else if of(least) >= partialAgreement {
		verdict = "hold only in part"
	}
	j.figure("least_"+name, of(least))
	j.summary.Figures[name+"_verdict"] = subject + " " + verdict
	text := fmt.Sprintf("%s %s: %s %s", subject, verdict, measure, words.Span(score(of(least)), score(of(most))))
	if of(least) < of(most) {
		text += fmt.Sprintf(",\nleast between %s and %s", s.Values[least.a], s.Values[least.b])
	}
	if len(defined) < len(all) {
		text += ", and not defined for some values"
	}
	return text + ".\n"
}

func (s survey) compareConsistency(j *job) (string, []result.Table) {
	// Raw scores move with the number of communities, but only the scaled measure has a chance level.
	column := "adjusted"
	if s.parts[0].Figures["mean_chance"] == nil {
		column = "consistency"
	}
	j.summary.Figures["node_score"] = column
	nodes := s.across("nodes.csv", column, "node")
	text, tables := s.agree(j, []grid{nodes}, "The nodes' ranks by "+column+" score", []grid{s.across("nodes.csv", "consensus", "node")}, "The consensus communities")
	if extremes := describeExtremes(nodes); extremes != "" {
		text += "\n" + extremes
	}
	return text, append(tables, s.nodesTable(nodes))
}

// describeExtremes names the nodes that are in the top or the bottom fifth at every value.
func describeExtremes(g grid) (text string) {
	var scored []int
	for row := range g.rows {
		if !slices.ContainsFunc(g.at(row), math.IsNaN) {
			scored = append(scored, row)
		}
	}
	highest, lowest := make([]float64, len(g.rows)), slices.Repeat([]float64{1}, len(g.rows))
	for _, part := range g.values {
		values := make([]float64, len(scored))
		for i, row := range scored {
			values[i] = part[row]
		}
		for i, rank := range ranks(values) {
			row, share := scored[i], (rank+0.5)/float64(len(scored))
			highest[row], lowest[row] = max(highest[row], share), min(lowest[row], share)
		}
	}
	for _, end := range []struct {
		name   string
		margin func(row int) float64
	}{{"steadiest", func(row int) float64 { return lowest[row] - 0.8 }}, {"least steady", func(row int) float64 { return 0.2 - highest[row] }}} {
		rows := slices.DeleteFunc(slices.Clone(scored), func(row int) bool { return end.margin(row) <= 0 })
		sortFalling(rows, end.margin)
		var names []string
		for _, row := range rows {
			names = append(names, cell(g.rows[row][0]))
		}
		if names != nil {
			text += fmt.Sprintf("In the %s fifth at every value: %s.\n", end.name, words.List(names, shownNodes))
		}
	}
	return text
}
