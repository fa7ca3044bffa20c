package figure

import (
	"math"
	"strconv"

	"example.org/holdfast/internal/words"
)

// An Axis runs from Low to High.
type Axis struct {
	Title     string
	Low, High float64
	Whole     bool // ticks only at whole numbers
	Hidden    bool
	Names     []string // if not nil, the axis has a place for each, at 0, 1, 2 and so on
}

// Spanning returns an axis from one round number to another that holds all the finite values.
func Spanning(title string, values ...[]float64) Axis {
	a := Axis{Title: title, Low: math.Inf(1), High: math.Inf(-1)}
	for _, list := range values {
		for _, x := range list {
			if finite(x) {
				a.Low, a.High = min(a.Low, x), max(a.High, x)
			}
		}
	}
	switch {
	case a.Low > a.High:
		a.Low, a.High = 0, 1
	case a.High-a.Low <= 1e-9*max(math.Abs(a.High), 1e-3):
		a.Low, a.High = min(a.Low, 0), max(a.High, 1)
	}
	step := roundStep((a.High - a.Low) / 10)
	a.Low, a.High = step*math.Floor(a.Low/step+1e-9), step*math.Ceil(a.High/step-1e-9)
	return a
}

// Zero is for [Spanning], to make an axis reach 0.
var Zero = []float64{0}

// Named returns an axis with a place for each name.
func Named(title string, names []string) Axis {
	return Axis{Title: title, Low: -0.5, High: float64(len(names)) - 0.5, Names: names}
}

func finite(x float64) bool { return !math.IsNaN(x) && !math.IsInf(x, 0) }

// roundStep returns the least of 1, 2 and 5 times a power of ten that is at least x.
func roundStep(x float64) float64 {
	power := math.Pow(10, math.Floor(math.Log10(x)))
	for _, factor := range []float64{1, 2, 5} {
		if factor*power >= x*(1-1e-9) {
			return factor * power
		}
	}
	return 10 * power
}

func (a Axis) share(x float64) float64 {
	if a.High == a.Low {
		return 0.5
	}
	return (x - a.Low) / (a.High - a.Low)
}

type tick struct {
	At   float64
	Name string
}

const (
	tickSpacing = 40 // the least between numbers
	nameSpacing = 8  // and between names that stand side by side
	nameLimit   = 130
)

// ticks returns as many as fit along a length.
func (a Axis) ticks(length float64) (ticks []tick) {
	if a.Hidden {
		return nil
	}
	if a.Names != nil {
		for i := 0; i < len(a.Names); i += int(math.Ceil(nameSpacing * float64(len(a.Names)) / length * (1 - 1e-9))) {
			ticks = append(ticks, tick{float64(i), Fit(a.Names[i], a.nameSize(length), nameLimit)})
		}
		return ticks
	}
	step := roundStep((a.High - a.Low) / max(length/tickSpacing, 2))
	if a.Whole {
		step = max(step, 1)
	}
	if !finite(step) || step <= 0 {
		return []tick{{a.Low, strconv.FormatFloat(a.Low, 'g', 3, 64)}}
	}
	for i := math.Ceil(a.Low/step - 1e-9); i*step <= a.High+step*1e-9 && len(ticks) < 100; i++ {
		ticks = append(ticks, tick{i * step, tickName(i*step, step)})
	}
	return ticks
}

func tickName(x, step float64) string {
	name := strconv.FormatFloat(math.Abs(x), 'f', max(-int(math.Floor(math.Log10(step)+1e-9)), 0), 64)
	switch {
	case x == 0:
		return "0"
	case len(name) > 9:
		name = strconv.FormatFloat(math.Abs(x), 'g', 4, 64)
	case step >= 1:
		name = words.Number(int(math.Round(math.Abs(x))))
	}
	if x < 0 {
		return "−" + name
	}
	return name
}

// nameSize is that of the ticks' text, which shrinks a little before names are left out.
func (a Axis) nameSize(length float64) float64 {
	if a.Names == nil {
		return 10
	}
	return min(max(length/float64(len(a.Names))-0.5, nameSpacing-0.5), 10)
}
