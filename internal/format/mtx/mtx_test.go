package mtx_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"example.org/holdfast/internal/format"
	"example.org/holdfast/internal/format/array/arraytest"
	"example.org/holdfast/internal/format/mtx"
)

func file(kind, body string) []byte { return []byte("%%MatrixMarket matrix " + kind + "\n" + body) }

func general(body string) []byte { return file("coordinate real general", body) }

var sound = []arraytest.Case{
	{Name: "general", Data: general("% note\n\n3 3 3\n1 2 0.5\n 2\t1  5e-1 \n\n3 3 1"), Want: "3 nodes 1-2:0.5"},
	{Name: "symmetric", Data: file("coordinate integer symmetric", "3 3 2\n2 1 4\n3 2 -5\n"), Want: "3 nodes 1-2:4 2-3:-5"},
	{Name: "either triangle", Data: file("coordinate real symmetric", "3 3 2\n2 1 4\n2 3 5\n"), Want: "3 nodes 1-2:4 2-3:5"},
	{Name: "skew", Data: file("coordinate real skew-symmetric", "2 2 1\n2 1 4\n"), Want: "2 nodes", Notice: "cancel"},
	{Name: "pattern", Data: []byte("%MatrixMarket MATRIX Coordinate Pattern General\r\n3 3 3\r\n1 2\r\n2 1\r\n2 3\r\n"), Want: "3 nodes 1-2:1 2-3:1"},
	{Name: "binary", Data: general("3 3 4\n2 3 1\n1 2 1\n2 1 1\n1 3 0\n"), Want: "3 nodes 1-2:1 2-3:1"},
	{Name: "ones add", Data: general("3 3 3\n2 3 1\n1 2 1\n2 3 1\n"), Want: "3 nodes 1-2:1 2-3:2"},
	{Name: "plain lines", Data: general("4 4 5\n1 2 1\n1 3 -0.25\n2\t4 5e-1\n% note\n2 3 2\n3 4 7\n% the end\n"), Want: "4 nodes 1-2:1 1-3:-0.25 2-3:2 2-4:0.5 3-4:7"},
	{Name: "absent", Data: file("coordinate real symmetric", "3 3 3\n2 1 nan\n3 1 2\n3 2 NaN\n"), Want: "3 nodes 1-3:2", Notice: "whole row is NaN: 2"},
	{Name: "array", Data: file("array real general", "2 2\n0\n0.5\n0.25\n0\n"), Want: "2 nodes 1-2:0.75"},
	{Name: "symmetric array", Data: file("array real symmetric", "4 4\n9\n1\n2\n3\n9\n4\n5\n9\n6\n9\n"), Want: "4 nodes 1-2:1 1-3:2 1-4:3 2-3:4 2-4:5 3-4:6"},
	{
		Name: "skew array", Data: file("array integer skew-symmetric", "3 3\n1\n2\n3\n"), As: format.Edges,
		Want: "5 nodes [0 1 2 -1 3] 1-2:-3 1-4:-2",
	},
	{Name: "partitions", Data: file("array integer general", "3 2\n1\n1\n2\n1\n2\n2\n"), As: format.Partitions, Want: "1: 3 nodes [0 0 1] | 2: 3 nodes [0 1 1]"},
}

func TestReading(t *testing.T) { arraytest.Check(t, mtx.List, sound) }

