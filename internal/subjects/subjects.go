// Package subjects turns a table with a row a network into the design of a group test.
package subjects

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.org/holdfast/grouptest"
	"example.org/holdfast/internal/format"
	"example.org/holdfast/internal/input"
	"example.org/holdfast/internal/table"
	"example.org/holdfast/internal/words"
)

const (
	maxListed = 20
	// So many different whole numbers may well be the codes of categories: few with
	// three networks a number, and many with five.
	fewCodes, manyCodes = 6, 30
)

// Columns name a table's columns, as the flags of the same names do. Any may be empty.
type Columns struct {
	ID, By, With, Within, Paired string
	Adjust                       []string
	// Missing are cells that mean no value, beside the usual ones.
	Missing []string
}

// A Study is the networks that have all the values needed.
type Study struct {
	grouptest.Design
	// Kept are their positions among all the networks, and Names their names.
	Kept  []int
	Names []string
	// GroupNames are in natural order, so that the order of the rows decides nothing.
	GroupNames []string
	Notices    []input.Notice

	table   *input.Table
	rows    []int
	columns map[string]int // by the name given
}

// New matches a table's rows to networks by name, and reads the columns.
func New(t *input.Table, networks []string, c Columns) (*Study, error) {
	s := &Study{table: t, Notices: t.Notices, columns: map[string]int{}}
	if len(networks) < 3 {
		return nil, fmt.Errorf("a test needs at least 3 networks, and the result has %d; make one from more", len(networks))
	}
	if err := s.read(networks, c); err != nil {
		return nil, fmt.Errorf("%s: %w", t.Path, err)
	}
	return s, nil
}

// Used returns the columns that the design is read from.
func (c Columns) Used() []string {
	return words.NonEmpty(append([]string{c.By, c.With, c.Within, c.Paired}, c.Adjust...)...)
}

func (s *Study) read(networks []string, c Columns) (err error) {
	for _, name := range append(c.Used(), words.NonEmpty(c.ID)...) {
		if s.columns[name], err = find(s.table, name); err != nil {
			return err
		}
	}
	chosen, rows, err := s.match(networks, c.ID)
	if err != nil {
		return err
	}
	if cell := s.table.Rows[rows[0]][chosen.column]; !strings.Contains(cell, networks[0]) || strings.Trim(networks[0], "0123456789") == "" && cell != networks[0] {
		s.notef("rows were matched to networks by column %s, as %s to %s", title(s.table, chosen.column), words.Quote(cell), words.Quote(networks[0]))
	}
	if spare := len(s.table.Rows) - len(networks); spare > 0 {
		s.notef("passed over %s with no network", words.Count(spare, "row"))
	}
	if err := s.keepComplete(networks, rows, c); err != nil {
		return err
	}
	if err := s.readDesign(c); err != nil {
		return err
	}
	return s.checkRepeats(c)
}

// match finds each network's row. Unless it is told to, it trusts no match that only their order could explain.
func (s *Study) match(networks []string, id string) (reading, []int, error) {
	if id != "" {
		return match(s.table, networks, []int{s.columns[id]})
	}
	var candidates []int
	hint := ""
	for column := range s.table.Columns {
		if numbersRows(s.table, column) {
			hint = fmt.Sprintf("; column %s seems only to number the rows, so if it numbers the networks, add --id %d", title(s.table, column), column+1)
		} else {
			candidates = append(candidates, column)
		}
	}
	chosen, rows, err := match(s.table, networks, candidates)
	if err != nil {
		return chosen, nil, fmt.Errorf("%w%s", err, hint)
	}
	if len(s.table.Rows) > len(networks) && countsFrom(1, networks) {
		return chosen, nil, fmt.Errorf("there are %d rows, but the networks are numbered 1 to %d, perhaps only by their order; "+
			"number the rows that have networks in that order and delete the rest, or if column %s is right as it is, name it with --id",
			len(s.table.Rows), len(networks), title(s.table, chosen.column))
	}
	return chosen, rows, nil
}

func (s *Study) notef(format string, args ...any) {
	s.Notices = append(s.Notices, input.Notice{About: s.table.Path, Text: fmt.Sprintf(format, args...)})
}

// find returns a column by its name, by that in another case, or by its position from 1.
func find(t *input.Table, name string) (int, error) {
	for _, same := range []func(a, b string) bool{func(a, b string) bool { return a == b }, strings.EqualFold} {
		fits := func(column string) bool { return same(column, format.CleanName(name)) }
		if at := slices.IndexFunc(t.Columns, fits); at >= 0 && slices.ContainsFunc(t.Columns[at+1:], fits) {
			return 0, fmt.Errorf("two columns are called %s; rename one, or give its position", words.Quote(name))
		} else if at >= 0 {
			return at, nil
		}
	}
	if position, err := strconv.Atoi(name); err == nil && position >= 1 && position <= len(t.Columns) {
		return position - 1, nil
	}
	return 0, fmt.Errorf("there is no column %s; choose among %s", words.Quote(name), words.Quotes(t.Columns, maxListed))
}

func title(t *input.Table, column int) string {
	if t.Columns[column] == "" {
		return strconv.Itoa(column + 1)
	}
	return words.Quote(t.Columns[column])
}

func (s *Study) keepComplete(networks []string, rows []int, c Columns) error {
	lacking := map[string][]string{}
	for i, row := range rows {
		at := slices.IndexFunc(c.Used(), func(name string) bool { return c.isMissing(s.table.Rows[row][s.columns[name]]) })
		if at >= 0 {
			lacking[c.Used()[at]] = append(lacking[c.Used()[at]], networks[i])
			continue
		}
		s.Kept, s.Names, s.rows = append(s.Kept, i), append(s.Names, networks[i]), append(s.rows, row)
	}
	for _, name := range c.Used() {
		if left := lacking[name]; left != nil {
			s.notef("left out %s with no %s: %s", words.Count(len(left), "network"), s.title(name), words.Quotes(left, maxListed))
			delete(lacking, name)
		}
	}
	if len(s.Kept) < 3 {
		return fmt.Errorf("a test needs at least 3 networks with a value in %s, and there are %d; fill in the table, or add networks", words.Quotes(c.Used(), maxListed), len(s.Kept))
	}
	return nil
}

func (c Columns) isMissing(cell string) bool {
	x, isNumber := table.SampleNumber(cell)
	return format.IsMissing(cell) || strings.EqualFold(cell, "n/a") || cell == "." || slices.ContainsFunc(c.Missing, func(code string) bool {
		y, isNumeric := table.SampleNumber(code)
		return cell == code || isNumber && isNumeric && x == y
	})
}

func (s *Study) title(name string) string { return title(s.table, s.columns[name]) }

func (s *Study) cells(name string) (cells []string) {
	for _, row := range s.rows {
		cells = append(cells, s.table.Rows[row][s.columns[name]])
	}
	return cells
}
