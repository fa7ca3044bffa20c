package delimited

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"

	"example.org/holdfast/graph"
	"example.org/holdfast/internal/chronology"
	"example.org/holdfast/internal/format"
	"example.org/holdfast/internal/natural"
	"example.org/holdfast/internal/table"
	"example.org/holdfast/internal/words"
)

// batchRows is how many rows are read between visits to the spool.
const batchRows = 1 << 19

// A splitter deals a table's rows out to the networks that one column names.
type splitter struct {
	table  *table.Reader
	column int
	spool  *format.Spool
	// networkOf names a cell's network. It is the cell, unless times are cut into windows.
	networkOf func(cell []byte) ([]byte, error)

	names    format.Index
	networks []*splitNetwork
	lastCell []byte
	last     *splitNetwork
	rows     int
}

type splitNetwork struct {
	name    string
	line    int // of its first row
	batches []format.Batch
	latest  graph.List
}

// listForRow returns the list that the table's current row belongs in.
func (s *splitter) listForRow() (*graph.List, error) {
	if s.rows++; s.rows%batchRows == 0 {
		if err := s.flush(); err != nil {
			return nil, err
		}
	}
	cell := s.table.Cell(s.column)
	if s.last != nil && string(cell) == string(s.lastCell) {
		return &s.last.latest, nil
	}
	if len(cell) == 0 {
		return nil, fmt.Errorf("column %d, which --split names, is empty; fill it in, or remove the row", s.column+1)
	}
	name, err := s.networkOf(cell)
	if err != nil {
		return nil, err
	}
	i, err := s.names.Add(name)
	if err != nil {
		return nil, err
	}
	if int(i) == len(s.networks) {
		if i == format.MaxNetworks {
			return nil, fmt.Errorf("--split gives more networks than the limit of %s; choose another column, or group times with a wide --window", words.Number(format.MaxNetworks))
		}
		s.networks = append(s.networks, &splitNetwork{name: s.names.Names[i], line: s.table.Line()})
	}
	s.last, s.lastCell = s.networks[i], append(s.lastCell[:0], cell...)
	return &s.last.latest, nil
}

func (s *splitter) flush() error {
	for _, network := range s.networks {
		if len(network.latest.From) > 0 {
			batch, err := s.spool.Put(network.latest)
			if err != nil {
				return err
			}
			network.batches, network.latest = append(network.batches, batch), graph.List{}
		}
	}
	return nil
}

// items lists the networks in natural order, or by value if all their names are numbers.
func (s *splitter) items(content func(rows graph.List) (*format.Content, error)) ([]format.Item, error) {
	if err := s.flush(); err != nil {
		return nil, err
	}
	if len(s.networks) == 0 {
		return nil, errNoRows
	}
	if err := s.checkMissing(); err != nil {
		return nil, err
	}
	order := natural.Order(s.names.Names)
	if areNumbers(s.names.Names) {
		value := func(i int32) float64 { v, _ := table.SampleNumber(s.names.Names[i]); return v }
		slices.SortStableFunc(order, func(a, b int32) int { return cmp.Compare(value(a), value(b)) })
	}
	items := make([]format.Item, len(order))
	for position, i := range order {
		network := s.networks[i]
		items[position] = format.Item{Name: network.name, Read: func(context.Context) (*format.Content, error) {
			var rows graph.List
			for _, batch := range network.batches {
				if err := batch.AppendTo(&rows); err != nil {
					return nil, err
				}
			}
			return content(rows)
		}}
	}
	return items, nil
}

// checkMissing refuses NA among numbers or dates, as an empty cell is. Among other text it may be a name.
func (s *splitter) checkMissing() error {
	i := slices.IndexFunc(s.names.Names, format.IsMissing)
	if i < 0 {
		return nil
	}
	if others := slices.DeleteFunc(slices.Clone(s.names.Names), format.IsMissing); !areNumbers(others) && !chronology.AreDates(others) {
		return nil
	}
	return fmt.Errorf("line %d: column %d, which --split names, has %s among numbers or dates, so its value is missing; fill it in, or remove such rows",
		s.networks[i].line, s.column+1, words.Quote(s.names.Names[i]))
}

func areNumbers(names []string) bool {
	return len(names) > 0 && !slices.ContainsFunc(names, func(name string) bool { return !isNumber(name) })
}

func wholeCell(cell []byte) ([]byte, error) { return cell, nil }

func listSplitEdges(ctx context.Context, f *format.File) (items []format.Item, err error) {
	err = withTable(ctx, f, func(t *table.Reader) error {
		layout, err := edgeLayoutOf(t, f.Options)
		if err != nil {
			return err
		}
		if layout.first == maybeHeader {
			layout.first = isLink
		}
		s := splitter{table: t, column: layout.split, spool: f.Spool, networkOf: wholeCell}
		var w *windows
		if f.Window != "" {
			if w, err = findWindows(ctx, f, layout); err != nil {
				return err
			}
			s.networkOf = w.name
		}
		r := edgeReader{edgeLayout: layout, table: t}
		if err := r.readInto(s.listForRow); err != nil {
			return err
		}
		names := &sharedNames{all: r.nodes.Names()}
		notify(f, t.Notices, r.notices, r.missingNotices(names.all), w.notices(len(s.networks)))
		nodes := r.nodes
		items, err = s.items(func(links graph.List) (*format.Content, error) {
			nodes.Resolve(links.From, links.To)
			own := names.keepUsed(links.From, links.To)
			return &format.Content{Kind: format.Edges, Nodes: len(own), Names: own, Links: links}, nil
		})
		return err
	})
	return items, err
}

func notify(f *format.File, notices ...[]string) {
	for _, notice := range slices.Concat(notices...) {
		f.Notify(notice)
	}
}

// sharedNames are those of all a table's networks, of which each may use few.
type sharedNames struct {
	all     []string
	numbers sync.Pool // of *[]int32: a zero for each name, so that a network's cost follows its own size
}

// keepUsed returns the names that some lists refer to, and renumbers the lists to match.
func (s *sharedNames) keepUsed(lists ...[]int32) []string {
	spare, ok := s.numbers.Get().(*[]int32)
	if !ok {
		spare = new(make([]int32, len(s.all)))
	}
	defer s.numbers.Put(spare)
	numbers := *spare
	var used []int32
	for _, list := range lists {
		for i, v := range list {
			if numbers[v] == 0 {
				used = append(used, v)
				numbers[v] = int32(len(used))
			}
			list[i] = numbers[v] - 1
		}
	}
	names := make([]string, len(used))
	for i, v := range used {
		names[i], numbers[v] = s.all[v], 0
	}
	return names
}
