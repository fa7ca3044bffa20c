package grouptest

import (
	"cmp"
	"math"
	"slices"
	"sort"
	"sync"

	"example.org/holdfast/internal/pick"
)

// slack is how close the standardised statistics of two columns must be to count as tied.
const slack = 1e-5

// A family is the columns that are corrected together.
type family struct {
	size      int
	tallies   map[Name]*tally
	means     [][]float64 // by group and column
	keepNulls bool
}

// A tally is one test of a family.
type tally struct {
	outcomes []Outcome
	// marks are what a standardised statistic must reach to be as extreme as each column's.
	marks []float64
	null  []float64

	lock   sync.Mutex
	maxima []float64 // for each arrangement, the highest standardised statistic
}

func (p *plan) newFamily(size int) *family {
	f := &family{size: size, tallies: map[Name]*tally{}}
	for range p.groups() {
		f.means = append(f.means, make([]float64, size))
	}
	nan := math.NaN()
	for _, name := range p.names {
		f.tallies[name] = &tally{
			outcomes: slices.Repeat([]Outcome{{nan, nan, nan, nan, nan, nan}}, size), marks: make([]float64, size),
			maxima: slices.Repeat([]float64{math.Inf(-1)}, len(p.shuffles(name).list)),
		}
	}
	return f
}

// verdicts are one thread's part of a tally.
type verdicts struct {
	*tally
	name      Name
	keepNulls bool
	highest   []float64
	// blur is the error in the statistics that are not near the real one, which matters between columns.
	blur float64
}

func (f *family) newVerdicts(name Name) *verdicts {
	t := f.tallies[name]
	return &verdicts{t, name, f.keepNulls, slices.Repeat([]float64{math.Inf(-1)}, len(t.maxima)), 0}
}

// judge adds p to a column's outcome, and spoils s, the statistic of each arrangement with the real one
// first. Those within tolerance of each other are tied, and arrangements that have none are left out.
func (v *verdicts) judge(column int, o Outcome, s []float64, tolerance float64) {
	if math.IsNaN(o.Statistic) || math.IsNaN(s[0]) {
		return
	}
	if v.keepNulls {
		v.null = slices.DeleteFunc(slices.Clone(s[1:]), math.IsNaN)
	}
	twoSided, sign := v.name == Level || v.name == Trend, 1.0
	if v.name == Association {
		sign = -1
	}
	var sum, squares float64
	var defined, extreme int
	unsigned := uint64(math.MaxUint64) >> count(twoSided)
	depart := func(statistic float64) float64 {
		return math.Float64frombits(math.Float64bits(sign*(statistic-o.Expected)) & unsigned)
	}
	mark := depart(s[0]) - tolerance
	for i, statistic := range s {
		statistic = depart(statistic)
		if s[i] = statistic; math.IsNaN(statistic) {
			continue
		}
		defined++
		extreme += count(statistic >= mark)
		sum += statistic
		squares += float64(statistic * statistic)
	}
	o.P = float64(extreme) / float64(defined)
	centre := sum / float64(defined)
	if twoSided {
		centre = 0
	}
	v.outcomes[column], v.marks[column] = o, math.Inf(-1)
	// The real arrangement counts among the rest in the centre and spread, which keeps the test exact.
	if spread := math.Sqrt(squares/float64(defined) - float64(centre*centre)); spread > tolerance {
		scale := 1 / spread
		v.marks[column] = float64((s[0]-tolerance-v.blur-centre)*scale) - slack
		highest := v.highest[:len(s)]
		for i, statistic := range s {
			if z := (statistic - centre) * scale; z > highest[i] {
				highest[i] = z
			}
		}
	}
}

func count(holds bool) int {
	if holds {
		return 1
	}
	return 0
}

func (v *verdicts) merge() {
	v.lock.Lock()
	defer v.lock.Unlock()
	for i, z := range v.highest {
		v.maxima[i] = max(v.maxima[i], z)
	}
}

// corrected returns the outcomes with both corrections: those of the columns listed, or of all.
func (t *tally) corrected(columns []int32) []Outcome {
	slices.Sort(t.maxima)
	for column := range t.outcomes {
		o, below := &t.outcomes[column], sort.SearchFloat64s(t.maxima, t.marks[column])
		o.FamilyP = max(float64(len(t.maxima)-below)/float64(len(t.maxima)), o.P)
	}
	outcomes := t.outcomes
	if columns != nil {
		outcomes = gather(outcomes, columns)
	}
	tested := slices.DeleteFunc(pick.Indices(len(outcomes)), func(i int) bool { return math.IsNaN(outcomes[i].P) })
	slices.SortFunc(tested, func(a, b int) int { return cmp.Compare(outcomes[a].P, outcomes[b].P) })
	least := 1.0
	for rank, i := range slices.Backward(tested) {
		least = min(least, outcomes[i].P*float64(len(tested))/float64(rank+1))
		outcomes[i].FalseDiscoveryP = least
	}
	return outcomes
}
