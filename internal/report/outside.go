package report

import (
	"example.org/holdfast/internal/figure"
	"example.org/holdfast/internal/pick"
	"example.org/holdfast/internal/result"
)

func (s *study) showConsensus() {
	p := findDivision(s.outside, consensusName)
	if p == nil {
		return
	}
	s.section("consensus", "The lasting communities", "The consensus is the one partition that best stands for all the networks. "+
		"A community's core stays with it from network to network, and its transient nodes come and go.")
	s.show("consensus", "The consensus communities, numbered by falling size.", func() *figure.Figure { return s.communities(s.maps.Layout, p) })
	s.table("Consensus communities", s.Frame("consensus_communities.csv"))
	members := s.Frame("consensus.csv")
	most := rowsThatFit(members)
	if members.Len > most {
		s.leaveOut("The table of core and transient nodes has an even sample of them; consensus.csv has all.")
	}
	s.wholeTable("Core and transient nodes", members.Rows(pick.Spread(pick.Indices(members.Len), most)))
}

func (s *study) showTemplate() {
	p := findDivision(s.outside, templateName)
	if p == nil {
		return
	}
	scores := s.Frame("template.csv")
	systems := p.systems[:min(len(p.systems), 40)]
	var each [][]float64
	var means, chances []float64
	for _, system := range systems {
		rows := scores.Where("system", system)
		each, means, chances = append(each, rows.Numbers("si")), append(means, result.Mean(rows.Numbers("si"))), append(chances, result.Mean(rows.Numbers("chance")))
	}
	s.section("template", "Against the template")
	s.show("template_systems", "How far each of the template's systems is a community in each network.", func() *figure.Figure {
		plot := figure.NewPlot(figure.Width, 230, figure.Named("system", systems), figure.Axis{Title: "scaled inclusivity", High: 1})
		dots := figure.Entry{Name: "one network", Colour: figure.Categories[4], Symbol: figure.Dot}
		for i, values := range each {
			swarm(plot, dots, float64(i), values)
		}
		return figure.Titled("The networks against the template", plot.Figure, figure.Legend(dots,
			levels(plot, figure.Entry{Name: "mean", Colour: figure.Ink, Symbol: figure.Solid}, means),
			levels(plot, figure.Entry{Name: "chance", Colour: figure.Muted, Symbol: figure.Dashed}, chances)),
			figure.Note(firstNote(len(systems), len(p.systems), "system")+swarmNote(each)))
	})
	s.show("template", "Each node's mean score against its system.", func() *figure.Figure {
		return s.maps.scores("Scaled inclusivity against the template", s.referenceLegend(p), unitScale, p.scores)
	})
	s.table("Systems in each network", scores)
}
