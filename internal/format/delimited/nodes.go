package delimited

import (
	"context"
	"fmt"
	"maps"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"example.org/holdfast/internal/format"
	"example.org/holdfast/internal/table"
	"example.org/holdfast/internal/words"
)

// A NodeTable lists nodes, in order.
type NodeTable struct {
	Names     []string // may repeat
	IDs       []string // what edge lists call the nodes, if the table has that beside their names
	Numbers   []string // from a column that could hold their labels in an atlas, if there is one
	Positions format.Positions
	// Keys are the columns, by position from 0, that could be the IDs where none is headed so.
	Keys    map[int][]string
	Notices []string
}

// axisNames has cells' embeddings too, as Seurat and Scanpy head them.
var axisNames = map[string][]string{
	"x": {"x", "umap1", "xumap1", "tsne1", "xtsne1"}, "y": {"y", "umap2", "xumap2", "tsne2", "xtsne2"}, "z": {"z"},
	"lon": {"lon", "longitude", "long", "lng"}, "lat": {"lat", "latitude"},
}

// A nodeLayout says which columns of a node table are what. Those it lacks are -1.
type nodeLayout struct {
	name, id int
	axes     map[string]int
	header   bool
}

// ReadNodes reads a table of nodes, a list of their names, or a BrainNet .node file.
func ReadNodes(ctx context.Context, f *format.File) (nodes *NodeTable, err error) {
	text, err := f.OpenText(ctx)
	if err != nil {
		return nil, err
	}
	defer text.Close()
	t, err := table.Open(text, table.Options{Separator: f.Separator, IsHeader: func(cells []string) bool {
		return len(cells) > 1 && named(cells, nodeNames[:4]) >= 0 && !slices.ContainsFunc(cells, isNumber)
	}})
	if err != nil {
		return nil, err
	}
	layout := nodeLayoutOf(t)
	switch {
	case strings.EqualFold(filepath.Ext(f.Path), ".node") && t.Width() >= 5:
		layout = nodeLayout{name: 5, id: -1, axes: map[string]int{"x": 0, "y": 1, "z": 2}}
		if t.Width() == 5 {
			layout.name = -1
		}
	case t.Spaced() && !layout.header && !isNumeric(t.Sample, 0) && len(layout.axes) == 0, t.Width() == 1:
		return readNameList(ctx, f)
	}
	return layout.read(t)
}

func nodeLayoutOf(t *table.Reader) nodeLayout {
	top := t.Sample[0]
	l := nodeLayout{name: named(top, nodeNames), id: -1, axes: map[string]int{}}
	if l.name >= 0 && recurs(t, l.name) {
		l.name = -1 // as in a list of ROI 1, ROI 2
	}
	used := []int{}
	for axis, names := range axisNames {
		if column := named(top, names); column >= 0 && (hasNumber(t.Sample, column) || !hasText(below(t), column)) {
			l.axes[axis], used = column, append(used, column)
		}
	}
	l.header = l.name >= 0 || len(l.axes) > 1 || top[0] == "" || isRowIndex(t) || numbersOverNames(t) || textOverNumbers(t, unused(t)...)
	if l.name >= 0 {
		l.id = named(top, []string{"id", "nodeid"}, l.name)
		return l
	}
	columns := unused(t, used...)
	if i := slices.IndexFunc(columns, func(column int) bool { return hasText(below(t), column) }); i >= 0 {
		l.name = columns[i]
	} else if len(columns) > 0 && !hasFractions(below(t), columns[0]) && mostlyDifferent(t.Sample, columns[0]) && (l.header || t.Width() != 3) {
		l.name = columns[0]
	}
	if rest := unused(t, l.name); !l.header && len(rest) == 3 && !slices.ContainsFunc(rest, func(column int) bool { return !isNumeric(t.Sample, column) }) {
		l.axes = map[string]int{"x": rest[0], "y": rest[1], "z": rest[2]}
	}
	return l
}

// numbersColumn finds an atlas's labels as BIDS heads them, or as FreeSurfer puts them before the names.
func (l nodeLayout) numbersColumn(t *table.Reader) int {
	if column := named(t.Sample[0], []string{"index", "label", "number", "value", "roi"}, l.name); l.header && column >= 0 {
		return column
	}
	if l.name == 1 && !isIndexName(t.Sample[0][0]) {
		return 0
	}
	return -1
}

