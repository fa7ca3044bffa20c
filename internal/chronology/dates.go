package chronology

import (
	"regexp"
	"slices"
	"strings"
	"time"
)

const (
	day  = 24 * 60 * 60
	week = 7 * day
	year = 366 * day // the year 0, in which dates without one fall
)

// Layouts have one space between fields, whatever the names have. Each may be followed by a time of day.
var (
	layouts = []string{
		"2006 1 2", "2 1 2006", "1 2 2006", "06 1 2", "2 1 06", "1 2 06", "2006 1", "1 2006",
		"2006 Jan 2", "2 Jan 2006", "Jan 2 2006", "2 Jan 06", "2006 Jan", "Jan 2006", "Jan 06", "2 Jan", "Jan 2", "Jan",
	}
	clocks = []string{"", " 15 4", " 15 4 5"}
	field  = regexp.MustCompile(`\d+|\pL+`)
)

// AreDates reports whether there are names, and all can be read as dates.
func AreDates(names []string) bool { return len(names) > 0 && asDates(names) != nil }

// asDates returns the names' order by each way of reading them all as dates.
func asDates(names []string) (orders [][]int) {
	for _, keepNumbers := range []bool{true, false} {
		dates := withoutCommonFields(names, keepNumbers)
		if dates == nil {
			return nil
		}
		if times := parseAll(dates, weekday); times != nil {
			return aroundCycle(times, week)
		}
		for _, layout := range layouts {
			for _, clock := range clocks {
				times := parseAll(dates, func(date string) (int64, bool) {
					t, err := time.Parse(layout+clock, date)
					return t.Unix(), err == nil
				})
				if times != nil && strings.Contains(layout, "06") {
					orders = append(orders, orderBy(times))
				} else if times != nil {
					orders = append(orders, aroundCycle(times, year)...)
				}
			}
		}
		if orders != nil {
			break
		}
	}
	return orders
}

// withoutCommonFields drops the words that all names have in the same place, and
// perhaps the numbers, and shortens months. It returns nil if names differ in shape.
func withoutCommonFields(names []string, keepNumbers bool) []string {
	fields := make([][]string, len(names))
	for i, name := range names {
		if fields[i] = field.FindAllString(strings.ToLower(name), -1); len(fields[i]) != len(fields[0]) {
			return nil
		}
	}
	dates := make([]string, len(names))
	for place, first := range fields[0] {
		common := !slices.ContainsFunc(fields, func(other []string) bool { return other[place] != first })
		if common && (!keepNumbers || month(first) == "" && !digits.MatchString(first)) {
			continue
		}
		for i := range dates {
			text := fields[i][place]
			if short := month(text); short != "" {
				text = short
			}
			dates[i] = strings.TrimLeft(dates[i]+" "+text, " ")
		}
	}
	return dates
}

func abbreviates(word, whole string) bool {
	return len(word) >= 3 && strings.HasPrefix(strings.ToLower(whole), word)
}

func month(word string) string {
	for m := time.January; m <= time.December; m++ {
		if abbreviates(word, m.String()) {
			return m.String()[:3]
		}
	}
	return ""
}

// weekday counts from Monday.
func weekday(word string) (int64, bool) {
	for d := range int64(7) {
		if abbreviates(word, time.Weekday((d+1)%7).String()) {
			return d * day, true
		}
	}
	return 0, false
}

func parseAll(dates []string, parse func(string) (int64, bool)) (times []int64) {
	for _, date := range dates {
		t, ok := parse(date)
		if !ok {
			return nil
		}
		times = append(times, t)
	}
	return times
}

// aroundCycle returns the calendar's order, and the one that starts after the longest
// gap if that is much longer than the gap over the calendar's end, as in a school year.
func aroundCycle(times []int64, cycle int64) [][]int {
	order := orderBy(times)
	start, longest := 0, (cycle+times[order[0]]-times[order[len(order)-1]])*3/2
	for i := 1; i < len(order); i++ {
		if gap := times[order[i]] - times[order[i-1]]; gap > longest {
			start, longest = i, gap
		}
	}
	return [][]int{order, slices.Concat(order[start:], order[:start])}
}
