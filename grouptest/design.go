package grouptest

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"example.org/holdfast/internal/pick"
	"example.org/holdfast/partition"
)

// A Design says what is known of each network. It needs Groups, Values or both.
type Design struct {
	// Groups numbers each network's group from 0, for [Structure] and [Level].
	Groups []int
	// Values are for [Association] and [Trend].
	Values []float64
	// Nuisance holds columns, such as head motion, to adjust [Level] and [Trend] for, by
	// the permutation of Freedman and Lane 1983. A category takes a column of 0 and 1.
	Nuisance [][]float64
	// Strata, if not nil, lets only networks with equal numbers change places: those of one
	// site, say, or of one subject.
	Strata []int
}

// Reasons why a design does not allow a test.
var (
	ErrNotGiven      = errors.New("the design has nothing for this test")
	ErrNotTwoGroups  = errors.New("it compares exactly two groups")
	ErrNotAdjustable = errors.New("it can't be adjusted for nuisance columns")
	ErrFixed         = errors.New("no two networks that may change places differ in what is tested")
	ErrConfounded    = errors.New("the nuisance columns determine what is tested")
	ErrSaturated     = errors.New("there are too few networks for so many nuisance columns")
)

// Names lists every test.
func Names() []Name { return []Name{Structure, Level, Association, Trend} }

// Allows returns nil if the design is sound and allows a test, and otherwise why not.
func (d Design) Allows(test Name) error {
	if err := d.validate(); err != nil {
		return err
	}
	tested := d.tested(test)
	switch {
	case tested == nil:
		return ErrNotGiven
	case !slices.ContainsFunc(d.strata(), func(members []int32) bool { return varies(gather(tested, members)) }):
		return ErrFixed
	case test == Level && d.groups() != 2:
		return ErrNotTwoGroups
	case len(d.Nuisance) == 0:
		return nil
	case test == Structure || test == Association:
		return ErrNotAdjustable
	}
	return newModel(d, tested).fit(slices.Repeat([]bool{true}, len(tested)))
}

func varies(values []float64) bool { return slices.Min(values) < slices.Max(values) }

func (d Design) networks() int { return max(len(d.Groups), len(d.Values)) }

func (d Design) groups() int {
	if len(d.Groups) == 0 {
		return 0
	}
	return slices.Max(d.Groups) + 1
}

// tested returns the column that a test is about, or nil. For groups it falls as their numbers rise.
func (d Design) tested(test Name) (column []float64) {
	if test == Association || test == Trend {
		return d.Values
	}
	for _, group := range d.Groups {
		column = append(column, -float64(group))
	}
	return column
}

// strata returns the networks of each stratum, in the order of their first.
func (d Design) strata() (members [][]int32) {
	numbers := map[int]int{}
	for i := range d.networks() {
		stratum := 0
		if d.Strata != nil {
			stratum = d.Strata[i]
		}
		if _, known := numbers[stratum]; !known {
			numbers[stratum], members = len(members), append(members, nil)
		}
		members[numbers[stratum]] = append(members[numbers[stratum]], int32(i))
	}
	return members
}

func (d Design) validate() error {
	n := d.networks()
	if n < 3 || n > maxNetworks {
		return fmt.Errorf("the tests need groups or values for 3 to %d networks, not %d", maxNetworks, n)
	}
	if d.Groups != nil && len(d.Groups) != n || d.Strata != nil && len(d.Strata) != n {
		return fmt.Errorf("groups and strata must be given for all %d networks, or none", n)
	}
	columns := d.Nuisance
	if d.Values != nil {
		columns = append(slices.Clip(columns), d.Values)
	}
	for _, column := range columns {
		if len(column) != n || slices.ContainsFunc(column, func(x float64) bool { return math.IsNaN(x - x) }) { //nolint:staticcheck,gocritic // also finds infinities
			return fmt.Errorf("values and nuisance columns must have a finite number for each of the %d networks", n)
		}
	}
	sizes := map[int]int{}
	for _, group := range d.Groups {
		if sizes[group]++; group < 0 {
			return fmt.Errorf("groups are numbered from 0, not %d", group)
		}
	}
	for group := range d.groups() {
		if sizes[group] < 2 {
			return fmt.Errorf("group %d has fewer than two networks", group)
		}
	}
	return nil
}

// A plan is all that the tests of different nodes have in common.
type plan struct {
	Design
	names []Name
	// labels rearrange the groups, and orders the networks, where tests need them to.
	labels, orders *shuffles
	contrasts      *contrasts
	differences    *differences
	batch          int // how many columns are tested together
}

func newPlan(ctx context.Context, partitions []partition.Partition, d Design, o Options) (*plan, error) {
	if err := errors.Join(o.Validate(), d.validate()); err != nil {
		return nil, err
	}
	if o.Permutations == 0 {
		o.Permutations = DefaultPermutations
	}
	n := d.networks()
	if n != len(partitions) || o.Systems != nil && len(o.Systems) != partitions[0].Len() {
		return nil, fmt.Errorf("the design must fit the %d partitions, and the systems their nodes", len(partitions))
	}
	if most := maxShuffled / n / max(d.groups()/2, 1); o.Permutations > most {
		return nil, fmt.Errorf("so many permutations of %d networks would not fit in memory; use at most %d", n, most)
	}
	p := &plan{Design: d, batch: lanes * min(max(batchBytes/(8*lanes*pairsOf(n)), 1), 6)}
	var refusals []error
	for _, name := range Names() {
		if err := d.Allows(name); err == nil {
			p.names = append(p.names, name)
		} else if !errors.Is(err, ErrNotGiven) {
			refusals = append(refusals, fmt.Errorf("%s: %w", name, err))
		}
	}
	if p.names == nil {
		return nil, errors.Join(refusals...)
	}
	if p.has(Structure) {
		p.labels = shuffle(ctx, d.Groups, d.strata(), o)
		p.contrasts = newContrasts(d, p.labels)
	}
	if p.has(Trend) || !p.has(Structure) {
		p.orders = shuffle(ctx, pick.Indices(n), d.strata(), o)
	}
	if p.has(Association) {
		p.differences = newDifferences(d.Values, p.orders)
		p.batch = max(p.batch, p.differences.batch)
	}
	return p, ctx.Err()
}

func (p *plan) has(test Name) bool { return slices.Contains(p.names, test) }

func (p *plan) shuffles(test Name) *shuffles {
	if p.labels != nil && (test == Structure || test == Level) {
		return p.labels
	}
	return p.orders
}
