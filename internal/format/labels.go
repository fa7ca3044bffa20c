package format

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.org/holdfast/internal/words"
	"example.org/holdfast/partition"
)

// Partition turns labels into communities, in place. Each node comes with an index
// into labels, or a negative number; nodes whose label means absent or alone get that.
func (o Options) Partition(nodes []int32, labels []string) []int32 {
	const alone = -2
	meanings := make([]int32, len(labels))
	for i, label := range labels {
		switch {
		case IsAmong(label, o.Alone):
			meanings[i] = alone
		case IsMissing(label) || IsAmong(label, o.Missing):
			meanings[i] = partition.Absent
		default:
			meanings[i] = int32(i)
		}
	}
	next := int32(len(labels))
	for v, label := range nodes {
		if label >= 0 {
			if nodes[v] = meanings[label]; nodes[v] == alone {
				nodes[v] = next
				next++
			}
		}
	}
	return nodes
}

// NoteIfTurned gives a notice of a table with more partitions than nodes, which may well have a row a partition.
func (f *File) NoteIfTurned(table string, partitions, nodes int) {
	if partitions > nodes && !f.Transpose {
		f.Notify(fmt.Sprintf("read %s as %s of only %s; if each row is a network, add --transpose", table, words.Count(partitions, "partition"), words.Count(nodes, "node")))
	}
}

// NoteNoise gives a notice where -1 is the only negative label and no flag says what it means.
func (f *File) NoteNoise(labels []string) {
	found := false
	for _, label := range labels {
		if value, err := strconv.ParseFloat(label, 64); err == nil && value < 0 {
			if found = true; value != -1 {
				return
			}
		}
	}
	if found && !IsAmong("-1", f.Missing) && !IsAmong("-1", f.Alone) {
		f.Notify("the label -1 was read as a community; if it marks noise, --missing -1 makes its nodes absent; --alone -1 makes each a community of its own")
	}
}

// IsMissing reports whether a cell is one of the usual ways to write no value.
func IsMissing(cell string) bool {
	return cell == "" || cell == "NA" || cell == "<NA>" || cell == "#N/A" || strings.EqualFold(cell, "NaN")
}

// IsAmong also matches numbers by value, since programs write the label 0 as 0.0.
func IsAmong(label string, given []string) bool {
	return slices.ContainsFunc(given, func(other string) bool {
		if label == CleanName(other) {
			return true
		}
		y, err := strconv.ParseFloat(other, 64)
		if err != nil {
			return false
		}
		x, err := strconv.ParseFloat(label, 64)
		return err == nil && x == y
	})
}
