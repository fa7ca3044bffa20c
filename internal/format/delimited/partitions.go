package delimited

import (
	"bytes"
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.org/holdfast/internal/format"
	"example.org/holdfast/internal/table"
	"example.org/holdfast/internal/words"
)

var errNoRows = errors.New("the table has a header but no rows; check that the file was saved whole")

func listPartitions(ctx context.Context, f *format.File) (items []format.Item, err error) {
	err = withTable(ctx, f, func(t *table.Reader) error {
		if f.Split != "" {
			items, err = listLong(t, f)
		} else {
			items, err = listWide(t, f)
		}
		notify(f, t.Notices)
		return err
	})
	return items, err
}

// A wideLayout is a table with a row a node and a column a network.
type wideLayout struct {
	node   int // -1 if the nodes are unnamed
	labels []int
}

func listWide(t *table.Reader, f *format.File) (items []format.Item, err error) {
	if f.Transpose {
		if t, err = transposed(t); err != nil {
			return nil, err
		}
	}
	isResult := strings.EqualFold(filepath.Base(f.Path), "partitions.csv")
	w, err := wideLayoutOf(t, f.Options)
	if err == nil && len(f.Columns) == 0 {
		err = w.check(t, isResult)
	}
	if err != nil {
		return nil, err
	}
	hasHeader, err := w.hasHeader(t, f.Options)
	if err != nil {
		return nil, err
	}
	if hasHeader {
		t.SkipHeader()
	} else {
		noteColumnNumbers(t)
	}
	nodes, columns, labels, err := w.read(t)
	if err != nil {
		return nil, err
	}
	if w.node < 0 || named(t.Sample[0], nodeNames) != w.node { // no header says that the rows are nodes
		f.NoteIfTurned("the table", len(columns), len(columns[0]))
	}
	f.NoteNoise(labels.Names)
	// One partition is named after its file, unless that is a result's, whose header says more.
	byFile := len(w.labels) == 1 && !isResult
	for i, column := range w.labels {
		c := &format.Content{Kind: format.Partitions, Nodes: len(columns[i]), Names: nodes, Labels: f.Partition(columns[i], labels.Names), LabelNames: labels.Names}
		name := strconv.Itoa(i + 1)
		if top := t.Sample[0][column]; hasHeader && top != "" {
			name = format.CleanName(top)
		}
		if byFile {
			name = ""
		}
		items = append(items, format.Item{Name: name, Read: func(context.Context) (*format.Content, error) { return c, nil }})
	}
	return items, nil
}

func wideLayoutOf(t *table.Reader, o format.Options) (wideLayout, error) {
	header := t.Sample[0]
	_, columns, err := chosen(t, header, o)
	switch {
	case err != nil:
		return wideLayout{}, err
	case len(columns) == 1:
		return wideLayout{-1, columns}, nil
	case len(columns) > 1:
		return wideLayout{columns[0], columns[1:]}, nil
	case t.Width() > format.MaxNetworks+1:
		return wideLayout{}, fmt.Errorf("there are more columns than the limit of %s networks; if each row is a network, use --transpose", words.Number(format.MaxNetworks))
	case t.Width() == 1:
		return wideLayout{-1, []int{0}}, nil
	case header[0] == "node" && !hasFractions(below(t), 1):
		return wideLayout{0, unused(t, 0)}, nil
	}
	if _, _, hasEnds := endsOf(header); hasEnds && isKnownHeader(header, format.Options{}) || hasFractions(below(t), unused(t, 0)...) && t.Width() < 6 {
		return wideLayout{}, fmt.Errorf("%w of community labels: its first row is %s; leave out --as partitions, or choose --columns NODE,LABEL",
			format.ErrNotNetwork, words.Quotes(header, 6))
	}
	node := named(header, slices.DeleteFunc(slices.Clone(nodeNames), func(name string) bool { return name == "label" || name == "region" }))
	switch {
	case isRowIndex(t) && (node == 1 || isNumeric(below(t), 0) && hasText(below(t), 1) && mostlyDifferent(below(t), 1)):
		return wideLayout{1, unused(t, 0, 1)}, nil
	case node >= 0:
		return wideLayout{node, unused(t, node)}, nil
	case header[0] == "" && len(t.Sample) > 1 && t.Sample[1][0] != "" && mostlyDifferent(below(t), 0), mostlyDifferent(t.Sample, 0):
		return wideLayout{0, unused(t, 0)}, nil
	}
	for column := range t.Width() {
		if hasText(below(t), column) && (column == 0 || !hasText(below(t), 0)) || len(t.Sample) > enoughRows && mostlyDifferent(below(t), column) {
			return wideLayout{}, fmt.Errorf("the first column repeats, so it can't name the nodes of %s; if a column tells the networks apart, use --split; otherwise choose --columns NODE,LABEL, or add a first column named node",
				words.Quotes(header, 6))
		}
	}
	return wideLayout{-1, unused(t)}, nil
}

// cellMeasure matches what Seurat and Scanpy count in each cell. Whole numbers can pass for labels, so only the name tells.
var cellMeasure = regexp.MustCompile(`(?i)^(n(Count|Feature)_[a-z]+|nUMI|nGene|n_genes|n_counts|(log1p_)?(n_genes_by_counts|total_counts(_[a-z]+)?)|(pct_counts_|percent[._])[a-z]+)$`)

