package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.org/holdfast/internal/input"
	"example.org/holdfast/internal/words"
)

// methods is a paragraph to paste into a paper, and the works that it cites.
type methods struct {
	Text  string
	Works []string
}

// works are the references, by how the text cites them.
var works = map[string]string{
	"Steen et al. 2011":           "Steen M, Hayasaka S, Joyce K, Laurienti P (2011). Assessing the consistency of community structure in complex networks. Physical Review E 84, 016111. doi:10.1103/PhysRevE.84.016111",
	"Li et al. 2014":              "Li HJ, Wang H, Chen L (2014). Measuring robustness of community structure in complex networks. EPL 108, 68009. doi:10.1209/0295-5075/108/68009",
	"Traag et al. 2019":           "Traag VA, Waltman L, van Eck NJ (2019). From Louvain to Leiden: guaranteeing well-connected communities. Scientific Reports 9, 5233. doi:10.1038/s41598-019-41695-z",
	"Blondel et al. 2008":         "Blondel VD, Guillaume JL, Lambiotte R, Lefebvre E (2008). Fast unfolding of communities in large networks. Journal of Statistical Mechanics, P10008. doi:10.1088/1742-5468/2008/10/P10008",
	"Ruan and Zhang 2008":         "Ruan J, Zhang W (2008). Identifying network communities with a high resolution. Physical Review E 77, 016104. doi:10.1103/PhysRevE.77.016104",
	"Karrer et al. 2008":          "Karrer B, Levina E, Newman MEJ (2008). Robustness of community structure in networks. Physical Review E 77, 046119. doi:10.1103/PhysRevE.77.046119",
	"Rubinov and Sporns 2011":     "Rubinov M, Sporns O (2011). Weight-conserving characterization of complex functional brain networks. NeuroImage 56, 2068–2079. doi:10.1016/j.neuroimage.2011.03.069",
	"Asur et al. 2007":            "Asur S, Parthasarathy S, Ucar D (2007). An event-based framework for characterizing the evolutionary behavior of interaction graphs. Proceedings of KDD 2007, 913–921. doi:10.1145/1281192.1281290", //nolint:misspell // its title
	"Freedman and Lane 1983":      "Freedman D, Lane D (1983). A nonstochastic interpretation of reported significance levels. Journal of Business & Economic Statistics 1, 292–298. doi:10.1080/07350015.1983.10509354",
	"Westfall and Young 1993":     "Westfall PH, Young SS (1993). Resampling-Based Multiple Testing: Examples and Methods for p-Value Adjustment. Wiley",
	"Benjamini and Hochberg 1995": "Benjamini Y, Hochberg Y (1995). Controlling the false discovery rate: a practical and powerful approach to multiple testing. Journal of the Royal Statistical Society B 57, 289–300. doi:10.1111/j.2517-6161.1995.tb02031.x",
}

// paragraph joins sentences, leaving out those that are empty, and lists what they cite.
func (d *draft) paragraph(sentences ...string) (m methods) {
	closing := "The analysis used holdfast (version " + d.Version + ")"
	if seed := d.Settings["seed"]; seed != "" {
		closing += " with seed " + seed
	}
	m.Text = strings.Join(append(words.NonEmpty(sentences...), closing+"."), " ")
	for citation, work := range works {
		if strings.Contains(m.Text, citation) {
			m.Works = append(m.Works, work)
		}
	}
	slices.Sort(m.Works)
	return m
}

// given returns a setting, or nothing if it is off.
func (d *draft) given(name string) string {
	if value := strings.Trim(d.Settings[name], "[]"); value != "false" && (value != "0" || name == "threshold") {
		return value
	}
	return ""
}

func (d *draft) noticed(text string) bool {
	return slices.ContainsFunc(d.Notices, func(notice input.Notice) bool { return strings.Contains(notice.Text, text) })
}

// scanned reports whether the networks came from images, which need no --as. The inputs list a mask or an atlas after those.
func (d *draft) scanned() bool {
	return d.given("as") == "" && len(d.Inputs) > 0 && strings.HasSuffix(strings.TrimSuffix(strings.ToLower(d.Inputs[0].Path), ".gz"), ".nii")
}

func (d *draft) building() string {
	var sentences []string
	if d.given("window") != "" {
		sentences = append(sentences, "Links were divided by their times into windows of width "+d.given("window")+".")
	}
	if d.given("count-repeats") != "" {
		sentences = append(sentences, "An unweighted link was weighted by the number of times that it was listed.")
	}
	if d.given("as") == "series" || d.scanned() {
		sentences = append(sentences, "Networks were built from the Pearson correlations of the nodes' time series.")
	}
	switch d.given("negative") {
	case "drop":
		sentences = append(sentences, "Negative weights were removed.")
	case "abs":
		sentences = append(sentences, "Weights were taken as absolute values.")
	}
	for _, rule := range [][2]string{
		{"density", "The strongest links were kept, to a density of %s."},
		{"mean-degree", "The strongest links were kept, to a mean degree of %s."},
		{"size-exponent", "The strongest links were kept, to a mean degree of N^(1/%s) for N nodes."},
		{"threshold", "Links of weight %s or more were kept."},
	} {
		if value := d.given(rule[0]); value != "" {
			sentences = append(sentences, fmt.Sprintf(rule[1], strings.ReplaceAll(value, ",", " or ")))
		}
	}
	if d.given("spanning-tree") != "" {
		sentences = append(sentences, "The maximum spanning tree was always kept.")
	}
	if d.given("binary") != "" {
		sentences = append(sentences, "Links were then made binary.")
	}
	return strings.Join(sentences, " ")
}

