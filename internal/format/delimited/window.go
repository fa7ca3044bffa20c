package delimited

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"example.org/holdfast/internal/format"
	"example.org/holdfast/internal/table"
	"example.org/holdfast/internal/words"
)

const day = 24 * 60 * 60

// A Span is a window's width.
type Span struct {
	width    float64
	calendar bool // the width and the times are in months
}

// windows cut times into spans of one width, from the earliest time on, or by the calendar.
type windows struct {
	Span
	first, last float64
	dates       bool // the times are dates, here in seconds or months
	buffer      []byte
}

// findWindows reads the table once for its earliest time.
func findWindows(ctx context.Context, f *format.File, layout edgeLayout) (*windows, error) {
	span, hasUnit, err := ParseWindow(f.Window)
	if err != nil {
		return nil, err
	}
	w := &windows{Span: span, first: math.Inf(1), last: math.Inf(-1)}
	err = withTable(ctx, f, func(t *table.Reader) error {
		if layout.first != isLink {
			t.SkipHeader()
		}
		firstKept := slices.IndexFunc(below(t), func(row []string) bool { return !layout.isMissing(row[layout.source], row[layout.target]) })
		example := below(t)[max(firstKept, 0)][layout.split]
		switch w.dates = !isNumber(example); {
		case w.dates && !hasUnit:
			return fmt.Errorf("the times, such as %s, are not numbers, so --window needs a unit, as in 1h, 7d or 1y", words.Quote(example))
		case !w.dates && w.calendar:
			return fmt.Errorf("the times, such as %s, are numbers, but months and years cut only dates; give --window in the column's own unit, as in --window 5 for five years", words.Quote(example))
		}
		for t.Next() {
			if len(layout.missing) > 0 && layout.isMissing(string(t.Cell(layout.source)), string(t.Cell(layout.target))) {
				continue
			}
			moment, err := w.parse(t.Cell(layout.split))
			if err != nil {
				return fmt.Errorf("line %d: %w", t.Line(), err)
			}
			w.first, w.last = min(w.first, moment), max(w.last, moment)
		}
		return t.Err()
	})
	if w.calendar {
		w.first -= math.Mod(w.first, w.width) // so that 3mo gives quarters, and 10y decades
	}
	return w, err
}

// ParseWindow reads a window's width: a number, in seconds a number with the unit
// s, m, h, d or w, or in months a whole number with the unit mo or y.
func ParseWindow(text string) (span Span, hasUnit bool, err error) {
	units := map[string]float64{"": 1, "s": 1, "m": 60, "min": 60, "h": 60 * 60, "d": day, "w": 7 * day, "mo": 1, "y": 12}
	number := strings.TrimRight(text, "smhdwinoy")
	unit := text[len(number):]
	count, _ := table.ParseNumber([]byte(number))
	span = Span{width: count * units[unit], calendar: unit == "mo" || unit == "y"}
	if span.width > 0 && !math.IsInf(span.width, 0) && (!span.calendar || count == math.Trunc(count)) {
		return span, unit != "", nil
	}
	return Span{}, false, fmt.Errorf("--window must be a positive number in the column's own unit, a time such as 20s, 15m, 1h, 7d or 4w, or whole months or years such as 3mo or 1y, not %s", words.Quote(text))
}

var dateLayouts = []string{
	time.DateOnly, time.DateTime, time.RFC3339, "2006-01-02T15:04:05", "2006-01-02 15:04:05Z07:00", "2006-01-02 15:04", "2006-01-02T15:04", "2006-01",
}

func (w *windows) parse(cell []byte) (float64, error) {
	if !w.dates {
		if moment, ok := table.SampleNumber(string(cell)); ok && math.Abs(moment) <= math.MaxFloat64 {
			return moment, nil
		}
		return 0, fmt.Errorf("the time %s is not a number, as the first is; correct it, or remove the row", words.Quote(cell))
	}
	for _, layout := range dateLayouts {
		if moment, err := time.Parse(layout, string(cell)); err == nil && w.calendar {
			return float64(12*moment.Year() + int(moment.Month()) - 1), nil
		} else if err == nil {
			return float64(moment.UnixMilli()) / 1000, nil
		}
	}
	return 0, fmt.Errorf("the time %s is neither a number nor a date; write dates year first, as in 2024-03-01 or 2024-03-01 14:30:00", words.Quote(cell))
}

// index counts windows from 0. A time on a boundary starts a window even where, as
// with 0.3 in windows of 0.1, rounding puts it just short.
func (w *windows) index(moment float64) float64 {
	rounding := float64(0x1p-50 * (math.Abs(moment) + math.Abs(w.first)))
	if moment == math.Trunc(moment) && w.first == math.Trunc(w.first) && w.width == math.Trunc(w.width) {
		rounding = 0
	}
	return math.Floor((moment - w.first + rounding) / w.width)
}

// name returns the start of a time's window.
func (w *windows) name(cell []byte) ([]byte, error) {
	moment, err := w.parse(cell)
	if err != nil {
		return nil, err
	}
	start := w.first + float64(w.index(moment)*w.width)
	switch {
	case w.calendar && math.Mod(w.width, 12) == 0:
		w.buffer = fmt.Appendf(w.buffer[:0], "%04d", int(start)/12)
	case w.calendar:
		w.buffer = fmt.Appendf(w.buffer[:0], "%04d-%02d", int(start)/12, int(start)%12+1)
	case !w.dates && start == math.Trunc(start):
		w.buffer = strconv.AppendFloat(w.buffer[:0], start, 'f', 0, 64)
	case !w.dates:
		w.buffer = strconv.AppendFloat(w.buffer[:0], start, 'g', 15, 64)
	case math.Mod(w.first, day) == 0 && math.Mod(w.width, day) == 0:
		w.buffer = time.Unix(int64(start), 0).UTC().AppendFormat(w.buffer[:0], time.DateOnly)
	default:
		w.buffer = time.UnixMilli(int64(math.Round(start*1000))).UTC().AppendFormat(w.buffer[:0], "2006-01-02T15:04:05.999")
	}
	return w.buffer, nil
}

func (w *windows) notices(used int) []string {
	if w == nil || used == 0 {
		return nil
	}
	if empty := min(w.index(w.last)+1, math.MaxInt32) - float64(used); empty > 0 {
		return []string{"dropped " + words.Count(int(empty), "empty window")}
	}
	return nil
}
