package natural_test

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"example.org/holdfast/internal/natural"
	"example.org/holdfast/internal/testkit"
)

func TestSort(t *testing.T) {
	named := []string{"", "0", "00", "2", "007", "7", "10", strings.Repeat("9", 254), "1" + strings.Repeat("0", 300), "B", "a", "a 1", "a2", "a2b", "a10", "ab"}
	testkit.Check(t, func(t *rapid.T) {
		numbers := rapid.SliceOfDistinct(rapid.IntRange(0, 60), rapid.ID).Draw(t, "numbers")
		slices.Sort(numbers)
		var numbered []string
		for _, number := range numbers {
			numbered = append(numbered, strconv.Itoa(number))
		}
		// A start that all share may run into their numbers.
		for _, want := range [][]string{named, numbered, {"v12a", "v13", "v100"}, {"gene-1", "gene-01x", "gene-10"}} {
			shuffled := rapid.Permutation(want).Draw(t, "order")
			got, positions := natural.Sort(shuffled)
			for i, position := range positions {
				if !slices.Equal(got, want) || got[position] != shuffled[i] {
					t.Fatalf("%q at %v", got, positions)
				}
			}
		}
	})
}

func TestNamesThatRepeat(t *testing.T) {
	names := []string{"10", "2", "10", "02", "2"}
	if got := natural.Order(names); !slices.Equal(got, []int32{3, 1, 4, 0, 2}) {
		t.Errorf("order %v", got)
	}
	if got := natural.Distinct(names); !slices.Equal(got, []string{"02", "2", "10"}) {
		t.Errorf("distinct %q", got)
	}
}
