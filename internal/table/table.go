// Package table reads delimited text as people save it: with commas, semicolons,
// tabs or spaces, quotes, decimal commas, comments, titles and blank rows. It finds
// the rows and cells, and leaves their meaning to its caller.
package table

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"example.org/holdfast/internal/natural"
	"example.org/holdfast/internal/words"
)

// ErrEmpty is the error for text with no rows.
var ErrEmpty = errors.New("the file is empty, or holds only comments; check that it was saved whole")

// Options are what the caller knows of a table.
type Options struct {
	// Separator is the separator of cells, or 0 to find it.
	Separator byte
	// IsHeader, if not nil, recognises headers. One marks the top of the table for sure.
	IsHeader func(cells []string) bool
	// Bytes is the file's size, or 0.
	Bytes int64
}

// A Reader reads a table row by row.
type Reader struct {
	// Sample is the first rows, header and all, each cut or padded to one width.
	// [Reader.Next] starts with them too.
	Sample [][]string
	// Whole says that the sample is all the rows.
	Whole bool
	// ExpectedRows is a guess from the file's size, to reserve memory by.
	ExpectedRows int
	// Padded says that the first row lacks its first cell, as R's headers do.
	Padded bool
	// Comments are the comment lines above the table, split as rows are.
	Comments [][]string
	// Notices say what was passed over.
	Notices []string

	scanner   scanner
	width     int
	firstLine int
	hashNames bool
	err       error

	gap, blanks              int // the first row below a blank one, and blank rows since the last
	pointLine, commaLine     int // the first numbers with each decimal mark
	commaIsDecimal, hasNoted bool
}

// Open starts to read text whose lines end in "\n".
func Open(text io.Reader, o Options) (*Reader, error) {
	t := &Reader{scanner: scanner{source: text}}
	s := &t.scanner
	s.buffer = make([]byte, 0, min(o.Bytes+1, bufferBytes)) // there can be thousands of small files
	var r reading
	for limit := 0; len(r.rows) < 8 && s.source != nil && limit < maxLineBytes; limit = 4 * s.end {
		for s.end <= limit && s.source != nil {
			if err := s.fill(); err != nil {
				return nil, err
			}
		}
		r = sniff(s.buffer[:s.end], s.source == nil, o)
	}
	s.use(r.separator)
	if len(r.rows) == 0 {
		for t.err == nil && (s.marked || s.blank()) {
			t.err = s.scan()
		}
		if t.err == nil || errors.Is(t.err, io.EOF) {
			return nil, ErrEmpty
		}
		return nil, t.err
	}
	t.adopt(r)
	t.ExpectedRows = int(min(o.Bytes*int64(bytes.Count(s.buffer[:s.end], []byte{'\n'}))/int64(s.end), o.Bytes/4, math.MaxInt32/16))
	return t, nil
}

func (t *Reader) adopt(r reading) {
	titles := r.titles()
	rows := r.rows[titles:]
	if titles > 0 {
		t.Notices = append(t.Notices, fmt.Sprintf("passed over %s above the table, which starts on line %d", words.Count(titles, "title line"), rows[0].line))
	}
	for _, comment := range r.comments {
		t.Comments = append(t.Comments, comment.cells)
	}
	t.Whole, t.firstLine, t.hashNames, t.width = r.whole, rows[0].line, r.hashNames, r.width
	for t.width > 1 && !slices.ContainsFunc(rows, func(r row) bool { return len(r.cells) >= t.width && r.cells[t.width-1] != "" }) {
		t.width-- // every row ends in a separator
	}
	t.Padded = len(rows) > 1 && len(rows[0].cells) == t.width-1
	t.Sample = slices.AppendSeq(make([][]string, 0, len(rows)), slices.Chunk(make([]string, len(rows)*t.width), t.width))
	for i, row := range rows {
		if i == 0 && t.Padded {
			copy(t.Sample[i][1:], row.cells)
		} else {
			copy(t.Sample[i], row.cells)
		}
	}
}

// Width returns the number of cells in a row.
func (t *Reader) Width() int { return t.width }

