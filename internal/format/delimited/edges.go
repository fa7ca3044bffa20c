package delimited

import (
	"fmt"
	"math"
	"regexp"
	"slices"

	"example.org/holdfast/graph"
	"example.org/holdfast/internal/format"
	"example.org/holdfast/internal/memory"
	"example.org/holdfast/internal/table"
	"example.org/holdfast/internal/words"
)

func (e edgeLayout) read(t *table.Reader) (*format.Content, error) {
	c := &format.Content{Kind: format.Edges}
	room := t.ExpectedRows + t.ExpectedRows/16
	if c.Links.From, c.Links.To = memory.Make[int32](0, room), memory.Make[int32](0, room); e.weight >= 0 {
		c.Links.Weights = memory.Make[float64](0, room)
	}
	r := edgeReader{edgeLayout: e, table: t}
	if err := r.readInto(func() (*graph.List, error) { return &c.Links, nil }); err != nil {
		return nil, err
	}
	if err := r.settleFirstRow(&c.Links); err != nil {
		return nil, err
	}
	if r.unweighed == len(c.Links.From) {
		c.Links.Weights = nil
	} else if r.unweighed > 0 {
		r.notices = append(r.notices, words.Count(r.unweighed, "link has", "links have")+" no weight, and got 1")
	}
	c.Names = r.nodes.Names()
	r.nodes.Resolve(c.Links.From, c.Links.To)
	c.Nodes, c.Notices = len(c.Names), slices.Concat(r.notices, r.missingNotices(c.Names))
	return c, nil
}

type edgeReader struct {
	edgeLayout
	table     *table.Reader
	nodes     format.Numbering
	sides     map[int32]uint8 // while the ends are only a guess: 1 for a source, 2 for a target
	unweighed int             // links whose attributes have no weight
	leftOut   int             // rows with a missing end
}

// readInto adds each row's link to the list that listFor gives for it.
func (r *edgeReader) readInto(listFor func() (*graph.List, error)) error {
	t := r.table
	r.sides = map[int32]uint8{}
	if r.first != isLink {
		t.SkipHeader()
	}
	plain := &table.Plain{Decimal: r.weight == t.Width()-1}
	for top := t.Sample[0]; t.Next(); {
		source, target := t.Cell(r.source), t.Cell(r.target)
		if r.first == isHeader && string(source) == top[r.source] && string(target) == top[r.target] && r.repeatsHeader() {
			continue
		}
		if len(r.missing) > 0 && r.leaveOut(string(source), string(target)) {
			continue
		}
		list, err := listFor()
		if err == nil {
			err = r.add(list, source, target)
		}
		if err != nil {
			return fmt.Errorf("line %d: %w", t.Line(), err)
		}
		if r.split < 0 && !r.guessed && !r.attributes {
			r.addPlain(list, plain)
		}
	}
	if err := t.Err(); err != nil {
		return err
	}
	if r.guessed && len(r.sides) > 0 {
		return fmt.Errorf("no name is in both the columns %s and %s; if they are nodes and their communities, use --as partitions, and if they are links, --as edges",
			words.Quote(t.Sample[0][r.source]), words.Quote(t.Sample[0][r.target]))
	}
	return nil
}

// leaveOut reports whether a row has a missing end, and counts it if so.
func (r *edgeReader) leaveOut(source, target string) bool {
	missing := r.isMissing(source, target)
	if missing {
		r.leftOut++
	}
	return missing
}

// missingNotices tell of the rows left out, and of nodes whose names may mean no value.
func (r *edgeReader) missingNotices(names []string) (notices []string) {
	if r.leftOut > 0 {
		notices = append(notices, "left out "+words.Count(r.leftOut, "row")+" with an end that --missing names")
	}
	for _, name := range names {
		if format.IsMissing(name) {
			notices = append(notices, fmt.Sprintf("%s was read as a node's name; if it means no value, --missing %[1]s leaves out its rows", words.Quote(name)))
		}
	}
	return notices
}

