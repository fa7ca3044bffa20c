// Package gml reads the Graph Modelling Language (Himsolt 1997), and Gephi's dialect
// of it, in which ids may be any text and words need no quotes.
package gml

import (
	"context"

	"example.org/holdfast/internal/format"
	"example.org/holdfast/internal/format/cursor"
	"example.org/holdfast/internal/format/nodelink"
	"example.org/holdfast/internal/words"
)

// List is a [format.Lister]. Each graph in the file is a network.
func List(ctx context.Context, f *format.File) ([]format.Item, error) {
	return nodelink.Syntax{MayHoldSeveral: mayHoldSeveral, Parse: parse}.List(ctx, f)
}

func mayHoldSeveral(in *cursor.Cursor) bool {
	return nodelink.OpensTwoGraphs(in, func(before, after byte) bool {
		return (before <= ' ' || before == ']') && (after <= ' ' || after == '[')
	})
}

type reader struct {
	scanner
	network *nodelink.Network
}

func parse(in *cursor.Cursor, emit nodelink.Emit) {
	r := reader{in: in}
	for r.next(0) {
		if r.isList && string(r.key) == "graph" {
			r.network = nodelink.NewNetwork(in)
			name := r.graph()
			emit(name, r.network.Content())
		} else {
			r.refuseStructure()
		}
	}
	if r.network == nil {
		in.Failf("the file has no list graph [ ... ], so it is not GML; give it the ending of its format")
	}
}

// refuseStructure is for a pair that is passed over, which must not hide nodes or links.
func (r *reader) refuseStructure() {
	if !r.isList {
		return
	}
	switch string(nodelink.AppendLower(make([]byte, 0, 16), r.key)) {
	case "graph", "node", "edge":
		r.in.Failf("the list %s is out of place; write graph [ node [ ... ] edge [ ... ] ], in lower case and with no further nesting", words.Quote(r.key))
	}
}

func (r *reader) graph() (name string) {
	r.network.Links.Direction = nodelink.Undirected
	for depth := r.depth; r.next(depth); {
		switch {
		case r.isList && string(r.key) == "edge":
			r.edge()
		case r.isList && string(r.key) == "node":
			r.node()
		case r.isList:
			r.refuseStructure()
		case string(r.key) == "directed":
			r.network.Links.Direction = nodelink.DirectionOf(r.value)
		case string(r.key) == "label", string(r.key) == "name" && name == "":
			name = string(r.value)
		}
	}
	return name
}

// unset stands for an id, source or target that has not come yet.
const unset = -1

// identify reads an id, source or target, of which a list has one each.
func (r *reader) identify(v *int32, index func(id []byte) int32) {
	if *v != unset {
		r.in.Failf("a list has the key %s twice; remove one", words.Quote(r.key))
	}
	*v = index(r.value)
}

func (r *reader) node() {
	v := int32(unset)
	var node, drawn nodelink.Node
	for depth := r.depth; r.next(depth); {
		switch {
		case r.isList && string(r.key) == "graphics":
			r.graphics(&drawn)
		case r.isList && string(r.key) == "LabelGraphics":
			r.labelGraphics(&drawn)
		case r.isList:
			r.refuseStructure()
		case string(r.key) == "id":
			r.identify(&v, r.network.Declare)
		default:
			node.Set(r.key, r.value)
		}
	}
	if v == unset {
		r.network.Declare(nil)
	}
	node.Fill(&drawn)
	r.network.Nodes.Add(r.in, v, &node)
}

func (r *reader) graphics(drawn *nodelink.Node) {
	for depth := r.depth; r.next(depth); {
		if r.isList && string(r.key) == "center" {
			r.graphics(drawn)
		} else if len(r.key) == 1 {
			drawn.Set(r.key, r.value)
		}
	}
}

func (r *reader) labelGraphics(drawn *nodelink.Node) {
	for depth := r.depth; r.next(depth); {
		if string(r.key) == "text" {
			drawn.Set([]byte("label"), r.value)
		}
	}
}

func (r *reader) edge() {
	link := nodelink.Link{From: unset, To: unset}
	for depth := r.depth; r.next(depth); {
		switch string(r.key) {
		case "source":
			r.identify(&link.From, r.network.End)
		case "target":
			r.identify(&link.To, r.network.End)
		case "directed":
			link.Direction = nodelink.DirectionOf(r.value)
		case "id", "key": // numbers, but never weights
		default:
			if r.refuseStructure(); r.isList {
				r.value = []byte("[ ... ]")
			}
			r.network.Links.Set(r.in, &link, r.key, r.value)
		}
	}
	if link.From == unset || link.To == unset {
		r.network.End(nil)
	}
	r.network.Links.Add(r.in, &link)
}
