package array

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.org/holdfast/internal/format"
	"example.org/holdfast/internal/words"
)

// A Catalogue is what a file holds.
type Catalogue struct {
	Arrays []*Array
	// Archive says that like arrays are a network each, as the members of an .npz
	// file are. In other files they are rivals, for --variable to choose among.
	Archive bool
}

// A Scanner finds the arrays in a file, reading as few of their values as it can.
type Scanner func(ctx context.Context, file *Source) (Catalogue, error)

// List is the [format.Lister] of a file whose arrays scan finds.
func List(ctx context.Context, f *format.File, scan Scanner) ([]format.Item, error) {
	file := newSource(f)
	defer file.listing.end()
	catalogue, err := scan(ctx, file)
	if err != nil {
		return nil, unlessInterrupted(ctx, err)
	}
	l := lister{File: f, kind: cmp.Or(f.As, format.Matrix), archive: catalogue.Archive}
	for _, a := range catalogue.Arrays {
		l.variables = flatten(l.variables, a.Name, a)
	}
	items, err := l.items(ctx)
	return items, unlessInterrupted(ctx, err)
}

type lister struct {
	*format.File
	kind      format.Kind
	archive   bool
	variables []*Array
}

func (l *lister) notef(format string, args ...any) { l.Notify(fmt.Sprintf(format, args...)) }

func (l *lister) items(ctx context.Context) ([]format.Item, error) {
	if l.kind != format.Matrix && (l.Split != "" || len(l.Columns) > 0) {
		return nil, errors.New("--split and --columns do not apply to arrays; leave them out, or save the table as CSV")
	}
	if strings.Contains(l.Variable, ",") && !l.isUnnamed() && find(l.variables, l.Variable) == nil {
		return l.itemsOfEach(ctx, strings.Split(l.Variable, ","))
	}
	return l.itemsOfOne(ctx, false)
}

// isUnnamed holds for a format with just one array, to which --variable does not apply.
func (l *lister) isUnnamed() bool { return len(l.variables) == 1 && l.variables[0].Name == "" }

// itemsOfEach reads several variables in turn, and gives once the notices that they share.
func (l *lister) itemsOfEach(ctx context.Context, names []string) (items []format.Item, err error) {
	one, file, given := *l, *l.File, map[string]bool{}
	one.File, file.Notify = &file, func(notice string) {
		if !given[notice] {
			given[notice] = true
			l.Notify(notice)
		}
	}
	for i := range names {
		names[i] = strings.TrimSpace(names[i])
	}
	if _, repeats := format.Repeated(names); repeats || slices.Contains(names, "") {
		return nil, fmt.Errorf("--variable %s has a name that is empty or comes twice; list each variable once", words.Quote(l.Variable))
	}
	for _, file.Variable = range names {
		own, err := one.itemsOfOne(ctx, true)
		if err != nil {
			return nil, err
		}
		items = append(items, own...)
	}
	return items, nil
}

// itemsOfOne reads one variable, or an archive. Among others, a network has the name
// by which --variable would choose it, such as "patients.3".
func (l *lister) itemsOfOne(ctx context.Context, amongOthers bool) ([]format.Item, error) {
	chosen, err := l.choose(ctx)
	if err != nil {
		return nil, err
	}
	parts, err := l.parts(ctx, chosen)
	if err != nil {
		return nil, err
	}
	var nodes nodeVariables
	if l.kind != format.Edges {
		if nodes, err = l.nodeVariables(ctx, chosen[0], parts); err != nil {
			return nil, err
		}
	}
	if !amongOthers {
		l.noteUnused(chosen, nodes)
	}
	if l.kind == format.Partitions {
		var labels []string
		for _, value := range negativeLabels(ctx, nil, chosen) {
			labels = append(labels, fmt.Sprint(value))
		}
		l.NoteNoise(labels)
	}
	items := make([]format.Item, len(parts))
	for i, p := range parts {
		if items[i].Read = l.reader(p, nodes); amongOthers {
			items[i].Name = p.array.Name
		} else if len(parts) > 1 {
			items[i].Name = p.name
		}
	}
	return items, nil
}

// choose returns the one variable to read, or the members of an archive.
func (l *lister) choose(ctx context.Context) ([]*Array, error) {
	pool := l.variables
	if l.Variable != "" && !l.isUnnamed() {
		if pool = find(l.variables, l.Variable); pool == nil {
			return nil, fmt.Errorf("there is no variable %s; the file holds %s; give one of those names to --variable", words.Quote(l.Variable), describe(l.variables))
		}
	}
	if len(pool) == 1 {
		return pool, nil
	}
	candidates := filter(pool, l.mayHold)
	if l.kind != format.Matrix && len(candidates) > 1 {
		candidates = filter(candidates, func(a *Array) bool { return !describesNodes(ctx, a) })
	}
	switch {
	case len(candidates) == 0:
		return nil, l.noneAmong(pool)
	case len(candidates) == 1 || l.archive && l.areAlike(candidates):
		return candidates, nil
	}
	example := candidates[max(slices.IndexFunc(candidates, func(a *Array) bool { return a.Form != Unreadable }), 0)]
	return nil, fmt.Errorf("several variables could be read: %s; choose one, as in --variable %s, or several with commas between, as in --variable A,B", describe(candidates), words.Quote(example.Name))
}

