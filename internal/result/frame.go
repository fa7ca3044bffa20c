package result

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"slices"

	"example.org/holdfast/internal/table"
	"example.org/holdfast/internal/text"
	"example.org/holdfast/internal/words"
)

// A Frame is a table that has been read back. Each column that it gives has Len values,
// even if the column is missing or damaged, which [Saved.Err] then says.
type Frame struct {
	Columns []string
	Len     int

	saved *Saved
	name  string
	cells []string // row by row
}

// Frame reads a table.
func (s *Saved) Frame(name string) *Frame { return s.Select(name, 0, nil) }

// Select reads the rows of a table in which each of the first few cells is one of some names.
func (s *Saved) Select(name string, cellsToMatch int, names []string) *Frame {
	f, wanted := &Frame{saved: s, name: name}, map[string]bool{}
	for _, name := range names {
		wanted[text.Guard(name)] = true
	}
	f.Columns = s.scan(name, func(cells []string) error {
		if !slices.ContainsFunc(cells[:min(cellsToMatch, len(cells))], func(cell string) bool { return !wanted[cell] }) {
			f.cells = append(f.cells, cells...)
			f.Len++
		}
		return nil
	})
	return f
}

// scan passes on each row below a table's header, which it returns.
func (s *Saved) scan(name string, row func(cells []string) error) (header []string) {
	if s.err != nil {
		return nil
	}
	file, err := os.Open(s.File(name))
	if err != nil {
		s.Fail(name, errors.Unwrap(err))
		return nil
	}
	defer file.Close()
	reader := csv.NewReader(file)
	header, err = reader.Read()
	for i := range header {
		header[i] = text.Unguard(header[i])
	}
	for reader.ReuseRecord = true; err == nil; {
		var cells []string
		if cells, err = reader.Read(); err != nil {
			break
		}
		if err = row(cells); err != nil {
			line, _ := reader.FieldPos(0)
			err = fmt.Errorf("line %d: %w", line, err)
		}
	}
	if header == nil || !errors.Is(err, io.EOF) {
		s.Fail(name, err)
	}
	return header
}

// Has reports whether the table has a column.
func (f *Frame) Has(column string) bool { return slices.Contains(f.Columns, column) }

// Texts returns a column of names.
func (f *Frame) Texts(column string) []string {
	texts, at := make([]string, f.Len), slices.Index(f.Columns, column)
	if at < 0 {
		f.saved.Fail(f.name, fmt.Errorf("there is no column %s", column))
		return texts
	}
	for row := range texts {
		texts[row] = text.Unguard(f.cells[row*len(f.Columns)+at])
	}
	return texts
}

// Numbers returns a column of numbers, with NaN for empty cells.
func (f *Frame) Numbers(column string) []float64 {
	numbers := make([]float64, f.Len)
	for row, cell := range f.Texts(column) {
		var err error
		if numbers[row], err = parseCell(cell); err != nil {
			f.saved.Fail(f.name, fmt.Errorf("line %d: %w", row+2, err))
		}
	}
	return numbers
}

// Mean averages the values that are not NaN, as empty cells are. It is NaN if there are none.
func Mean(values []float64) float64 {
	var sum, count float64
	for _, x := range values {
		if !math.IsNaN(x) {
			sum, count = sum+x, count+1
		}
	}
	return sum / count
}

// Ints returns a column of whole numbers, with 0 for empty cells.
func (f *Frame) Ints(column string) []int {
	ints := make([]int, f.Len)
	for row, x := range f.Numbers(column) {
		if math.Abs(x) < 1<<53 {
			ints[row] = int(x)
		}
	}
	return ints
}

// Rows returns the table with only some of its rows.
func (f *Frame) Rows(rows []int) *Frame {
	part := &Frame{Columns: f.Columns, Len: len(rows), saved: f.saved, name: f.name}
	for _, row := range rows {
		part.cells = append(part.cells, f.cells[row*len(f.Columns):][:len(f.Columns)]...)
	}
	return part
}

// Where returns the rows that have some text in a column.
func (f *Frame) Where(column, value string) *Frame {
	var rows []int
	for row, cell := range f.Texts(column) {
		if cell == value {
			rows = append(rows, row)
		}
	}
	return f.Rows(rows)
}

// Name returns that of the table's file.
func (f *Frame) Name() string { return f.name }

func parseCell(cell string) (float64, error) {
	if cell == "" {
		return math.NaN(), nil
	}
	if x, ok := table.ParseNumber([]byte(cell)); ok {
		return x, nil
	}
	return math.NaN(), fmt.Errorf("%s is not a number", words.Quote(cell))
}

// By splits the table by the values of a column, which it returns in the order they first come.
func (f *Frame) By(column string) (values []string, parts map[string]*Frame) {
	rows := map[string][]int{}
	for row, value := range f.Texts(column) {
		if rows[value] == nil {
			values = append(values, value)
		}
		rows[value] = append(rows[value], row)
	}
	parts = map[string]*Frame{}
	for _, value := range values {
		parts[value] = f.Rows(rows[value])
	}
	return values, parts
}
