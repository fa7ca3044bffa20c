package radix

import (
	"cmp"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"example.org/holdfast/internal/testkit"
)

func TestSortedIsAStableSort(t *testing.T) {
	testkit.Check(t, func(t *rapid.T) {
		keys, fromBit := rapid.SliceOfN(rapid.Uint64(), 0, 3000).Draw(t, "keys"), rapid.IntRange(0, 63).Draw(t, "from bit")
		want := slices.Clone(keys)
		slices.SortStableFunc(want, func(a, b uint64) int { return cmp.Compare(a>>fromBit, b>>fromBit) })
		if got := Sorted(keys, fromBit); !slices.Equal(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}