// Buffered reports whether all the text has been taken from its source.
func (t *Reader) Buffered() bool { return t.scanner.source == nil }

// Spaced reports whether cells are separated by spaces.
func (t *Reader) Spaced() bool { return t.scanner.separator == spaces }

// SkipHeader passes over the first row.
func (t *Reader) SkipHeader() { t.advance() }

// Next moves to the next row. When it returns false, see [Reader.Err].
func (t *Reader) Next() bool {
	if !t.advance() {
		return false
	}
	s := &t.scanner
	if len(s.cells) != t.width {
		extra := s.cells[min(t.width, len(s.cells)):]
		if len(extra) == 0 || slices.ContainsFunc(extra, func(c span) bool { return c.to > c.from }) {
			t.err = fmt.Errorf("line %d has %s where the table has %d; give every row as many, and put quotes around text that holds the separator",
				s.line, words.Count(len(s.cells), "column"), t.width)
			return false
		}
	}
	return true
}

func (t *Reader) advance() bool {
	for s := &t.scanner; t.err == nil; {
		switch t.err = s.scan(); {
		case t.err != nil, s.line < t.firstLine:
		case s.marked && s.line > t.firstLine && t.isComment():
		case s.cells[0].to == s.cells[0].from && s.blank():
			t.blanks++
		default:
			if t.blanks > 0 && t.gap == 0 {
				t.gap = s.line
			}
			return true
		}
	}
	return false
}

func (t *Reader) isComment() bool {
	s := &t.scanner
	if len(s.cells) != t.width || s.remark() {
		return true
	}
	if !t.hasNoted && !t.hashNames {
		t.hasNoted = true
		t.Notices = append(t.Notices, fmt.Sprintf("line %d, which starts with %s, was taken for a comment; put quotes around such a name", s.line, words.Quote(s.cell(0))))
	}
	return !t.hashNames
}

// Err returns what ended the rows, or nil if it was the end of the table.
func (t *Reader) Err() error {
	switch {
	case t.err != nil && t.err != io.EOF: //nolint:errorlint // only a bare EOF is the end
		return t.err
	case t.commaLine > 0 && t.pointLine > 0:
		return fmt.Errorf("line %d has a comma in a number, and line %d a point; use one decimal mark, and none between thousands", t.commaLine, t.pointLine)
	case t.commaLine > 0 && !t.commaIsDecimal:
		return fmt.Errorf("line %d: the comma in a number could mark decimals or thousands; write decimal points, and no mark between thousands", t.commaLine)
	}
	return nil
}

// Line returns the line on which the row starts.
func (t *Reader) Line() int { return t.scanner.line }

// Gap returns the line of the first row that had a blank row above it, or 0.
func (t *Reader) Gap() int { return t.gap }

// Cell returns a cell of the row, without quotes or padding. It lasts until the next row.
func (t *Reader) Cell(column int) []byte { return t.scanner.cell(column) }

// Number returns a cell of the row as a number, with either decimal mark.
func (t *Reader) Number(column int) (value float64, ok bool) {
	cell := t.Cell(column)
	if value, ok = ParseNumber(cell); ok {
		if t.pointLine == 0 && bytes.IndexByte(cell, '.') >= 0 {
			t.pointLine = t.Line()
		}
		return value, true
	}
	comma := bytes.IndexByte(cell, ',')
	if comma < 0 {
		return math.NaN(), false
	}
	cell[comma] = '.'
	value, ok = ParseNumber(cell)
	if cell[comma] = ','; ok {
		if t.commaLine == 0 {
			t.commaLine = t.Line()
		}
		t.commaIsDecimal = t.commaIsDecimal || t.scanner.separator == ';' || len(cell)-comma != 4 || math.Abs(value) < 1 || math.Abs(value) >= 1000
	}
	return value, ok
}

// SampleNumber is [Reader.Number] for a cell of the sample.
func SampleNumber(cell string) (value float64, ok bool) {
	if whole, isWhole := natural.Number(cell); isWhole {
		return float64(whole), true
	}
	return ParseNumber([]byte(strings.Replace(cell, ",", ".", 1)))
}
