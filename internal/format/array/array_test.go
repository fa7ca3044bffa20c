package array_test

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"example.org/holdfast/internal/format"
	"example.org/holdfast/internal/format/array/arraytest"
	"example.org/holdfast/internal/format/matlab"
	"example.org/holdfast/internal/format/mtx"
	"example.org/holdfast/internal/format/numpy"
)

var listers = map[string]format.Lister{".npy": numpy.ListNPY, ".npz": numpy.ListNPZ, ".mat": matlab.List, ".mtx": mtx.List}

func contents(t testing.TB, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestFilesWrittenBySciPy(t *testing.T) {
	const (
		once   = " 1-2:1 1-3:2 3-4:3"
		twice  = " 1-2:2 1-3:4 3-4:6"
		binary = "4 nodes 1-2:1 1-3:1 3-4:1"
		named  = "4 nodes [a bé c c d𝄞]"
		placed = named + " map[x:[0 2 4 6] y:[1 3 5 7]]"
	)
	variable := func(name string) format.Options { return format.Options{Variable: name} }
	partitions := format.Options{As: format.Partitions}
	for _, c := range []arraytest.Case{
		{Name: "csr.npz", Want: "4 nodes" + once},
		{Name: "csc.npz", Want: "4 nodes" + once},
		{Name: "coo.npz", Want: "4 nodes" + once},
		{Name: "dia.npz", Refusal: ".tocsr()"},
		{Name: "csr.npz", Options: partitions, Refusal: "a dense array"},
		{Name: "repeats.npz", Want: "4 nodes 1-2:2 3-4:1"},
		{Name: "prefixed.npz", Want: named + once, Notice: `read "adj", and passed over "labels"`},
		{Name: "prefixed.npz", Options: partitions, Want: named + " [0 0 1 1]"},
		{Name: "members.npz", Want: "one: " + placed + once + " | two: " + placed + twice, Notice: `positions are from "coords"`},
		{Name: "members.npz", Options: variable("two"), Want: placed + twice},
		{Name: "members.npz", Options: variable("three"), Refusal: `no variable "three"; the file holds "one" (4 x 4 float64)`},
		{Name: "unlike.npz", Refusal: `"A" (4 x 4 float64) and "affine" (5 x 5 float64); choose one, as in --variable "A"`},
		{Name: "runs.npz", Options: partitions, Want: "run1: 4 nodes [0 0 1 1] | run2: 4 nodes [0 1 1 -1]", Notice: `passed over "ids"`},
		{Name: "runs.npz", Refusal: "--as partitions"},
		{Name: "pickled.npy", Refusal: "pickled"},
		{Name: "records.npy", Refusal: "named fields"},

		{Name: "last.mat", Want: "1: " + placed + once + " | 2: " + placed + twice, Notice: `names are from "labels"`},
		{Name: "first.mat", Want: "1: 4 nodes" + once + " | 2: 4 nodes" + twice},
		{Name: "logical.mat", Refusal: `"A" (4 x 4 sparse logical), "B" (4 x 4 logical) and "Z" (4 x 4 complex sparse)`},
		{Name: "logical.mat", Options: variable("A"), Want: binary},
		{Name: "logical.mat", Options: variable("B"), Want: binary},
		{Name: "logical.mat", Options: variable("Z"), Refusal: "complex numbers"},
		{Name: "cell.mat", Want: "1: 4 nodes" + once + " | 3: 4 nodes" + twice, Notice: "number 2"},
		{Name: "cell.mat", Options: variable("A.3"), Want: "4 nodes" + twice},
		{Name: "cell.mat", Options: variable("A.4"), Refusal: "no variable"},
		{Name: "mixed.mat", Refusal: `"A.2" (text, length 1), which is not one network; choose an element, as in --variable "A.1"`},
		{Name: "mixed.mat", Options: variable("A.3.B"), Want: "4 nodes" + twice},
		{Name: "struct.mat", Refusal: `"P.A" (4 x 4 double) and "Q.A"`},
		{Name: "struct.mat", Options: variable("P"), Want: named + once, Notice: `"P.aux.nodename"`},
		{Name: "struct.mat", Options: variable("Q.A"), Want: "4 nodes" + twice},
		{Name: "struct.mat", Refusal: "several with commas between"},
		{Name: "struct.mat", Options: variable("Q, P.A"), Want: "Q.A: 4 nodes" + twice + " | P.A: " + named + once},
		{Name: "struct.mat", Options: variable("P,R"), Refusal: `no variable "R"`},
		{Name: "struct.mat", Options: variable("P,P"), Refusal: "comes twice"},
		{Name: "groups.mat", Options: variable("patients,controls"), Want: "patients.1: " + named + once + " | patients.2: " + named + twice + " | controls.1: " + named + twice},
		{Name: "comma.npz", Options: variable("a,b"), Want: "4 nodes" + twice},
		{Name: "subjects.mat", Want: "1: 4 nodes [a b c d]" + once + " | 2: 4 nodes [d c b a]" + twice},
		{Name: "repeated.mat", Want: "4 nodes" + once, Notice: `"labels" does not name the nodes (element 3`},
		{Name: "rivals.mat", Want: "4 nodes" + once, Notice: "none was used"},
		{Name: "partitions.mat", Options: partitions, Want: "1: 4 nodes [a b c d] [0 0 1 1] | 2: 4 nodes [a b c d] [0 -1 2 2]"},
		{
			Name: "partitions.mat", As: format.Partitions, Alone: []string{"0"}, Missing: []string{"5.0"},
			Want: "1: 4 nodes [a b c d] [-1 -1 1 1] | 2: 4 nodes [a b c d] [0 -1 3 4]",
		},
		{Name: "partitions.mat", As: format.Partitions, Split: "1", Refusal: "do not apply"},
	} {
		c.Data = contents(t, filepath.Join("testdata", c.Name))
		arraytest.Check(t, listers[filepath.Ext(c.Name)], []arraytest.Case{c})
	}
}

func TestOnlyPlainNonNetworksMayBePassedOver(t *testing.T) {
	for name, want := range map[string]bool{"partitions.mat": true, "runs.npz": true, "unlike.npz": false, "pickled.npy": false, "mixed.mat": false} {
		_, err := listers[filepath.Ext(name)](t.Context(), arraytest.File(contents(t, "testdata/"+name), format.Options{}, false))
		if errors.Is(err, format.ErrNotNetwork) != want {
			t.Errorf("%s: %v", name, err)
		}
	}
}
