package input

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"

	"example.org/holdfast/internal/format"
	"example.org/holdfast/internal/format/delimited"
	"example.org/holdfast/internal/natural"
	"example.org/holdfast/internal/words"
)

// A nodeTable is the file that Options.Nodes names.
type nodeTable struct {
	path      string
	names     []string // of the rows, numbered where they repeat
	numbering string   // the notice of that
	listed    []string // the names that don't
	numbers   []string // what an atlas may call the rows
	byName    map[string]int
	byID      map[string]int
	positions format.Positions
}

func (in *Inputs) readNodes(ctx context.Context, o Options) error {
	f := &file{path: o.Nodes, options: format.Options{Encoding: o.Encoding}}
	err := f.measure(ctx)
	var read *delimited.NodeTable
	if err == nil {
		read, err = readNodeTable(ctx, f.asFormat(nil))
	}
	if err != nil {
		return fmt.Errorf("%s: %w", o.Nodes, explain(err))
	}
	in.Notices = append(in.Notices, About(o.Nodes, read.Notices...)...)
	in.files, in.nodes = append(in.files, f), in.newNodeTable(o.Nodes, read)
	if column, found := in.findIDs(ctx, read); found {
		in.Notices = append(in.Notices, Notice{o.Nodes, fmt.Sprintf("column %d has the networks' nodes, so it was read as their ids", column+1)})
		read.IDs = read.Keys[column]
		in.nodes = in.newNodeTable(o.Nodes, read)
	}
	return nil
}

// findIDs returns the one column that has all the first network's nodes, where the table's names don't fit them.
func (in *Inputs) findIDs(ctx context.Context, read *delimited.NodeTable) (column int, found bool) {
	if len(read.Keys) == 0 || len(in.sources) == 0 || in.regions != nil {
		return 0, false
	}
	first, err := in.sources[0].Read(ctx) // an error is reported when the networks are read
	if err != nil || first.Names == nil || in.nodes.name(&format.Content{Kind: first.Kind, Nodes: first.Nodes, Names: first.Names}) == nil {
		return 0, false
	}
	// Numbers that low could as well count the rows, and a column of ranks or ages would hold them too.
	couldCount := !slices.ContainsFunc(first.Names, func(name string) bool {
		value, ok := natural.Number(name)
		return !ok || value > len(read.Names)
	})
	fitting := 0
	for i, ids := range read.Keys {
		if strangers(first.Names, indexOf(ids)) == nil && delimited.AreKeys(ids, read.Names) && (!couldCount || areRowNumbers(ids)) {
			column, fitting = i, fitting+1
		}
	}
	return column, fitting == 1
}

func (in *Inputs) newNodeTable(path string, read *delimited.NodeTable) *nodeTable {
	t := &nodeTable{path: path, positions: read.Positions}
	dropRepeatedRows(read)
	if t.numbers = read.IDs; t.numbers == nil {
		t.numbers = read.Numbers
	}
	if _, repeats := format.Repeated(read.Names); repeats && read.IDs != nil {
		for row, id := range read.IDs {
			read.Names[row] = cmp.Or(id, read.Names[row])
		}
		in.Notices = append(in.Notices, Notice{path, "some labels repeat, so the nodes go by their ids"})
	}
	t.names, t.numbering = format.NumberRepeats(read.Names)
	// A network that names its own nodes finds one under its name as it stands, too.
	t.byName, t.byID = indexOf(t.names), indexOf(read.IDs)
	for row, name := range read.Names {
		if t.byName[name] = row; name == t.names[row] {
			t.listed = append(t.listed, name)
		}
	}
	return t
}

// dropRepeatedRows keeps each id's last row, as a table with a row a node and year has many.
func dropRepeatedRows(read *delimited.NodeTable) {
	kept, last := 0, indexOf(read.IDs)
	for row, id := range read.IDs {
		if last[id] == row || id == "" {
			read.IDs[kept], read.Names[kept] = id, read.Names[row]
			for _, values := range read.Positions {
				values[kept] = values[row]
			}
			kept++
		}
	}
	if read.IDs != nil {
		read.IDs, read.Names = read.IDs[:kept], read.Names[:kept]
	}
}

func indexOf(names []string) map[string]int {
	index := make(map[string]int, len(names))
	for i, name := range names {
		index[name] = i
	}
	return index
}

// strangers returns the names that are not in an index.
func strangers(names []string, index map[string]int) (unknown []string) {
	for _, name := range names {
		if _, known := index[name]; !known {
			unknown = append(unknown, name)
		}
	}
	return unknown
}

// name gives a network's nodes the table's names: by place if they have none, or
// only row numbers, and by id if that is what they go by.
func (t *nodeTable) name(c *format.Content) error {
	missing := strangers(c.Names, t.byName)
	switch {
	case c.Names == nil && c.Nodes != len(t.names):
		return fmt.Errorf("it has %s, but %s names %s, starting with %s; give one name for each row, in order, under no header or one named \"node\"%s",
			words.Count(c.Nodes, "unnamed node"), t.path, words.Number(len(t.names)), words.Quote(t.names[0]), turnedHint(c, len(t.names)))
	case c.Names == nil, len(missing) > 0 && c.Kind != Edges && c.Nodes == len(t.names) && areRowNumbers(c.Names) && len(strangers(c.Names, t.byID)) > 0:
		if c.Names = t.names; t.numbering != "" {
			c.Notices = append(c.Notices, t.numbering)
		}
	case len(missing) == 0:
	case len(t.byID) > 0 && len(strangers(c.Names, t.byID)) == 0:
		c.Names = slices.Clone(c.Names)
		for v, id := range c.Names {
			c.Names[v] = t.names[t.byID[id]]
		}
	case len(missing) == len(c.Names):
		return fmt.Errorf("none of its nodes, such as %s, is in %s, which has %s; head the column of matching names \"node\", or \"id\" if another is \"label\"",
			words.Quotes(missing[:min(len(missing), 2)], 2), t.path, words.Quotes(t.names, 2))
	default:
		c.Notef("%s not in %s: %s", words.Count(len(missing), "node is", "nodes are"), t.path, words.Quotes(missing, 3))
	}
	return nil
}

// areRowNumbers reports whether names are what pandas and R give rows that have none.
func areRowNumbers(names []string) bool {
	first := slices.Index([]string{"0", "1"}, names[0])
	for i, name := range names {
		if name != strconv.Itoa(first+i) {
			return false
		}
	}
	return true
}

// positionsOf picks some nodes' positions out of those of all the names in an index.
func positionsOf(nodes []string, index map[string]int, positions format.Positions) format.Positions {
	picked := format.Positions{}
	for axis := range positions {
		picked[axis] = slices.Repeat([]float64{math.NaN()}, len(nodes))
	}
	for v, name := range nodes {
		if row, known := index[name]; known {
			for axis, values := range positions {
				picked[axis][v] = values[row]
			}
		}
	}
	return picked
}
