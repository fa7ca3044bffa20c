package partition

import (
	"math"
	"sync"
)

// A Similarity sums up how alike two partitions are. Identical partitions score
// exactly 1, and 0 on VI. With no node in common, Jaccard is 0 and the rest are NaN.
type Similarity struct {
	// SI is the mean scaled inclusivity of the nodes present in both.
	SI float64
	// Jaccard is the Jaccard index of the pairs of nodes that share a community.
	Jaccard float64
	// NMI is the normalised mutual information, 2I/(H₁+H₂), ARI the adjusted Rand
	// index and VI the variation of information in nats. They are always of the
	// nodes present in both.
	NMI, ARI, VI float64
}

// Compare returns the similarity of two partitions.
func Compare(a, b Partition, scope Scope) Similarity {
	t := idleTables.Get().(*Table)
	defer idleTables.Put(t)
	t.Fill(a, b, scope)
	return t.Similarity()
}

// New memory would take as long as the comparison.
var idleTables = sync.Pool{New: func() any { return new(Table) }}

// Similarity returns the similarity of the table's partitions.
func (t *Table) Similarity() Similarity { return t.AddTo(Sums{}, Sums{}) }

// totals are sums over nodes of their overlaps c, of ln c and of their scaled inclusivity.
type totals struct {
	overlaps     int64
	logs, scaled float64
}

func (t *Table) similarity(total totals) Similarity {
	if t.common == 0 {
		nan := math.NaN()
		return Similarity{SI: nan, NMI: nan, ARI: nan, VI: nan}
	}
	n := float64(t.common)
	s := Similarity{SI: total.scaled / n, Jaccard: 1, NMI: 1, ARI: 1}

	both, inA, inB := (total.overlaps-int64(t.common))/2, pairs(t.commonA...), pairs(t.commonB...)
	if identical := inA == both && inB == both; !identical {
		expected := float64(inA) * float64(inB) / float64(pairs(int32(t.common)))
		s.ARI = (float64(both) - expected) / (float64(float64(inA+inB)/2) - expected)
		all := xLogX(int32(t.common))
		entropies, joint := (all-xLogX(t.commonA...))+(all-xLogX(t.commonB...)), all-total.logs
		s.VI = max(joint+joint-entropies, 0) / n
		if s.NMI = 2 * (entropies - joint) / entropies; entropies-joint < n*negligibleInformation {
			s.NMI = 0
		}
	}
	if t.scope == Whole {
		inA, inB = pairs(t.a.sizes...), pairs(t.b.sizes...)
	}
	if either := inA + inB - both; either > 0 {
		s.Jaccard = float64(both) / float64(either)
	}
	return s
}

// negligibleInformation, in nats, is what rounding can leave between independent partitions.
const negligibleInformation = 1e-13

// pairs counts the pairs of nodes within groups of the given sizes.
func pairs(sizes ...int32) (count int64) {
	for _, size := range sizes {
		count += int64(size) * int64(size-1)
	}
	return count / 2
}

func xLogX(sizes ...int32) (sum float64) {
	for _, size := range sizes {
		if int(size) < len(smallLogs) {
			sum += float64(float64(size) * smallLogs[size])
		} else {
			sum += float64(float64(size) * math.Log(float64(size)))
		}
	}
	return sum
}

var smallLogs = func() (logs [1024]float64) {
	for x := 1; x < len(logs); x++ {
		logs[x] = math.Log(float64(x))
	}
	return logs
}()
