// Package chronology puts names that were sorted as text, such as Apr, Feb and Jan,
// in order of time.
package chronology

import (
	"cmp"
	"errors"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.org/holdfast/internal/natural"
	"example.org/holdfast/internal/pick"
)

// ErrNotTimes is for names in alphabetical order that say nothing of time.
var ErrNotTimes = errors.New("the names are in alphabetical order, and are not dates or numbers")

// An AmbiguityError has two orders that the names might mean.
type AmbiguityError struct{ Either, Or []int }

func (*AmbiguityError) Error() string { return "the names can be read as dates in two ways" }

var (
	digits  = regexp.MustCompile(`\d+`)
	decimal = regexp.MustCompile(`\d\.\d`)
)

// Order returns the indices of names in order of time. Names that are not sorted as
// text were arranged by someone, and stay as they are; so do they with an error.
func Order(names []string) ([]int, error) {
	given := orderBy(make([]int, len(names))) // 0, 1, 2 and so on, since all tie
	naturally := make([]int, len(names))
	for place, i := range natural.Order(names) {
		naturally[place] = int(i)
	}
	isNatural := slices.IsSorted(naturally)
	if len(names) < 2 || !isNatural && !sortedByShell(names) {
		return given, nil
	}
	if values := numbers(names); values != nil {
		if isNatural && slices.ContainsFunc(names, decimal.MatchString) {
			return given, nil // 3.9 and 3.10 are versions
		}
		return orderBy(values), nil
	}
	if orders := asDates(names); orders != nil {
		for _, other := range orders[1:] {
			if !slices.Equal(orders[0], other) {
				return given, &AmbiguityError{orders[0], other}
			}
		}
		return orders[0], nil
	}
	wording := digits.ReplaceAllString(names[0], "0")
	switch {
	case slices.ContainsFunc(names, decimal.MatchString):
		return given, nil
	case slices.ContainsFunc(names, func(name string) bool { return digits.ReplaceAllString(name, "0") != wording }):
		return given, ErrNotTimes
	}
	return naturally, nil
}

// sortedByShell reports whether * could have listed files of these names so. Some
// locales pass over the dot, and compare the extension with the rest of a longer name.
func sortedByShell(names []string) bool {
	return slices.IsSorted(names) || slices.ContainsFunc([]string{".", "z"}, func(extension string) bool {
		return slices.IsSortedFunc(names, func(a, b string) int {
			return strings.Compare(strings.ToLower(a)+extension, strings.ToLower(b)+extension)
		})
	})
}

func numbers(names []string) []float64 {
	values := make([]float64, len(names))
	for i, name := range names {
		var err error
		if values[i], err = strconv.ParseFloat(name, 64); err != nil || math.IsNaN(values[i]) {
			return nil
		}
	}
	return values
}

func orderBy[T cmp.Ordered](values []T) []int {
	order := pick.Indices(len(values))
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(values[a], values[b]) })
	return order
}