// check refuses to read further names or measurements, as in a node table, as partitions.
// A result's networks can have any name.
func (w wideLayout) check(t *table.Reader, isResult bool) error {
	const remedy = "choose --columns NODE,LABEL[,LABEL...]"
	rows, header := below(t), t.Sample[0]
	for _, column := range w.labels {
		if !isResult && cellMeasure.MatchString(header[column]) {
			return fmt.Errorf("column %d, %s, is a measurement of each cell, not a clustering; %s", column+1, words.Quote(header[column]), remedy)
		}
		mayBeNumbers := column < w.node || column == 1 && isRowIndex(t) && isNumeric(rows, 0) && !areColumnNumbers(header[1:])
		if len(rows) >= enoughRows && mostlyDifferent(rows, column) && (mayBeNumbers || hasText(rows, column) || hasFractions(rows, column)) {
			return fmt.Errorf("column %d, %s, has another value in nearly every row, unlike communities; %s", column+1, words.Quote(header[column]), remedy)
		}
	}
	return nil
}

// hasHeader decides whether the first row names the columns or is a node's.
func (w wideLayout) hasHeader(t *table.Reader, o format.Options) (bool, error) {
	top := t.Sample[0]
	isCommunityWord := func(column int) bool { return named(top[column:column+1], communityNames) == 0 }
	if t.Padded || namesColumns(top, o) || numbersOverNames(t) || textOverNumbers(t, w.labels...) || slices.ContainsFunc(w.labels, isCommunityWord) {
		return true, nil
	}
	if w.node >= 0 && (top[w.node] == "" || named(top[w.node:w.node+1], nodeNames) == 0 || textOverNumbers(t, w.node)) {
		return true, nil
	}
	names := make([]string, len(w.labels))
	for i, column := range w.labels {
		names[i] = top[column]
	}
	if _, repeats := format.Repeated(names); repeats || slices.ContainsFunc(names, format.IsMissing) {
		return false, nil
	}
	// A node's name is like the others', or has digits, where a header's seldom does.
	isNode := w.node >= 0 && hasStem(t, w.node)
	isTitle := w.node >= 0 && !isNode && !strings.ContainsAny(top[w.node], "0123456789")
	switch {
	case isNode:
		return false, nil
	case len(names) > 2 && isCount(names): // numbered networks, whose numbers are labels too
	case recurs(t, w.labels...):
		return false, nil
	case len(names) > 1 && isTitle && !slices.ContainsFunc(names, isBelowYears):
		t.Notices = append(t.Notices, fmt.Sprintf("the first row, %s, was read as a header, not as a node", words.Quotes(top, 3)))
		return true, nil
	case len(names) == 1 && (isBelowYears(names[0]) || w.node >= 0 && isNumber(names[0])):
		return false, nil
	}
	return false, fmt.Errorf("the first row, %s, could be a header or a node's communities; start the table with a header, and name its first column node (or its only column community)", words.Quotes(top, 4))
}

// isBelowYears reports whether a cell is a number as small as communities' labels usually are.
func isBelowYears(cell string) bool {
	value, ok := table.SampleNumber(cell)
	return ok && value < 1000
}

// read returns the nodes' names, and for each network each node's index into the labels.
func (w wideLayout) read(t *table.Reader) (names []string, columns [][]int32, labels *format.Index, err error) {
	var nodes format.Index
	labels, columns = &format.Index{}, make([][]int32, len(w.labels))
	for row := 0; t.Next(); row++ {
		if w.node >= 0 {
			v, err := addNode(&nodes, t, w.node)
			if err == nil && int(v) != row {
				err = fmt.Errorf("the node %s comes again; keep one row a node, or use --split if a column tells the networks apart", words.Quote(t.Cell(w.node)))
			}
			if err != nil {
				return nil, nil, nil, fmt.Errorf("line %d: %w", t.Line(), err)
			}
		}
		for i, column := range w.labels {
			label, err := labels.Add(t.Cell(column))
			if err != nil {
				return nil, nil, nil, fmt.Errorf("line %d: %w", t.Line(), err)
			}
			if row == cap(columns[i]) {
				columns[i] = slices.Grow(columns[i], max(row, min(t.ExpectedRows+t.ExpectedRows/16, 64*row)-row))
			}
			columns[i] = append(columns[i], label)
		}
	}
	switch {
	case t.Err() != nil:
		err = t.Err()
	case len(columns[0]) == 0:
		err = errNoRows
	case w.node < 0 && t.Gap() > 0:
		err = fmt.Errorf("the blank row above line %d could be an absent node, and the nodes have no names; remove it, or write NA in it", t.Gap())
	}
	return nodes.Names, columns, labels, err
}

func addNode(nodes *format.Index, t *table.Reader, column int) (int32, error) {
	if len(t.Cell(column)) == 0 {
		return 0, fmt.Errorf("the node in column %d has no name; give it one, or remove the row", column+1)
	}
	return nodes.Add(t.Cell(column))
}

func transposed(t *table.Reader) (*table.Reader, error) {
	var columns [][]string
	if t.Padded {
		columns = append(columns, t.Sample[0])
		t.SkipHeader()
	}
	for t.Next() {
		column := make([]string, t.Width())
		for i := range column {
			column[i] = string(t.Cell(i))
		}
		columns = append(columns, column)
	}
	var text bytes.Buffer
	out, row := csv.NewWriter(&text), make([]string, len(columns))
	for i := range t.Width() {
		for j, column := range columns {
			if row[j] = column[i]; row[j] == "" && i+j > 0 {
				row[j] = "NA"
			}
		}
		_ = out.Write(row) // memory can't fail
	}
	if out.Flush(); t.Err() != nil {
		return nil, t.Err()
	}
	return table.Open(&text, table.Options{Separator: ','})
}
