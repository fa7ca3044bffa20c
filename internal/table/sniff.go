package table

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
)

const (
	sampleRows = 100
	// sampleBytes ends the sample of a wide table early, once it has a few rows.
	sampleBytes = 128 << 10
	// maxTitleRows is how far down a header is looked for.
	maxTitleRows = 30
)

type row struct {
	cells      []string
	line       int
	marked     bool // starts with # or %
	afterBlank bool
}

func (r row) filled() (count int) {
	for _, cell := range r.cells {
		if cell != "" {
			count++
		}
	}
	return count
}

// A reading is the start of a text as one separator splits it.
type reading struct {
	separator byte
	rows      []row // without blanks and comments
	comments  []row // those above the first row
	whole     bool  // the text has no more rows
	hashNames bool  // "#name" starts a row, not a comment
	header    int   // the row that is known to be a header, or -1
	width     int
	agreement float64 // the share of rows that have the width
}

// sniff returns the best reading of the start of a text.
func sniff(head []byte, whole bool, o Options) reading {
	candidates := separators
	if o.Separator != 0 {
		candidates = []byte{o.Separator}
	}
	var best *reading
	for i, separator := range candidates {
		if i < len(candidates)-1 && bytes.IndexByte(head, separator) < 0 {
			continue
		}
		if r := read(head, whole, separator, o.IsHeader); best == nil || r.betterThan(best) {
			best = &r
		}
	}
	return *best
}

func read(head []byte, whole bool, separator byte, isHeader func([]string) bool) reading {
	r := reading{separator: separator, header: -1, rows: make([]row, 0, sampleRows)}
	s := scanner{buffer: bytes.Clone(head), end: len(head)}
	s.use(separator)
	cells := make([]string, 0, 3*sampleRows) // of all the rows
	for blank := false; len(r.rows) < sampleRows && (s.position < sampleBytes || len(r.rows) < 8) && s.scan() == nil; {
		if s.blank() {
			blank = true
			continue
		}
		start := len(cells)
		cells = s.appendCells(cells)
		next := row{slices.Clip(cells[start:]), s.line, s.marked, blank}
		if !s.marked || !s.remark() {
			r.rows, blank = append(r.rows, next), false
		} else if len(r.rows) == 0 {
			r.comments = append(r.comments, next)
		}
	}
	r.whole = whole && s.position == s.end
	r.sortOutMarkedRows(isHeader)
	r.findHeader(isHeader)
	r.measure()
	return r
}

// sortOutMarkedRows decides whether rows like "#name" are comments. They are data
// where names elsewhere start with the mark too, or where nothing else is. Below the
// top of a table with commas or semicolons they are data, as spreadsheets have it.
func (r *reading) sortOutMarkedRows(isHeader func([]string) bool) {
	isMarked := func(cell string) bool { return len(cell) > 1 && (cell[0] == '#' || cell[0] == '%') && cell != "#N/A" }
	top := slices.IndexFunc(r.rows, func(row row) bool { return !row.marked })
	r.hashNames = top < 0 || slices.ContainsFunc(r.rows[top:], func(row row) bool {
		return slices.ContainsFunc(row.cells[1:], isMarked)
	})
	if r.hashNames {
		return
	}
	if top > 0 && isHeader != nil && isHeader(r.rows[top-1].cells) {
		top--
		r.rows[top].marked = false
	}
	r.comments, r.rows = append(r.comments, r.rows[:top]...), r.rows[top:]
	if r.hashNames = r.separator == ',' || r.separator == ';'; !r.hashNames {
		r.rows = slices.DeleteFunc(r.rows, func(row row) bool { return row.marked })
	}
}

// findHeader looks for a known header with nothing above it that could be data.
func (r *reading) findHeader(isHeader func([]string) bool) {
	fullest := 0
	for i, row := range r.rows[:min(len(r.rows), maxTitleRows)] {
		couldFollowData := i > 0 && !row.afterBlank && fullest >= row.filled() && len(r.rows[i-1].cells) == len(row.cells)
		if isHeader != nil && !couldFollowData && isHeader(row.cells) {
			r.header = i
			return
		}
		fullest = max(fullest, row.filled())
	}
}

// measure finds the number of cells that most rows have.
func (r *reading) measure() {
	rows := r.rows[max(r.header, 0):]
	counts := map[int]int{}
	for _, row := range rows {
		counts[len(row.cells)]++
	}
	for _, row := range rows {
		if n := len(row.cells); counts[n] > counts[r.width] || counts[n] == counts[r.width] && r.width == 1 {
			r.width = n
		}
	}
	r.agreement = float64(counts[r.width]) / float64(max(len(rows), 1))
	// R leaves the column of row names out of its header; otherwise a header is right.
	if r.header >= 0 && counts[len(rows[0].cells)+1] < max(len(rows)-1, 1) {
		r.width = len(rows[0].cells)
	} else if r.header >= 0 {
		r.width = len(rows[0].cells) + 1
	}
}

// betterThan compares with the reading of a separator that is likelier on its own.
func (r *reading) betterThan(other *reading) bool {
	switch {
	case r.width < 2 || other.width < 2:
		return r.width > other.width && (r.separator != spaces || r.agreement > 0.5 || r.header >= 0)
	case (r.header >= 0) != (other.header >= 0):
		return r.header >= 0
	case r.agreement >= other.agreement && other.cutsQuotes() && !r.cutsQuotes():
		return true
	case r.separator != spaces:
		return r.agreement > other.agreement && r.header < 0 && other.agreement < 0.9
	case other.separator == ',':
		return r.agreement >= other.agreement && r.commasAreInValues()
	}
	// Tabs that line columns up, or that stand where other rows have spaces.
	return other.separator == '\t' && r.agreement == 1 && other.agreement < 1 && r.width <= other.width
}

// cutsQuotes reports whether the separator leaves a quote at the start of a cell, as
// the comma does in "Lee, A" "Roe, B".
func (r *reading) cutsQuotes() bool {
	return slices.ContainsFunc(r.rows, func(row row) bool { return strings.HasPrefix(row.cells[0], `"`) })
}

var decimalComma = regexp.MustCompile(`^[-+]?\d+,\d+([eE][-+]?\d+)?$`)

func (r *reading) commasAreInValues() bool {
	for _, row := range r.rows {
		for _, cell := range row.cells {
			if strings.Contains(cell, ",") && (r.width < 3 || cell[0] != '{' && !decimalComma.MatchString(cell)) {
				return false
			}
		}
	}
	return true
}

// titles returns the number of rows above the table.
func (r *reading) titles() int {
	if r.header >= 0 {
		return r.header
	}
	titles := 0
	for i, row := range r.rows[:min(max(len(r.rows)-1, 0), maxTitleRows)] {
		_, isNumber := ParseNumber([]byte(row.cells[0]))
		if isNumber || r.width < 2 || len(row.cells) == r.width && (row.cells[0] == "" || row.filled() == r.width) {
			break
		}
		prose := r.separator == spaces && len(row.cells) != r.width-1 && allNumbers(r.rows[len(r.rows)-1].cells)
		if r.rows[i+1].afterBlank || titles == i && (row.filled() == 1 || prose) {
			titles = i + 1
		}
	}
	return titles
}

func allNumbers(cells []string) bool {
	return !slices.ContainsFunc(cells, func(cell string) bool {
		_, ok := ParseNumber([]byte(cell))
		return !ok
	})
}