func (d *draft) optimiser() string {
	return map[string]string{
		"leiden": "a variant of the Leiden algorithm (Traag et al. 2019)", "louvain": "the Louvain algorithm (Blondel et al. 2008)", "qcut": "QCut (Ruan and Zhang 2008)",
	}[cmp.Or(d.given("method"), "leiden")]
}

func (d *draft) detecting(runs string) string {
	kept := "the highest modularity"
	if d.given("pick") == "jaccard" {
		kept = "the highest summed Jaccard index to the others"
	}
	return fmt.Sprintf("Communities were found by maximising modularity at resolution %s with %s%s.", d.Settings["resolution"], d.optimiser(),
		when(runs != "1", fmt.Sprintf(", keeping of %s runs the one with %s", runs, kept))) +
		when(d.noticed("modularity is signed"), " Negative weights were counted asymmetrically (Rubinov and Sporns 2011).")
}

func (s *study) consistencyMethods() methods {
	scaled := "scaled inclusivity (Steen et al. 2011), c²/(ab) for a node whose communities in two networks have a and b members and c in common"
	measure := cmp.Or(map[string]string{
		"binary-exclusive": "binary exclusivity (Steen et al. 2011), which holdfast takes as 1 where the node's community is the best match of its community in the reference",
		"binary-inclusive": "binary inclusivity (Steen et al. 2011), which is 1 where its scaled inclusivity is at least " + s.given("overlap"),
	}[s.given("measure")], scaled)
	absence := map[string]string{
		"shared":    "Each two networks were first cut down to their common nodes, which departs from Steen et al.",
		"skip":      "A node was scored only where it was in both networks, with their communities kept whole, which departs from Steen et al.",
		"singleton": "An absent node was taken as a community of its own.",
	}[cmp.Or(s.given("absent"), "shared")]
	detected := s.Frame("runs.csv").Len > 0
	return s.paragraph(s.building(), when(detected, s.detecting(s.given("runs"))),
		when(s.given("alone") != "", "Each node labelled "+strings.ReplaceAll(s.given("alone"), ",", " or ")+" was taken as a community of its own."),
		fmt.Sprintf("The consistency of each of %s across %s was measured by %s.", words.Count(len(s.nodes), "node"), words.Count(len(s.networks), "network"), measure),
		"With each network as the reference, scores were averaged over the others, and those maps were averaged with weights proportional to each reference's summed Jaccard index to the others.",
		when(slices.ContainsFunc(s.networks, func(p *division) bool { return p.Present() < p.Len() }), absence),
		when(measure == scaled, "The chance level, which is holdfast's addition, is the expected score were one network's labels shuffled among its nodes."),
		when(s.Has("template.csv"), "Each network was also scored against a fixed template, by scaled inclusivity."),
		when(s.Has("consensus.csv"), "The consensus partition, which is holdfast's definition, was found by a local search that maximises how often the nodes that it puts together share a community, beyond a threshold set from the networks' agreement."),
		when(s.Has("lineages.csv"), "Communities were followed from each network to the next by maximum-weight matching on c²/(ab), and their events were named after Asur et al. 2007, by holdfast's rules."))
}

// efforts returns the range over networks of one amount of effort.
func (d *draft) efforts(name string) string {
	var amounts []float64
	byNetwork, _ := d.Figures["effort"].(map[string]any)
	for _, effort := range byNetwork {
		fields, _ := effort.(map[string]any)
		if amount, ok := fields[name].(float64); ok {
			amounts = append(amounts, amount)
		}
	}
	if amounts == nil {
		return d.given(name)
	}
	return words.Span(words.Number(int(slices.Min(amounts))), words.Number(int(slices.Max(amounts))))
}

var nullKinds = map[string]string{
	"degrees": "rewired, with the same degrees",
	"series":  "built in the same way from random series",
	"mixed":   "built from random series for correlation networks, and otherwise rewired with the same degrees",
}

const criticalSentence = "The critical resolution (Li et al. 2014) for C communities was taken as the least resolution at which the best partition found has at least C."

func (d *draft) components() string {
	return when(d.given("all-components") == "", "Only each network's largest component was studied.")
}

// robustnessMethods claims a test only if some network has a p.
func (d *draft) robustnessMethods(tested bool) methods {
	nulls, repeats := d.efforts("nulls"), d.efforts("repeats")+" times"
	if repeats == "1 times" {
		repeats = "once"
	}
	return d.paragraph(d.building(), d.components(), d.detecting(d.efforts("runs")), criticalSentence,
		"It is reported beside "+when(nulls != "0" && nulls != "", "its value in null networks ("+cmp.Or(nullKinds[d.word("null")], nullKinds["degrees"])+") and ")+
			"a lower bound from the normalised Laplacian's eigenvalues; such comparisons and the co-evolution index are holdfast's definitions, and not those of Li et al.",
		fmt.Sprintf("In a perturbation test adapted from Karrer et al. 2008, up to 60%% of the links were moved by degree-preserving swaps, %s for each share, and the variation of information to the unperturbed partition was measured.", repeats),
		when(tested, "The area under that curve was ranked among those of "+nulls+" null networks, treated in the same way, to give holdfast's p."))
}

func (d *draft) distanceMethods() methods {
	return d.paragraph(d.building(), d.components(), fmt.Sprintf("Modularity was maximised over a range of resolutions with %s.", d.optimiser()), criticalSentence,
		fmt.Sprintf("The distance between two networks, which is holdfast's definition after Li et al., is the mean absolute difference in their modularity at their own critical resolutions, for C from 2 to %.0f.", d.number("most_communities")))
}
