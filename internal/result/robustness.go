package result

import (
	"math"

	"example.org/holdfast/graph"
	"example.org/holdfast/robust"
)

// An Analysis is one network's robustness, with the names of the nodes studied.
type Analysis struct {
	Name  string
	Names []string
	// Positions are the nodes' places by axis, if they have any.
	Positions map[string][]float64
	// Drawn are the links among the nodes, if they are few enough to draw.
	Drawn []graph.Link
	// FromSeries says that the null networks were built from random series, and not by swapping links.
	FromSeries bool
	Remarks    Remarks
	*robust.Result
}

// RobustnessTables returns the tables of some networks' robustness.
func RobustnessTables(all []Analysis) []Table {
	table := func(name string, rowsEach int, rows func(Analysis, *Row), columns ...string) Table {
		return Table{Name: name, Columns: append([]string{"network"}, columns...), Count: len(all), RowsEach: rowsEach, Rows: func(i int, w *Row) { rows(all[i], w) }}
	}
	const some = 100 // a guess at the rows that a network has, which only sizes the chunks
	var nodes, critical int
	if len(all) > 0 {
		nodes, critical = len(all[0].Names), len(all[0].Critical)
	}
	return []Table{
		table("networks.csv", 1, Analysis.networkRow, "nodes", "links", "communities", "modularity", "modularity_z", "alpha_c", "p"),
		table("critical.csv", some, Analysis.criticalRows, "communities", "gamma_c", "gamma_floor", "null_mean", "null_sd", "largest_share", "smallest_size",
			"alpha_c", "gamma_coevolution", "balance_share", "l_out_max", "found", "gamma_to", "bulk", "null_bulk", "verdict"),
		table("resolution.csv", some, Analysis.resolutionRows, "gamma_from", "gamma_to", "communities", "l_in", "l_out", "h", "lambda2", "xi", "searched"),
		table("rewiring.csv", some, Analysis.rewiringRows, "step", "l_out", "h", "lambda2", "xi", "communities", "gamma_c"),
		table("perturbation.csv", some, Analysis.perturbationRows, "share", "vi", "vi_sd", "null_vi", "null_vi_sd"),
		table("nodes.csv", nodes, Analysis.nodeRows, "node", "community", "stability"),
		table("critical_nodes.csv", critical*nodes, Analysis.criticalNodeRows, "communities", "node", "community"),
		table(PositionsName, nodes, Analysis.positionRows, append([]string{"node"}, axes...)...),
		table("links.csv", MaxDrawnLinks, Analysis.linkRows, "source", "target", "weight"),
	}
}

func (a Analysis) networkRow(w *Row) {
	w.Text(a.Name).Int(len(a.Names)).Int(a.Links).Int(a.Communities.Count()).Number(a.Modularity)
	w.Number(a.Perturbation.ModularityZ).Number(a.Alpha).Number(a.Perturbation.P).End()
}

func (a Analysis) perturbationRows(w *Row) {
	for _, d := range a.Perturbation.Curve {
		w.Text(a.Name).Number(d.Share).Number(d.VI).Number(d.VISD).Number(d.NullVI).Number(d.NullVISD).End()
	}
}

func (a Analysis) nodeRows(w *Row) {
	for v, name := range a.Names {
		w.Text(a.Name).Text(name).Int(a.Communities.Label(v) + 1).Number(a.Perturbation.Stability[v]).End()
	}
}

func (a Analysis) positionRows(w *Row) {
	for v := 0; v < len(a.Names) && len(a.Positions) > 0; v++ {
		w.Text(a.Name).Text(a.Names[v])
		for _, axis := range axes {
			if places := a.Positions[axis]; places == nil {
				w.Empty()
			} else {
				w.Number(places[v])
			}
		}
		w.End()
	}
}

// MaxDrawnLinks is the most links that a network can have for them to be saved and drawn.
const MaxDrawnLinks = 10_000

func (a Analysis) linkRows(w *Row) {
	for _, link := range a.Drawn {
		w.Text(a.Name).Text(a.Names[link.From]).Text(a.Names[link.To]).Exact(link.Weight).End()
	}
}

func (a Analysis) criticalNodeRows(w *Row) {
	for _, c := range a.Critical {
		for v, label := range c.Partition.Labels() {
			w.Text(a.Name).Int(c.Communities).Text(a.Names[v]).Int(int(label) + 1).End()
		}
	}
}

func (a Analysis) criticalRows(w *Row) {
	for _, c := range a.Critical {
		w.Text(a.Name).Int(c.Communities).Number(c.Gamma).Number(c.Floor).Number(c.NullMean).Number(c.NullSD).Number(c.LargestShare).intOrEmpty(c.SmallestSize)
		w.Number(c.Coevolution.Alpha).Number(c.Coevolution.Gamma).Number(c.Coevolution.BalanceShare).Number(c.LinksOutMax)
		w.intOrEmpty(c.Found).upperEnd(c.Until).intOrEmpty(c.Bulk).Number(c.NullBulk).Text(string(c.Verdict)).End()
	}
}

func (a Analysis) resolutionRows(w *Row) {
	for i, s := range a.Profile {
		searched := 0
		if s.Searched {
			searched = 1
		}
		w.Text(a.Name).Number(s.From).upperEnd(s.To).Int(s.Communities).Number(s.LinksIn).Number(s.LinksOut).quality(a.Qualities[i]).Int(searched).End()
	}
}

func (a Analysis) rewiringRows(w *Row) {
	for _, step := range a.Rewiring.Steps {
		w.Text(a.Name).Int(step.Number).Number(step.LinksOut).quality(step.Quality).Int(a.Rewiring.Communities).Number(a.Rewiring.Gamma).End()
	}
}

func (r *Row) quality(q robust.Quality) *Row { return r.Number(q.H).Number(q.Lambda2).Number(q.Xi()) }

// intOrEmpty writes a number that is missing if it is 0.
func (r *Row) intOrEmpty(n int) *Row {
	if n == 0 {
		return r.Empty()
	}
	return r.Int(n)
}

// upperEnd writes the upper end of a range, or nothing if it has none.
func (r *Row) upperEnd(x float64) *Row {
	if math.IsInf(x, 1) {
		return r.Empty()
	}
	return r.Number(x)
}

// DistanceTable has a row for each pair of networks.
func DistanceTable(networks []string, distance func(a, b int) float64) Table {
	return Table{Name: "distance.csv", Columns: []string{"network_a", "network_b", "distance"}, Count: len(networks), RowsEach: len(networks), Rows: func(a int, w *Row) {
		for b := a + 1; b < len(networks); b++ {
			w.Text(networks[a]).Text(networks[b]).Number(distance(a, b)).End()
		}
	}}
}
