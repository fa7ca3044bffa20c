package result

import "slices"

// PositionsName is the table of the nodes' places.
const PositionsName = "positions.csv"

// axes are the columns that it can have, in order.
var axes = []string{"lon", "lat", "x", "y", "z"}

// positionsTable has a row a node, and a column for each axis that there are positions on.
func positionsTable(nodes []string, positions map[string][]float64) Table {
	known := slices.DeleteFunc(slices.Clone(axes), func(axis string) bool { return positions[axis] == nil })
	return Table{Name: PositionsName, Columns: append([]string{"node"}, known...), Count: len(nodes), Rows: func(v int, w *Row) {
		w.Text(nodes[v])
		for _, axis := range known {
			w.Number(positions[axis][v])
		}
		w.End()
	}}
}

// Positions returns a table's columns of positions, by axis.
func (f *Frame) Positions() map[string][]float64 {
	positions := map[string][]float64{}
	for _, axis := range axes {
		if f.Has(axis) && slices.ContainsFunc(f.Texts(axis), func(cell string) bool { return cell != "" }) {
			positions[axis] = f.Numbers(axis)
		}
	}
	return positions
}