// mayHold reports whether a variable might be what the user means. It errs towards
// yes, so that a rival is not read in place of one that has to be refused.
func (l *lister) mayHold(a *Array) bool {
	switch {
	case a.Form == Cell || a.Form == Struct:
		return slices.ContainsFunc(a.Children, l.mayHold)
	case a.Len() < 2:
		return false
	case l.kind == format.Partitions:
		return a.Form != Sparse
	case l.kind == format.Edges:
		return a.Form != Sparse && l.isEdgeList(a)
	case l.kind == format.Series:
		return a.Form != Sparse && !a.isText() && !a.isVector()
	}
	lengths := slices.DeleteFunc(slices.Sorted(slices.Values(a.Shape)), func(length int) bool { return length == 1 })
	return !a.isText() && len(slices.Compact(lengths)) < len(lengths)
}

// areAlike reports whether arrays are one network each, on as many nodes.
func (l *lister) areAlike(arrays []*Array) bool {
	return !slices.ContainsFunc(arrays, func(a *Array) bool {
		return !l.isSingle(a) || l.nodesOf(a) != l.nodesOf(arrays[0])
	})
}

// noneAmong says what was found in place of a network, and what would be read.
func (l *lister) noneAmong(pool []*Array) error {
	var message string
	switch l.kind {
	case format.Edges:
		message = "found no edge list in %s; it needs a row a link, and 2 or 3 columns (--transpose for a column a link)"
	case format.Series:
		message = "found no series in %s; they need a dense array with a row a time point and a column a node, or a 3-D or cell array of those"
	case format.Partitions:
		message = "found no partitions in %s; they need a dense array with a row a node and a column a network"
	default:
		message = "found no square matrix, nor a 3-D or cell array of them, in %s; other arrays need --as edges, --as series or --as partitions"
	}
	message = fmt.Sprintf(message, describe(pool))
	if len(l.variables) > 1 {
		message += "; --variable chooses among the arrays"
	} else if len(pool) == 1 && len(pool[0].Children) > 0 {
		message += "; --variable chooses an element, such as " + pool[0].element(0).String()
	}
	if i := slices.IndexFunc(pool, func(a *Array) bool { return a.Form == Unreadable }); i >= 0 {
		return fmt.Errorf("%s. %w", message, pool[i].unreadable())
	}
	if l.As == "" && l.Variable == "" && !slices.ContainsFunc(pool, l.mayHold) {
		return fmt.Errorf("%w: %s", format.ErrNotNetwork, message)
	}
	return errors.New(message)
}

func (a *Array) unreadable() error { return fmt.Errorf("%s cannot be read: %s", a, a.Problem) }

// noteUnused says which variables were read, where the user did not say and others were not.
func (l *lister) noteUnused(chosen []*Array, nodes nodeVariables) {
	used := map[*Array]bool{nodes.names: true, nodes.positions: true}
	for _, a := range chosen {
		used[a] = true
	}
	unused := filter(l.variables, func(a *Array) bool { return !used[a] })
	if len(unused) > 0 && l.Variable != chosen[0].Name {
		l.notef("read %s, and passed over %s; --variable chooses another", quoteNames(chosen), quoteNames(unused))
	}
}

// negativeLabels adds those of some arrays to found. Two are enough to show that -1 is not the only one.
func negativeLabels(ctx context.Context, found []float64, arrays []*Array) []float64 {
	for _, a := range arrays {
		if found = negativeLabels(ctx, found, a.Children); !a.IsNumbers() {
			continue
		}
		// An error is reported when the networks are read.
		_ = a.eachNumber(ctx, func(values []float64) error {
			for _, value := range values {
				if value < 0 && len(found) < 2 && !slices.Contains(found, value) {
					found = append(found, value)
				}
			}
			return nil
		})
	}
	return found
}

// reader returns what reads one part. It keeps no hold on the other variables.
func (l *lister) reader(p part, nodes nodeVariables) func(context.Context) (*format.Content, error) {
	kind, options, series := l.kind, l.Options, l.oriented(p.array)
	names, positions := p.own(nodes.names), p.own(nodes.positions)
	arrays := append(filter([]*Array{p.array, names, positions}, func(a *Array) bool { return a != nil }), p.columns...)
	return sharing(arrays, func(ctx context.Context) (content *format.Content, err error) {
		var nodeNames []string
		if names != nil {
			if nodeNames, err = names.distinctNames(ctx); err != nil {
				return nil, names.placed(err)
			}
		}
		switch kind {
		case format.Edges:
			content, err = readEdges(ctx, p.columns)
		case format.Series:
			content, err = readSeries(ctx, series, nodeNames)
		case format.Partitions:
			content, err = readPartition(ctx, p.array, nodeNames, options)
		default:
			content, err = readMatrix(ctx, p.array, nodeNames)
		}
		if err != nil {
			return nil, p.array.placed(err)
		}
		if positions != nil {
			if content.Positions, err = readPositions(ctx, positions); err != nil {
				return nil, positions.placed(err)
			}
		}
		return content, nil
	})
}
