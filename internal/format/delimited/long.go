package delimited

import (
	"errors"
	"fmt"
	"slices"

	"example.org/holdfast/graph"
	"example.org/holdfast/internal/format"
	"example.org/holdfast/internal/table"
	"example.org/holdfast/internal/words"
)

// listLong reads partitions from a table with a row for each node in each network.
// A row goes through the splitter as a link from its node to its label.
func listLong(t *table.Reader, f *format.File) ([]format.Item, error) {
	split, node, label, err := longColumns(t, f.Options)
	if err != nil {
		return nil, err
	}
	top := t.Sample[0]
	if t.Padded || namesColumns(top, f.Options) || textOverNumbers(t, split, node, label) ||
		named(top, nodeNames) >= 0 || named(top, communityNames) >= 0 || isRowIndex(t) || numbersOverNames(t) {
		t.SkipHeader()
	} else if isWord(top[split]) && !recurs(t, split, node, label) {
		return nil, errHeaderOrRow(top)
	}
	s := splitter{table: t, column: split, spool: f.Spool, networkOf: wholeCell}
	var nodes, labels format.Index
	for t.Next() {
		list, errList := s.listForRow()
		v, errNode := addNode(&nodes, t, node)
		l, errLabel := labels.Add(t.Cell(label))
		if err := errors.Join(errList, errNode, errLabel); err != nil {
			return nil, fmt.Errorf("line %d: %w", t.Line(), err)
		}
		list.Add(int(v), int(l))
	}
	if err := t.Err(); err != nil {
		return nil, err
	}
	f.NoteNoise(labels.Names)
	allNodes, allLabels := &sharedNames{all: nodes.Names}, &sharedNames{all: labels.Names}
	return s.items(func(rows graph.List) (*format.Content, error) {
		names, labels := allNodes.keepUsed(rows.From), allLabels.keepUsed(rows.To)
		labelOf := slices.Repeat([]int32{-1}, len(names))
		for i, v := range rows.From {
			if earlier := labelOf[v]; earlier >= 0 && earlier != rows.To[i] {
				return nil, fmt.Errorf("the node %s is in both %s and %s; keep one row for it, or name the right --columns NODE,LABEL",
					words.Quote(names[v]), words.Quote(labels[earlier]), words.Quote(labels[rows.To[i]]))
			}
			labelOf[v] = rows.To[i]
		}
		return &format.Content{Kind: format.Partitions, Nodes: len(names), Names: names, Labels: f.Partition(labelOf, labels), LabelNames: labels}, nil
	})
}

func longColumns(t *table.Reader, o format.Options) (split, node, label int, err error) {
	header := t.Sample[0]
	split, columns, err := chosen(t, header, o)
	if err != nil {
		return 0, 0, 0, err
	}
	if len(o.Columns) == 0 {
		if columns = unused(t, split); isRowIndex(t) && len(columns) > 2 {
			columns = unused(t, split, 0)
		}
		label = named(header, communityNames, split)
		node = named(header, nodeNames, split, label)
		switch {
		case node >= 0 && label >= 0:
			columns = []int{node, label}
		case len(columns) == 2 && (node == columns[1] || label == columns[0]):
			slices.Reverse(columns)
		}
	}
	if len(columns) != 2 {
		return 0, 0, 0, fmt.Errorf("it is not clear which two of the columns %s are the node and its community; name them, as in --columns NODE,LABEL", words.Quotes(header, 8))
	}
	return split, columns[0], columns[1], nil
}
