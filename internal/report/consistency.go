package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"example.org/holdfast/internal/figure"
	"example.org/holdfast/internal/layout"
	"example.org/holdfast/internal/pick"
	"example.org/holdfast/internal/result"
	"example.org/holdfast/internal/words"
)

var unitScale = figure.Sequential(0, 1)

func composeConsistency(d *draft) error {
	s, err := d.readStudy()
	if err != nil {
		return err
	}
	panels := pick.Spread(s.inOrder(), s.maps.panelCount(len(s.networks)))
	references := s.switchable()
	if s.readMaps(slices.Concat(panels, references)); s.Err() != nil {
		return s.Err()
	}
	signed, err := s.signedMaps(references)
	if err != nil {
		return err
	}
	s.introduce()
	s.section("map", "Where communities hold")
	legend := "consistency, where 1 would be " + s.perfect()
	s.show("consistency", "The weighted map. Lighter nodes keep more of their company from network to network.", func() *figure.Figure {
		return s.maps.scores("Consistency across "+words.Count(len(s.networks), "network"), legend, fittedScale(s.consistency), s.consistency)
	})
	shown := s.explore(references, signed)
	if err := s.fileReference(signed[s.reference]); err != nil {
		return err
	}
	s.showConsensus()
	s.showHistory()
	s.showTemplate()
	s.showNetworks(panels)
	s.showScores()
	s.section("tables", "Tables", "Choose a column's heading to sort by it.")
	s.wholeTable("Nodes", s.scores.Rows(slices.Sorted(slices.Values(shown))), "node", "consistency", "chance", "adjusted", "repeatability", "networks", "best_reference", "consensus")
	s.table("Networks", s.Frame("networks.csv"))
	s.table("Communities", s.Frame("communities.csv"))
	s.page.Methods = s.consistencyMethods()
	return nil
}

// fittedScale spans scores from 0 to 1 in round numbers, and never so closely that small differences look large.
func fittedScale(scores []float64) figure.Scale {
	span := figure.Spanning("", scores)
	low, high := max(math.Floor(10*span.Low+1e-9), 0), min(math.Ceil(10*span.High-1e-9), 10)
	if high-low > 7 { // the bar has ticks only at even tenths
		low, high = 2*math.Floor(low/2), 2*math.Ceil(high/2)
	}
	low = max(min(low, high-2), 0)
	return figure.Sequential(low/10, max(high, low+2)/10)
}

// perfect says what a consistency of 1 means.
func (s *study) perfect() string {
	if s.measure() == scaledName {
		return "no change at all"
	}
	return "a match every time, by " + s.measure()
}

func (s *study) introduce() {
	consistency, chance := s.number("mean_consistency"), s.number("mean_chance")
	s.page.Headline = fmt.Sprintf("Across %s, nodes keep their communities with a consistency of %s", words.Count(len(s.networks), "network"), score(consistency))
	if !math.IsNaN(chance) {
		s.page.Headline += ", where chance gives " + score(chance)
	}
	s.page.Headline += when(s.measure() != scaledName, ", by "+s.measure())
	s.nameExtremes()
	s.tile(score(consistency), "consistency", "the mean over nodes; 1 is "+s.perfect())
	s.tile(score(chance), "by chance", "were the communities shuffled")
	s.tile(score(s.number("mean_repeatability")), "repeatability", "between runs on one network")
	s.tile(words.Number(len(s.nodes)), "nodes", "in "+words.Count(len(s.networks), "network"))
}

// nameExtremes adds to the opening what the command printed as a table.
func (s *study) nameExtremes() {
	names := func(figure string) (list []string) {
		items, _ := s.Figures[figure].([]any)
		for _, item := range items {
			list = append(list, brief(fmt.Sprint(item)))
		}
		return list
	}
	steadiest, least := names("steadiest"), names("least_steady")
	if steadiest == nil || least == nil || s.Findings == nil {
		return
	}
	text := "Steadiest: " + words.List(steadiest, len(steadiest))
	if tied := s.number("tied_for_steadiest"); tied > float64(len(steadiest)) {
		text += fmt.Sprintf(", among %s that tie", words.Count(int(tied), "node"))
	}
	s.Findings = slices.Insert(slices.Clip(s.Findings), 1, fmt.Sprintf("%s. Least steady: %s.", text, words.List(least, len(least))))
}

// communities returns a whole figure of one division.
func (s *study) communities(l *layout.Layout, p *division) *figure.Figure {
	list := make([]category, p.Count())
	for c := range list {
		if list[c].colour = figure.Category(p.colours[c]); p.colours[c] < noColour || p.Count() < 100 {
			list[c].tag, list[c].name = s.describe(p, c)
		} else {
			list[c].name = strconv.Itoa(c + 1)
		}
	}
	return s.maps.categories(l, "Communities of "+p.title(), list, p.Label, "other communities", "absent")
}