func TestRefusals(t *testing.T) {
	arraytest.CheckCheaply(t, mtx.List, []arraytest.Case{
		{Name: "no banner", Data: []byte("2 2 1\n1 2 1\n"), Refusal: "line 1 is not a banner"},
		{Name: "unknown", Data: file("coordinate real upper", ""), Refusal: `line 1: "upper" is not known`},
		{Name: "complex", Data: file("coordinate complex hermitian", "2 2 0\n"), Refusal: "complex numbers"},
		{Name: "pattern array", Data: file("array pattern general", "2 2\n"), Refusal: "a pattern has no values"},
		{Name: "sizes", Data: general("2 2\n"), Refusal: "line 2: \"2 2\" should be the numbers of rows, columns and entries"},
		{Name: "oblong", Data: general("2 3 0\n"), Refusal: "2 x 3 sparse real"},
		{Name: "oblong symmetric", Data: file("array real symmetric", "2 3\n"), Refusal: "cannot be symmetric"},
		{Name: "from 0", Data: general("2 2 1\n0 1 1\n"), Refusal: "line 3: \"0 1 1\" should start with a row from 1 to 2"},
		{Name: "fraction", Data: general("2 2 1\n1 2.5\n"), Refusal: "should start with"},
		{Name: "overflow", Data: general("2 2 1\n18446744073709551617 2 1\n"), Refusal: "should start with"},
		{Name: "no value", Data: general("2 2 1\n1 2\n"), Refusal: `line 3: the value ""`},
		{Name: "comma", Data: general("2 2 1\n1 2 0,5\n"), Refusal: `"0,5" is not one number`},
		{Name: "two values", Data: general("2 2 1\n1 2 3 4\n"), Refusal: `"3 4" is not one number`},
		{Name: "weighted pattern", Data: file("coordinate pattern general", "2 2 1\n1 2 3\n"), Refusal: "say real"},
		{Name: "both triangles", Data: file("coordinate real symmetric", "2 2 2\n1 2 3\n2 1 3\n"), Refusal: "listed twice"},
		{Name: "extra", Data: general("2 2 1\n1 2 3\n2 1 3\n"), Refusal: "line 4: there are more entries"},
		{Name: "extra among plain lines", Data: general("9 9 2\n" + strings.Repeat("1 2 3\n", 9)), Refusal: "line 5: there are more entries"},
		{Name: "outside among plain lines", Data: general("9 9 9\n1 2 3\n1 3 3\n1 10 3\n" + strings.Repeat("1 2 3\n", 6)), Refusal: `line 5: "1 10 3" should start`},
		{Name: "NaN", Data: general("3 3 1\n1 2 nan\n"), Refusal: "row 1, column 2 is NaN"},
		{Name: "NaN among many", Data: general("200000000 200000000 1\n1 2 nan\n"), Refusal: "row 1, column 2 is NaN"},
		{Name: "inexact", Data: file("array integer general", "1 2\n9007199254740993\n1\n"), As: format.Edges, Refusal: "too large"},
		{Name: "many entries", Data: general("9 9 2000000000\n1 2 3\n"), Refusal: "ends after 1 of the 2000000000"},
		{Name: "huge array", Data: file("array real symmetric", "100000000 100000000\n1\n"), Refusal: "ends after 1 of"},
		{Name: "many nodes", Data: general("200000001 200000001 0\n"), Refusal: "limit of 200,000,000"},
	})
	whole := general("3 3 2\n1 2 3\n2 3 4")
	arraytest.CheckTruncated(t, mtx.List, whole, len(whole))
}

// Ones in no order are checked for repeats, whose places may differ in any bit.
func TestManyNodesAndFewLinks(t *testing.T) {
	const nodes, links = 200_000_000, 70_000
	for _, repeats := range []int{0, 1} {
		data := general(fmt.Sprintln(nodes, nodes, links+repeats))
		for i := range links + repeats {
			data = fmt.Appendln(data, 1+i%links*7919*7919%nodes, 1+i%links*104729%nodes, 1)
		}
		networks, _, err := arraytest.Read(t.Context(), mtx.List, arraytest.File(data, format.Options{}, true))
		if err != nil {
			t.Fatal(err)
		}
		if n := networks[0]; n.Nodes != nodes || n.Names != nil || len(n.Links.To) != links+repeats || slices.Contains(n.Links.Weights, 1) != (repeats > 0) {
			t.Errorf("with %d repeats: %d nodes, %d links and %d weights", repeats, n.Nodes, len(n.Links.To), len(n.Links.Weights))
		}
	}
}

func FuzzList(f *testing.F) {
	var seeds [][]byte
	for _, c := range sound {
		seeds = append(seeds, c.Data)
	}
	arraytest.Fuzz(f, mtx.List, seeds...)
}
