package cli

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"example.org/holdfast/internal/natural"
	"example.org/holdfast/internal/result"
	"example.org/holdfast/partition"
)

// A survey is the finished parts of a sweep, side by side.
type survey struct {
	*result.Sweep
	parts []*result.Saved
}

// describesNetworks reports whether the parts' networks.csv has each network's size and communities.
func (s survey) describesNetworks() bool {
	return slices.Contains([]string{"detect", "consistency", "robustness"}, s.parts[0].Command)
}

// headlines returns each part's headline figures by name, with NaN where it has none.
func (s survey) headlines() map[string][]float64 {
	figures := map[string][]float64{}
	set := func(name string, part int, value float64) {
		if figures[name] == nil {
			figures[name] = slices.Repeat([]float64{math.NaN()}, len(s.parts))
		}
		figures[name][part] = value
	}
	for i, p := range s.parts {
		for name, value := range p.Figures {
			if number, ok := value.(float64); ok {
				set(name, i, number)
			}
		}
		if !s.describesNetworks() {
			continue
		}
		networks := p.Frame("networks.csv")
		for _, column := range []string{"nodes", "links", "communities", "alpha_c"} {
			if networks.Has(column) {
				set("mean_"+column, i, result.Mean(networks.Numbers(column)))
			}
		}
	}
	return figures
}

func (s survey) headlinesTable(figures map[string][]float64) result.Table {
	names, folders := slices.Sorted(maps.Keys(figures)), s.Folders()
	return result.Table{Name: result.SweepName, Columns: append([]string{"value", "folder"}, names...), Count: len(s.parts), Rows: func(i int, w *result.Row) {
		w.Text(s.Values[i]).Text(folders[i])
		for _, name := range names {
			w.Number(figures[name][i])
		}
		w.End()
	}}
}

// stack puts the parts' tables of one name below each other, with the value before each row.
func (s survey) stack(file, name string) result.Table {
	var header []string
	cells := make([][][]string, len(s.parts)) // by part and column
	for i, p := range s.parts {
		f := p.Frame(file)
		header = f.Columns
		for _, column := range header {
			cells[i] = append(cells[i], f.Texts(column))
		}
	}
	return result.Table{Name: name, Columns: append([]string{"value"}, header...), Count: len(s.parts), Rows: func(i int, w *result.Row) {
		for row := range cells[i][0] {
			w.Text(s.Values[i])
			for _, column := range cells[i] {
				w.Text(column[row])
			}
			w.End()
		}
	}}
}

// A grid is one column of a table from every part, with the rows matched by their names.
type grid struct {
	keys   []string    // the one or two columns that name a row
	rows   [][2]string // those names
	values [][]float64 // by part and row, with NaN where a part has none
}

// across returns a grid whose rows are in the order in which they first come.
func (s survey) across(file, column string, keys ...string) grid {
	g, index := grid{keys: keys}, map[[2]string]int{}
	places, numbers := make([][]int, len(s.parts)), make([][]float64, len(s.parts))
	for i, p := range s.parts {
		f := p.Frame(file)
		names := make([][2]string, f.Len)
		for k, key := range keys {
			for row, name := range f.Texts(key) {
				names[row][k] = name
			}
		}
		for _, name := range names {
			if _, known := index[name]; !known {
				index[name], g.rows = len(g.rows), append(g.rows, name)
			}
			places[i] = append(places[i], index[name])
		}
		numbers[i] = f.Numbers(column)
	}
	for i := range s.parts {
		values := slices.Repeat([]float64{math.NaN()}, len(g.rows))
		for row, place := range places[i] {
			values[place] = numbers[i][row]
		}
		g.values = append(g.values, values)
	}
	return g
}

// at returns a row's value in each part.
func (g grid) at(row int) (values []float64) {
	for _, part := range g.values {
		values = append(values, part[row])
	}
	return values
}

