package input

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"example.org/holdfast/internal/words"
)

// A Roster joins networks by their nodes' names. The zero value is empty.
type Roster struct {
	// Names are the nodes of all the networks so far, in the order they first came.
	Names []string

	index       map[string]int32
	lastNodes   []string
	lastNumbers []int32
	unnamed     *Network // the first, without its graph
}

// NewRoster returns a roster that starts with the nodes of the node table, if there is one.
func (in *Inputs) NewRoster() *Roster {
	r := &Roster{}
	if in.nodes != nil {
		r.number(in.nodes.listed)
	}
	return r
}

// Add returns the index in Names of each of a network's nodes. The slice is read-only.
// It refuses unnamed networks of different sizes, since their rows can't be matched.
func (r *Roster) Add(n *Network) ([]int32, error) {
	if n.Unnamed && r.unnamed == nil {
		r.unnamed = &Network{Name: n.Name, Declared: n.Declared}
	}
	if n.Unnamed && n.Declared != r.unnamed.Declared {
		return nil, fmt.Errorf("it has %s, but %s has %s; with no names, rows can't be matched: name them, or keep an empty row for each absent node",
			words.Count(n.Declared, "node"), words.Quote(r.unnamed.Name), words.Number(r.unnamed.Declared))
	}
	if !areSame(n.Nodes, r.lastNodes) {
		r.lastNodes, r.lastNumbers = n.Nodes, r.number(n.Nodes)
	}
	return r.lastNumbers, nil
}

// areSame is slices.Equal, without a look at each name where networks share one list.
func areSame(a, b []string) bool {
	return len(a) == len(b) && (len(a) > 0 && &a[0] == &b[0] || slices.Equal(a, b))
}

func (r *Roster) number(names []string) []int32 {
	if r.index == nil {
		r.index = make(map[string]int32, len(names))
	}
	numbers := make([]int32, len(names))
	for v, name := range names {
		number, known := r.index[name]
		if !known {
			number = int32(len(r.Names))
			r.Names, r.index[name] = append(r.Names, name), number
		}
		numbers[v] = number
	}
	return numbers
}

// Lookalikes returns a notice of names that differ only by case or spacing, if there
// are any. They are different nodes, which is seldom what was meant.
func (r *Roster) Lookalikes() []Notice {
	var pairs []string
	first := map[string]string{}
	for _, name := range r.Names {
		folded := fold(name)
		if folded == name {
			continue
		}
		other, seen := first[folded]
		if _, isName := r.index[folded]; isName {
			other, seen = folded, true
		}
		if seen {
			pairs = append(pairs, words.Quote(other)+" / "+words.Quote(name))
		} else {
			first[folded] = name
		}
	}
	if pairs == nil {
		return nil
	}
	return []Notice{{Text: "these names differ only by case or spacing, and count as different nodes: " + words.List(pairs, 5)}}
}

func fold(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || r == '_' || r == '\u200b' || r == '\ufeff' {
			return -1
		}
		return unicode.ToLower(r)
	}, strings.TrimSuffix(norm.NFKC.String(name), "."))
}
