// Package words phrases counts and lists for messages.
package words

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

// Number writes n with commas between thousands.
func Number(n int) string { return message.NewPrinter(language.English).Sprint(n) }

// Count writes "1 node" or "2,000 nodes". The noun's plural is made with an s,
// unless it is given.
func Count(n int, noun string, plural ...string) string {
	switch {
	case n == 1:
	case len(plural) > 0:
		noun = plural[0]
	default:
		noun += "s"
	}
	return Number(n) + " " + noun
}

// List writes "a, b and c", or beyond limit items "a, b and 7 more". Items that
// have commas of their own get semicolons between them.
func List(items []string, limit int) string {
	if len(items) > limit {
		items = append(items[:limit:limit], Number(len(items)-limit)+" more")
	}
	last := len(items) - 1
	if last < 1 {
		return strings.Join(items, "")
	}
	if slices.ContainsFunc(items, func(item string) bool { return strings.Contains(item, ", ") }) && last > 1 {
		return strings.Join(items[:last], "; ") + "; and " + items[last]
	}
	return strings.Join(items[:last], ", ") + " and " + items[last]
}

// Quote writes users' text in quotes, cut short if long, and with control characters escaped.
func Quote[Text ~string | ~[]byte](text Text) string {
	const limit = 60
	if runes := []rune(string(text[:min(len(text), 8*limit)])); len(runes) > limit {
		return strconv.Quote(string(runes[:limit]) + "…")
	}
	return strconv.Quote(string(text))
}

// Quotes is [List] for users' text.
func Quotes(items []string, limit int) string {
	quoted := make([]string, len(items))
	for i := range min(len(items), limit) {
		quoted[i] = Quote(items[i])
	}
	return List(quoted, limit)
}

// Span writes "3 to 5", or "4" where the ends look the same.
func Span(low, high string) string {
	if low == high {
		return low
	}
	return low + " to " + high
}

// PValue writes p to three decimals, or as many more as keep it from reading as 0. NaN is left blank.
func PValue(p float64) string {
	if math.IsNaN(p) {
		return ""
	}
	decimals := math.Ceil(-math.Log10(max(p, 1e-12)) - 1e-9)
	return strconv.FormatFloat(p, 'f', max(int(decimals), 3), 64)
}

// NonEmpty returns the texts that are not empty.
func NonEmpty(texts ...string) []string {
	return slices.DeleteFunc(slices.Clone(texts), func(text string) bool { return text == "" })
}