// otherColumns returns those with no use yet. The row numbers of R and pandas are
// left out: they may count from 0 where the networks count from 1.
func (l nodeLayout) otherColumns(t *table.Reader) []int {
	used := append(slices.Collect(maps.Values(l.axes)), l.name, l.id)
	if isIndexName(t.Sample[0][0]) && isCount(cellsOf(below(t), 0)) {
		used = append(used, 0)
	}
	return unused(t, used...)
}

// keyColumns finds those that could hold ids, where none is headed so.
func (l nodeLayout) keyColumns(t *table.Reader) []int {
	if l.name < 0 || l.id >= 0 || key(t.Sample[0][l.name]) == "node" {
		return nil
	}
	return slices.DeleteFunc(l.otherColumns(t), func(column int) bool {
		return hasFractions(below(t), column) || !AreKeys(cellsOf(below(t), column), cellsOf(below(t), l.name))
	})
}

// AreKeys reports whether no id goes with two names.
func AreKeys(ids, names []string) bool {
	nameOf := make(map[string]string, len(ids))
	for row, id := range ids {
		if name, seen := nameOf[id]; seen && name != names[row] {
			return false
		}
		nameOf[id] = names[row]
	}
	return true
}

// notices tell of columns that look like positions, but whose header does not say so.
func (l nodeLayout) notices(t *table.Reader) []string {
	others := l.otherColumns(t)
	if len(l.axes) > 0 || len(others) < 2 || len(others) > 3 || slices.ContainsFunc(others, func(column int) bool { return !hasFractions(below(t), column) }) {
		return nil
	}
	return []string{fmt.Sprintf("columns %d and %d were not used; if they are positions, head them x and y, or UMAP_1 and UMAP_2", others[0]+1, others[1]+1)}
}

func (l nodeLayout) read(t *table.Reader) (*NodeTable, error) {
	nodes := &NodeTable{Positions: format.Positions{}, Keys: map[int][]string{}, Notices: l.notices(t)}
	numbers, keys := l.numbersColumn(t), l.keyColumns(t)
	if l.header {
		t.SkipHeader()
	}
	for t.Next() {
		if numbers >= 0 {
			nodes.Numbers = append(nodes.Numbers, string(t.Cell(numbers)))
		}
		for _, column := range keys {
			nodes.Keys[column] = append(nodes.Keys[column], format.CleanName(string(t.Cell(column))))
		}
		name := ""
		if l.id >= 0 {
			name = format.CleanName(string(t.Cell(l.id)))
			nodes.IDs = append(nodes.IDs, name)
		}
		if l.name >= 0 && len(t.Cell(l.name)) > 0 && string(t.Cell(l.name)) != "-" {
			name = format.CleanName(string(t.Cell(l.name)))
		}
		if name == "" {
			name = fmt.Sprint(len(nodes.Names) + 1)
		}
		nodes.Names = append(nodes.Names, name)
		for _, axis := range []string{"x", "y", "z", "lon", "lat"} {
			if column, has := l.axes[axis]; has {
				value, ok := t.Number(column)
				if !ok && !format.IsMissing(string(t.Cell(column))) || math.IsInf(value, 0) {
					return nil, fmt.Errorf("line %d: the %s coordinate %s is not a number; correct it, or leave it empty", t.Line(), axis, words.Quote(t.Cell(column)))
				}
				nodes.Positions[axis] = append(nodes.Positions[axis], value)
			}
		}
	}
	if t.Err() == nil && len(nodes.Names) == 0 {
		return nil, errNoRows
	}
	return nodes, t.Err()
}

// readNameList reads a name from each line, spaces and all.
func readNameList(ctx context.Context, f *format.File) (*NodeTable, error) {
	text, err := f.OpenText(ctx)
	if err != nil {
		return nil, err
	}
	defer text.Close()
	// No name holds the unit separator, so each line is one cell.
	t, err := table.Open(text, table.Options{Separator: '\x1f'})
	if err != nil {
		return nil, err
	}
	return nodeLayout{id: -1, header: named(t.Sample[0], nodeNames) == 0 || numbersOverNames(t)}.read(t)
}
