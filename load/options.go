package load

import (
	"example.org/holdfast/connect"
	"example.org/holdfast/graph"
	"example.org/holdfast/internal/format"
	"example.org/holdfast/internal/input"
)

// A Kind is what a file holds.
type Kind = format.Kind

// The kinds of content.
const (
	Edges      = format.Edges
	Matrix     = format.Matrix
	Series     = format.Series
	Partitions = format.Partitions
)

// Kinds lists every kind.
func Kinds() []Kind { return input.Kinds() }

// An Axis is one along which a 3-D array can hold its networks: "first" or "last".
type Axis = format.Axis

// A Negative is a way to treat negative weights.
type Negative = connect.Negative

// The ways to treat negative weights.
const (
	Signed   = connect.Signed // keep them, and so use signed modularity
	Drop     = connect.Drop
	Absolute = connect.Absolute
)

// Negatives lists every way, the default first.
func Negatives() []Negative { return input.Negatives() }

// Options say how to read. The zero value reads whatever is unambiguous.
type Options struct {
	// As is the kind of content. Series and partitions in tables and arrays need it.
	As Kind
	// Split is the column, by name or position from 1, that tells a table's networks apart.
	Split string
	// Window cuts the times in the Split column into spans of this width: a number,
	// a time such as 15m, 1h or 7d, or calendar months or years such as 3mo or 1y.
	Window string
	// Columns are a table's source, target and perhaps weight, by name or position
	// from 1. For partitions they are the node and then its labels.
	Columns []string
	// Nodes is a file that lists the nodes. Unnamed rows take their names from it.
	Nodes string
	// Variable is the array to read from a file that holds several, or a list of them with commas between.
	Variable string
	// Sheet is the sheet to read from a workbook, by name or position from 1.
	Sheet string
	// Transpose reads partitions with a row a network and a column a node, series with
	// a row a node, or an array with a column a link.
	Transpose bool
	// Stack is the axis along which a 3-D array of series holds its networks. By default
	// it is the first in NumPy's files and the last in MATLAB's.
	Stack Axis
	// Mask is a NIfTI image whose voxels are the nodes, and Atlas one whose regions are. They
	// take series out of 4-D images, and give the nodes of any input their places.
	Mask, Atlas string
	// Encoding is that of text with no byte-order mark, if it is not UTF-8.
	Encoding string
	// Alone are labels whose nodes are each a community of their own.
	Alone []string
	// Missing are labels that mean absent, beside empty cells, NA and NaN. An edge table's
	// rows with one as an end are left out, unless it is a whole number from 0 up.
	Missing []string
	// Rules say what to do with repeated links and loops.
	Rules graph.Rules
	// Density, MeanDegree, SizeExponent, Threshold and SpanningTree say which links to keep, as in [connect.Rule].
	Density, MeanDegree, SizeExponent float64
	Threshold                         *float64
	SpanningTree                      bool
	// Negative says what to do with negative weights; the default is to keep them.
	Negative Negative
	// Binary then gives every link the weight 1, or -1 if it is still negative.
	Binary bool
	// Threads is how many files are looked at at once, or how many threads correlate series; 0 for as many as there are cores.
	Threads int
}

// Validate says which options don't fit together, if any.
func (o Options) Validate() error { return input.Options(o).Validate() }
