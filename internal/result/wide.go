package result

import (
	"errors"
	"math"
	"strings"

	"example.org/holdfast/internal/text"
	"example.org/holdfast/partition"
)

// A Wide is a table with a row a node, and then columns of numbers.
type Wide struct {
	Nodes, Columns []string
	Values         [][]float64 // by column, with NaN for empty cells
}

// Wide reads a table such as references.csv. If wanted is not nil, the columns for
// which it is false, counting from 0 after the nodes' names, are left nil.
func (s *Saved) Wide(name string, wanted func(column int) bool) (w Wide) {
	header := s.scan(name, func(cells []string) error {
		if w.Values == nil {
			w.Values = make([][]float64, len(cells)-1)
		}
		w.Nodes = append(w.Nodes, strings.Clone(text.Unguard(cells[0])))
		for i, cell := range cells[1:] {
			if wanted != nil && !wanted(i) {
				continue
			}
			x, err := parseCell(cell)
			if err != nil {
				return err
			}
			w.Values[i] = append(w.Values[i], x)
		}
		return nil
	})
	if len(w.Values) == 0 {
		s.Fail(name, errors.New("the table is empty"))
	}
	if s.err != nil {
		return Wide{}
	}
	w.Columns = header[1:]
	return w
}

// RowMeans returns each node's [Mean] over the columns.
func (w Wide) RowMeans() []float64 {
	means, row := make([]float64, len(w.Nodes)), make([]float64, len(w.Values))
	for v := range means {
		for i, column := range w.Values {
			row[i] = column[v]
		}
		means[v] = Mean(row)
	}
	return means
}

// Partitions reads a table that [PartitionsTable] wrote.
func (s *Saved) Partitions(name string) (nodes, networks []string, partitions []partition.Partition) {
	w := s.Wide(name, nil)
	for i, column := range w.Values {
		partitions, w.Values[i] = append(partitions, PartitionOf(column)), nil
	}
	return w.Nodes, w.Columns, partitions
}

// PartitionOf returns the partition that a column of communities stands for.
func PartitionOf(column []float64) partition.Partition {
	labels := make([]int32, len(column))
	for v, x := range column {
		if labels[v] = partition.Absent; x >= 1 && x <= math.MaxInt32 {
			labels[v] = int32(x)
		}
	}
	return partition.New(labels)
}