func (s *study) showNetworks(panels []*division) {
	s.section("networks", "Network by network")
	matching := "A community that matches one of " + s.anchor.title() + " has its colour. Other colours are spare, and mean nothing from network to network."
	if s.timeline != nil {
		matching = "Each colour is a lineage."
	}
	matching += " Grey communities have no colour of their own, and paler grey nodes are absent."
	sampled := sampleNote(len(panels), len(s.networks), "network")
	showOrFile := s.show
	if s.maps.Size() > maxPanelMarks/16 {
		showOrFile = s.file
	}
	showOrFile("communities", "The communities of each network.", func() *figure.Figure {
		return figure.Titled("Communities of each network", s.maps.panels(namesOf(panels), func(i, v int) figure.Colour { return panels[i].colour(v) }),
			figure.Note(matching+sampled+" "+s.maps.Note))
	})
	s.show("membership", "Each row is a node, and each column a network. A row that keeps the colour of its band is a node that keeps its community.", func() *figure.Figure {
		return s.membership(matching)
	})
	if len(s.networks) < 2 {
		return
	}
	s.file("references", "The reference map of each network.", func() *figure.Figure {
		return figure.Titled(capitalised(s.measure())+" with each network as the reference",
			s.maps.panels(namesOf(panels), func(i, v int) figure.Colour { return unitScale.At(panels[i].scores[v]) }),
			unitScale.Bar(s.referenceLegend(panels[0]), "no score"), figure.Note(sampled+" "+s.maps.Note))
	})
	s.showBestReferences()
	s.showMatrix("similarity", "How alike each two networks' communities are. Light blocks are networks that agree.", matrix{
		title: "Similarity of the networks' communities", legend: "mean scaled inclusivity", file: "similarity.csv", column: "si", names: namesOf(s.inOrder()), diagonal: math.NaN(),
	})
}

func (s *study) showBestReferences() {
	index, counts := indexOf(namesOf(s.networks)), make([]int, len(s.networks))
	best := make([]int, len(s.nodes))
	for v, name := range s.scores.Texts("best_reference") {
		i, known := index[name]
		if best[v] = -1; known {
			best[v] = i
			counts[i]++
		}
	}
	// The networks that are most often best get the colours, and the legend keeps their order.
	ranked := sortedIndices(len(counts), func(a, b int) int { return cmp.Compare(counts[b], counts[a]) })
	var list []category
	places := make([]int, len(counts))
	for i, p := range s.networks {
		if places[i] = len(list); counts[i] > 0 {
			list = append(list, category{p.name, fmt.Sprintf("%s (%s)", cut(p.name, 30), words.Count(counts[i], "node")), figure.Category(slices.Index(ranked, i))})
		}
	}
	s.show("best_reference", "For each node, the network whose reference map is highest there. Choose that network above to study the node's usual community.", func() *figure.Figure {
		return s.maps.categories(s.maps.Layout, "The network that best represents each node", list, func(v int) int {
			if best[v] < 0 {
				return -1
			}
			return places[best[v]]
		}, "other networks", "no score")
	})
}

// The most rows and columns of the chart of membership.
const (
	maxChartNodes    = 400
	maxChartNetworks = 120
	maxNamedRows     = 130
)

func (s *study) membership(matching string) *figure.Figure {
	networks := pick.Spread(s.inOrder(), maxChartNetworks)
	home := func(v int) uint { return uint(s.anchor.Label(v)) } // so the absent come last
	rows := pick.Spread(sortedIndices(len(s.nodes), func(a, b int) int {
		return cmp.Or(cmp.Compare(home(a), home(b)), cmp.Compare(s.consistency[b], s.consistency[a]))
	}), maxChartNodes)
	y, height := figure.Named("", pick.At(s.nodes, rows)), 8*float64(len(rows))
	if len(rows) <= 40 {
		height = 14 * float64(len(rows))
	} else if len(rows) > maxNamedRows {
		y.Title, y.Hidden, height = "nodes, by community", true, 480
	}
	p := figure.NewPlot(figure.Width, height, figure.Named("network", namesOf(networks)), y)
	p.Cells(len(networks), len(rows), func(i, row int) figure.Colour { return networks[i].colour(rows[row]) })
	for row := 1; row < len(rows) && s.anchor.Count() < len(rows)/3; row++ {
		if home(rows[row]) != home(rows[row-1]) {
			p.Line(figure.White, 1.5, p.At(p.X.Low, float64(row)-0.5), p.At(p.X.High, float64(row)-0.5))
		}
	}
	note := fmt.Sprintf("Nodes are grouped as in %s, steadiest first. %s", s.anchor.title(), matching)
	note += sampleNote(len(rows), len(s.nodes), "node") + sampleNote(len(networks), len(s.networks), "network")
	return figure.Titled("Each node's community in each network", p.Figure, figure.Note(note))
}

func (s *study) showScores() {
	chance, repeatability := s.scores.Numbers("chance"), s.scores.Numbers("repeatability")
	shown, caption := []string{"consistency"}, "The nodes in order of consistency."
	if !math.IsNaN(result.Mean(chance)) {
		shown, caption = append(shown, "chance level"), "A node holds better than chance where its dot is above its chance level."
	}
	if !math.IsNaN(result.Mean(repeatability)) {
		shown = append(shown, "repeatability")
		caption += " Where repeatability is low too, the search is unsure of the node, and its low consistency need not be real change."
	}
	s.section("scores", "Node by node")
	s.show("scores", caption, func() *figure.Figure {
		ranked := slices.DeleteFunc(pick.Indices(len(s.nodes)), func(v int) bool { return math.IsNaN(s.consistency[v]) })
		slices.SortStableFunc(ranked, func(a, b int) int { return cmp.Compare(s.consistency[b], s.consistency[a]) })
		return rankedScores("Each node's "+words.List(shown, 3), "nodes, from steadiest to least steady", s.nodes, ranked, []series{
			{figure.Entry{Name: "chance", Colour: figure.Other, Symbol: figure.Dot}, chance},
			{figure.Entry{Name: "repeatability (scaled inclusivity between runs on one network)", Colour: figure.Orange, Symbol: figure.Ring}, repeatability},
			{figure.Entry{Name: "consistency", Colour: figure.Blue, Symbol: figure.Dot}, s.consistency},
		})
	})
}