// repeatsHeader reports whether the row is the header again, as where files were joined.
func (r *edgeReader) repeatsHeader() bool {
	for column, name := range r.table.Sample[0] {
		if string(r.table.Cell(column)) != name {
			return false
		}
	}
	return true
}

func (r *edgeReader) add(list *graph.List, source, target []byte) error {
	if len(source) == 0 || len(target) == 0 {
		return fmt.Errorf("a link needs two ends, but this row has %s and %s; name both, or remove the row", words.Quote(source), words.Quote(target))
	}
	from, err := r.nodes.Token(source)
	if err != nil {
		return err
	}
	to, err := r.nodes.Token(target)
	if err != nil {
		return err
	}
	if len(list.From) >= 2*graph.MaxLinks {
		return fmt.Errorf("there are more links than the limit of %s", words.Number(graph.MaxLinks))
	}
	if r.guessed {
		r.sides[from] |= 1
		r.sides[to] |= 2
		r.guessed = r.sides[from] != 3 && r.sides[to] != 3
	}
	if r.weight < 0 {
		list.Add(int(from), int(to))
		return nil
	}
	weight, err := r.readWeight()
	list.AddWeighted(int(from), int(to), weight)
	return err
}

// addPlain adds the rows that follow, for as long as they are only numbers.
func (r *edgeReader) addPlain(list *graph.List, rows *table.Plain) {
	for len(list.From) < 2*graph.MaxLinks-table.MaxPlainCells && r.table.ReadPlain(rows) {
		start := len(list.From)
		list.From, list.To = rows.AppendColumn(list.From, r.source), rows.AppendColumn(list.To, r.target)
		r.nodes.AddValues(list.From[start:]...)
		r.nodes.AddValues(list.To[start:]...)
		if r.weight >= 0 {
			list.Weights = rows.AppendNumbers(list.Weights, r.weight)
		}
	}
}

var weightAttribute = regexp.MustCompile(`['"]weight['"]: *(?:np\.\w+\()?['"]?([^,)}'"]*)`)

func (r *edgeReader) readWeight() (weight float64, err error) {
	cell, ok := r.table.Cell(r.weight), false
	if !r.attributes {
		weight, ok = r.table.Number(r.weight)
	} else if match := weightAttribute.FindSubmatch(cell); match != nil {
		weight, ok = table.ParseNumber(match[1])
	} else if len(cell) > 0 && cell[0] == '{' {
		r.unweighed++
		return 1, nil
	}
	if !ok || math.IsNaN(weight) || math.IsInf(weight, 0) {
		return 0, fmt.Errorf("the weight %s in column %d is not a finite number; correct it, or remove the row", words.Quote(cell), r.weight+1)
	}
	return weight, nil
}

// settleFirstRow decides on a first row that might be a header, now that all the
// nodes are known. Such a row has no weight, or that would have shown what it is.
func (r *edgeReader) settleFirstRow(list *graph.List) error {
	if r.first == isLink || r.first == isHeader {
		return nil
	}
	source, target := r.table.Sample[0][r.source], r.table.Sample[0][r.target]
	if r.leaveOut(source, target) {
		return nil
	}
	names := r.nodes.Names()
	recurs := slices.Contains(names, format.CleanName(source)) || slices.Contains(names, format.CleanName(target))
	switch {
	case recurs:
	case r.first == likelyHeader:
		return nil
	case len(list.From) < min(len(names), 10) || len(names) == 0:
		// In a handful of links, a pair with no others is no surprise.
		r.notices = append(r.notices, fmt.Sprintf("the first row, %s and %s, was read as a link and not as a header", words.Quote(source), words.Quote(target)))
	default:
		return fmt.Errorf("the first row, %s and %s, could be a header or a link; for a header name those --columns, and for a link put a header source,target above it",
			words.Quote(source), words.Quote(target))
	}
	return r.add(list, []byte(source), []byte(target))
}
