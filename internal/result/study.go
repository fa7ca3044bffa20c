package result

import (
	"example.org/holdfast/inclusivity"
	"example.org/holdfast/internal/piecewise"
	"example.org/holdfast/partition"
)

// Scores are all that is worked out from a study's partitions.
type Scores struct {
	*inclusivity.Result
	Consensus *Consensus
}

// StudyTables returns the tables of detected or given partitions, and with scores,
// which may be nil, those of their consistency.
func StudyTables(s *piecewise.Study, scores *Scores) []Table {
	names := networkNames(s)
	tables := []Table{PartitionsTable("partitions.csv", s.Nodes, names, s.Partitions...), networksTable(s, scores), runsTable(s)}
	if len(s.Positions) > 0 {
		tables = append(tables, positionsTable(s.Nodes, s.Positions))
	}
	if scores == nil {
		return tables
	}
	tables = append(tables, nodesTable(s, scores), mapsTable("references.csv", s.Nodes, names, scores.References), communitiesTable(s, scores), similarityTable(names, scores))
	return append(tables, scores.Consensus.tables(s.Nodes)...)
}

func networkNames(s *piecewise.Study) []string {
	names := make([]string, len(s.Networks))
	for i, network := range s.Networks {
		names[i] = network.Name
	}
	return names
}

// PartitionsTable has a row a node and a column a network. Communities count from 1.
func PartitionsTable(name string, nodes, networks []string, partitions ...partition.Partition) Table {
	return Table{Name: name, Columns: append([]string{"node"}, networks...), Count: len(nodes), Rows: func(v int, w *Row) {
		w.Text(nodes[v])
		for i := range partitions {
			writeCommunity(w, partitions[i].Label(v))
		}
		w.End()
	}}
}

func writeCommunity(w *Row, label int) *Row {
	if label == partition.Absent {
		return w.Empty()
	}
	return w.Int(label + 1)
}

func networksTable(s *piecewise.Study, scores *Scores) Table {
	columns := []string{"network", "nodes", "links", "communities", "modularity"}
	if scores != nil {
		columns = append(columns, "jaccard_sum", "weight")
	}
	return Table{Name: "networks.csv", Columns: columns, Count: len(s.Networks), Rows: func(i int, w *Row) {
		network, p := s.Networks[i], s.Partitions[i]
		if w.Text(network.Name).Int(p.Present()); network.Runs == nil {
			w.Empty()
		} else {
			w.Int(network.Links)
		}
		if w.Int(p.Count()).Number(network.Modularity); scores != nil {
			w.Number(scores.References[i].JaccardSum).Number(scores.References[i].Weight)
		}
		w.End()
	}}
}

func runsTable(s *piecewise.Study) Table {
	return Table{Name: "runs.csv", Columns: []string{"network", "run", "modularity", "communities"}, Count: len(s.Networks), Rows: func(i int, w *Row) {
		for number, run := range s.Networks[i].Runs {
			w.Text(s.Networks[i].Name).Int(number + 1).Number(run.Modularity).Int(run.Communities).End()
		}
	}}
}

func nodesTable(s *piecewise.Study, scores *Scores) Table {
	columns := []string{"node", "consistency", "si", "chance", "adjusted", "ecs", "repeatability", "networks", "best_reference", "consensus"}
	return Table{Name: "nodes.csv", Columns: columns, Count: len(s.Nodes), Rows: func(v int, w *Row) {
		n := scores.Nodes[v]
		w.Text(s.Nodes[v]).Number(n.Consistency).Number(n.SI).Number(n.Chance).Number(n.Adjusted).Number(n.ECS)
		if w.Number(s.Repeatability[v]).Int(n.Networks); n.BestReference < 0 {
			w.Empty()
		} else {
			w.Text(s.Networks[n.BestReference].Name)
		}
		writeCommunity(w, scores.Consensus.Partition.Label(v)).End()
	}}
}

func mapsTable(name string, nodes, networks []string, references []inclusivity.Reference) Table {
	return Table{Name: name, Columns: append([]string{"node"}, networks...), Count: len(nodes), Rows: func(v int, w *Row) {
		w.Text(nodes[v])
		for i := range references {
			w.Number(references[i].Map[v])
		}
		w.End()
	}}
}

func communitiesTable(s *piecewise.Study, scores *Scores) Table {
	columns := []string{"network", "community", "size", "consistency"}
	return Table{Name: "communities.csv", Columns: columns, Count: len(s.Networks), RowsEach: s.Partitions[0].Count(), Rows: func(i int, w *Row) {
		for c, size := range s.Partitions[i].Sizes() {
			w.Text(s.Networks[i].Name).Int(c + 1).Int(int(size)).Number(scores.References[i].Communities[c]).End()
		}
	}}
}

func similarityTable(networks []string, scores *Scores) Table {
	columns, names := []string{"network_a", "network_b", "si", "jaccard", "nmi", "ari", "vi"}, spell(networks)
	return Table{Name: "similarity.csv", Columns: columns, Count: len(networks), RowsEach: len(networks), Rows: func(a int, w *Row) {
		for b := a + 1; b < len(networks); b++ {
			s := scores.Similarity(a, b)
			w.textOf(names, a).textOf(names, b).Number(s.SI).Number(s.Jaccard).Number(s.NMI).Number(s.ARI).Number(s.VI).End()
		}
	}}
}

// SignedTable is the signed map of one community.
func SignedTable(nodes []string, signed []float64) Table {
	return Table{Name: "signed.csv", Columns: []string{"node", "signed"}, Count: len(nodes), Rows: func(v int, w *Row) {
		w.Text(nodes[v]).Number(signed[v]).End()
	}}
}