// nodesTable has a column a value. The grid's first key is the node.
func (s survey) nodesTable(g grid) result.Table {
	nodes := make([]string, len(g.rows))
	for row, names := range g.rows {
		nodes[row] = names[0]
	}
	order := natural.Order(nodes)
	return result.Table{Name: result.SweepNodesName, Columns: slices.Concat(g.keys, s.Values), Count: len(order), Rows: func(i int, w *result.Row) {
		for _, name := range g.rows[order[i]][:len(g.keys)] {
			w.Text(name)
		}
		for _, value := range g.at(int(order[i])) {
			w.Number(value)
		}
		w.End()
	}}
}

// split returns a grid for each name in the second key.
func (g grid) split() (grids []grid) {
	index := map[string]int{}
	for row, names := range g.rows {
		if _, known := index[names[1]]; !known {
			index[names[1]], grids = len(grids), append(grids, grid{keys: g.keys, values: make([][]float64, len(g.values))})
		}
		one := &grids[index[names[1]]]
		one.rows = append(one.rows, names)
		for part := range g.values {
			one.values[part] = append(one.values[part], g.values[part][row])
		}
	}
	return grids
}

// communities returns a grid for each network of partitions.csv.
func (s survey) communities() (grids []grid) {
	index := map[string]int{}
	wides := make([]result.Wide, len(s.parts))
	for i, p := range s.parts {
		wides[i] = p.Wide("partitions.csv", nil)
		for _, node := range wides[i].Nodes {
			if _, known := index[node]; !known {
				index[node] = len(index)
			}
		}
	}
	grids = make([]grid, len(s.parts[0].Networks))
	for _, w := range wides {
		for network := range grids {
			var l layer
			if network < len(w.Values) {
				l = layer{w.Nodes, w.Values[network]}
			}
			grids[network].values = append(grids[network].values, l.byNumber(index, math.NaN()))
		}
	}
	return grids
}

// An agreement is how alike the findings at two values are. What does not apply is NaN.
type agreement struct {
	a, b          int
	spearman, ari float64
}

// agreements compares each two parts, by the mean over some grids of scores, and over some of communities.
func (s survey) agreements(j *job, scores, communities []grid) (all []agreement) {
	for a := range s.parts {
		for b := a + 1; b < len(s.parts) && j.ctx.Err() == nil; b++ {
			all = append(all, agreement{a, b,
				mean(scores, func(g grid) float64 { return spearman(g.values[a], g.values[b]) }),
				mean(communities, func(g grid) float64 {
					return partition.Compare(result.PartitionOf(g.values[a]), result.PartitionOf(g.values[b]), partition.Common).ARI
				}),
			})
		}
	}
	return all
}

func (s survey) agreementTable(all []agreement) result.Table {
	return result.Table{Name: result.AgreementName, Columns: []string{"value_a", "value_b", "spearman", "ari"}, Count: len(all), Rows: func(i int, w *result.Row) {
		w.Text(s.Values[all[i].a]).Text(s.Values[all[i].b]).Number(all[i].spearman).Number(all[i].ari).End()
	}}
}

// spearman is the rank correlation over the places where both have a value. It is NaN
// if those are fewer than three, or if they all tie in either.
func spearman(xs, ys []float64) float64 {
	var a, b []float64
	for i, x := range xs {
		if !math.IsNaN(x) && !math.IsNaN(ys[i]) {
			a, b = append(a, x), append(b, ys[i])
		}
	}
	if len(a) < 3 {
		return math.NaN()
	}
	return stat.Correlation(ranks(a), ranks(b), nil)
}

// ranks count from 0. Values that differ only by rounding tie, and share the mean of their ranks.
func ranks(values []float64) []float64 {
	rounded := make([]float64, len(values))
	for i, x := range values {
		rounded[i] = math.Round(1e10 * x)
	}
	sorted := slices.Sorted(slices.Values(rounded))
	for i, x := range rounded {
		below, _ := slices.BinarySearch(sorted, x)
		upTo, _ := slices.BinarySearchFunc(sorted, x, func(y, x float64) int { return cmp.Or(cmp.Compare(y, x), -1) })
		rounded[i] = float64(below+upTo-1) / 2
	}
	return rounded
}
