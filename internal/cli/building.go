package cli

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"example.org/holdfast/internal/input"
	"example.org/holdfast/internal/result"
)

// buildingFlags say how networks are made from what is read.
func buildingFlags(o *input.Options) flagGroup {
	g := newGroup("Building")
	g.Var(&level{options: o, set: func(o *input.Options, d float64) { o.Density = d }}, "density",
		"keep the strongest links among this share `D` of the pairs; in this flag and the next three, a list such as 0.05,0.1,0.2 gives a result for each and compares them")
	g.Var(&level{options: o, set: func(o *input.Options, k float64) { o.MeanDegree = k }}, "mean-degree", "keep the strongest links, `K` for each node on average")
	g.Var(&level{options: o, set: func(o *input.Options, s float64) { o.SizeExponent = s }}, "size-exponent", "make the mean degree of N nodes N^(1/`S`); 2.5 is usual for voxels")
	g.Var(&level{options: o, set: func(o *input.Options, r float64) { o.Threshold = &r }, signed: true}, "threshold", "keep the links of at least this weight or correlation `R`")
	g.BoolVar(&o.SpanningTree, "spanning-tree", false, "keep the maximum spanning tree first, so that no node is cut off")
	o.Negative = input.Signed
	g.Var(choice[input.Negative]{&o.Negative, input.Negatives()}, "negative", "negative weights: signed keeps them, drop removes them, abs flips them")
	g.BoolVar(&o.Binary, "binary", false, "give every link the weight 1, or -1 if it is negative")
	g.StringVar(&o.Mask, "mask", "", "a `NIFTI` image whose voxels are the nodes; maps are written in its space")
	g.StringVar(&o.Atlas, "atlas", "", "a `NIFTI` image whose regions are the nodes; maps are written in its space")
	return g
}

// maxLevels is the most values in a list.
const maxLevels = 100

// A level is a flag that says how many links to keep. It has no value until it is given
// one or several, and the options have the first.
type level struct {
	options *input.Options
	set     func(*input.Options, float64)
	signed  bool     // in the other options, 0 stands for no value
	values  []string // rising, and each spelt in one way
}

func (l *level) Type() string { return "float" }

func (l *level) String() string { return strings.Join(l.values, ",") }

func (l *level) Set(text string) error {
	items := strings.Split(text, ",")
	if len(items) > maxLevels {
		return fmt.Errorf("give at most %d values", maxLevels)
	}
	numbers := make([]float64, len(items))
	for i, item := range items {
		number, err := strconv.ParseFloat(strings.TrimSpace(item), 64)
		switch {
		case err != nil:
			return errors.New("give a number, with a point for decimals, or several with commas between them")
		case !l.signed && !(number > 0):
			return errors.New("give a number above 0, with a point for decimals")
		case slices.Contains(numbers[:i], number):
			return fmt.Errorf("%v is there twice; give each value once", number)
		}
		var alone input.Options
		l.set(&alone, number)
		if err := alone.Validate(); err != nil && len(items) > 1 { // the command checks a single value
			return err
		}
		numbers[i] = number
	}
	slices.Sort(numbers)
	l.values = nil
	for _, number := range numbers {
		l.values = append(l.values, strconv.FormatFloat(number, 'g', -1, 64))
	}
	l.set(l.options, numbers[0])
	return nil
}

// sweepOf returns the sweep that some flags ask for, or nil if none has a list.
func sweepOf(flags *pflag.FlagSet) (sweep *result.Sweep) {
	flags.Visit(func(flag *pflag.Flag) {
		if l, ok := flag.Value.(*level); ok && len(l.values) > 1 {
			sweep = &result.Sweep{Flag: flag.Name, Values: l.values}
		}
	})
	return sweep
}

// rebuild makes the flags, and then the inputs, as they would be with only one of a sweep's values.
func rebuild(flags *pflag.FlagSet, in *input.Inputs, sweep *result.Sweep, part int) error {
	l := flags.Lookup(sweep.Flag).Value.(*level)
	if err := l.Set(sweep.Values[part]); err != nil {
		return err
	}
	return in.Rebuild(*l.options)
}
