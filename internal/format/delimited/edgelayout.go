package delimited

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"example.org/holdfast/internal/format"
	"example.org/holdfast/internal/table"
	"example.org/holdfast/internal/words"
)

// An edgeLayout says which columns of a table are what. Those it lacks are -1.
type edgeLayout struct {
	source, target, weight, split int
	attributes                    bool // the weight is within NetworkX's {'weight': 1}
	first                         firstRow
	guessed                       bool     // the ends are the columns of a header that doesn't say so
	missing                       []string // ends whose rows are left out
	notices                       []string
}

func edgeLayoutOf(t *table.Reader, o format.Options) (e edgeLayout, err error) {
	if t.Width() < 2 {
		return e, fmt.Errorf("%w: it has one column; for a list of community labels use --as partitions", format.ErrNotNetwork)
	}
	header, inComment := t.Sample[0], false
	if comment := commentHeader(t, o); comment != nil {
		header, inComment = comment, true
	}
	split, columns, err := chosen(t, header, o)
	if err != nil {
		return e, err
	}
	e.split, e.weight, e.missing = split, -1, missingEnds(o)
	source, target, hasEnds := endsOf(header)
	sure := isKnownHeader(header, o) || isRowIndex(t) || isNodeHeader(header) || hasEnds && named(header, weightNames, source, target) >= 0 ||
		isUnlikeLinks(t, slices.Concat(columns, unused(t, split)))
	if t.Padded && !hasEnds && !namesColumns(header, o) && (!isNumeric(below(t), 0) || isNumber(header[1]) && !areColumnNumbers(header[1:])) {
		t.Next() // the first row is short
		return e, t.Err()
	}
	if sure && !inComment {
		e.first = isHeader
	}
	switch {
	case len(columns) > 0:
		err = e.useColumns(columns)
	case !sure && (!hasEnds || judgeFirstRow(t, source, target, true) == isLink || slices.ContainsFunc(t.Sample[0], isNumber)):
		err = e.byPosition(t, o)
	case hasEnds && source != split && target != split:
		e.source, e.target = source, target
		err = e.findWeight(t, header, o)
	default:
		err = e.guessEnds(t, header, o)
	}
	if err != nil {
		return e, err
	}
	e.attributes = e.weight >= 0 && strings.HasPrefix(below(t)[0][e.weight], "{")
	if sure {
		return e, nil
	}
	return e, e.weighFirstRow(t, hasEnds, o)
}

// missingEnds returns the labels of --missing that apply to links. Numbers from 0 up
// don't, since --missing 0 for a template must not cost the networks their node 0.
func missingEnds(o format.Options) []string {
	return slices.DeleteFunc(slices.Clone(o.Missing), func(label string) bool {
		value, ok := table.ParseNumber([]byte(label))
		return ok && value >= 0 && value == math.Trunc(value)
	})
}

// isMissing reports whether a row with these ends is left out.
func (e *edgeLayout) isMissing(source, target string) bool {
	return format.IsAmong(format.CleanName(source), e.missing) || format.IsAmong(format.CleanName(target), e.missing)
}

// commentHeader returns the column names in the last comment above a table, if it has them.
func commentHeader(t *table.Reader, o format.Options) []string {
	if cells := lastComment(t); !isKnownHeader(t.Sample[0], o) && isKnownHeader(cells, o) {
		return cells
	}
	return nil
}

// lastComment returns the cells of the last comment above a table, if it has one for each column.
func lastComment(t *table.Reader) []string {
	if len(t.Comments) == 0 {
		return nil
	}
	cells := t.Comments[len(t.Comments)-1]
	if key(cells[0]) == "" && (t.Spaced() || len(cells) > t.Width()) {
		cells = cells[1:]
	}
	if len(cells) != t.Width() {
		return nil
	}
	return cells
}

func (e *edgeLayout) useColumns(columns []int) error {
	if len(columns) < 2 || len(columns) > 3 {
		return errors.New("--columns: an edge list needs two or three: the source, the target and perhaps the weight")
	}
	if e.source, e.target = columns[0], columns[1]; len(columns) == 3 {
		e.weight = columns[2]
	}
	return nil
}

// byPosition reads a table with no header: two ends, then perhaps a weight.
func (e *edgeLayout) byPosition(t *table.Reader, o format.Options) error {
	columns := unused(t, e.split)
	if len(columns) < 2 {
		return errors.New("beside the --split column there is only one, but a link has two ends")
	}
	e.source, e.target = columns[0], columns[1]
	rest := columns[2:]
	konect := konectKind(t)
	unasked := o.As == "" && konect == "" && e.split < 0
	// Names beside numbers are as likely nodes beside their communities.
	e.guessed = unasked && hasNumber(t.Sample, e.source) != hasNumber(t.Sample, e.target)
	switch {
	case konect == "bip":
		return errors.New("this KONECT network has two kinds of node that share their numbers; rename one kind, or use --columns 1,2 if they are the same nodes")
	case (hasFractions(t.Sample, e.source, e.target) || hasSignedDecimals(t.Sample, e.source)) && len(columns) <= 3 && e.split < 0:
		return fmt.Errorf("%w: it has measurements where an edge list has names, and is not square; if they are names, use --columns 1,2 or, with weights, 1,2,3", format.ErrNotNetwork)
	case unasked && len(t.Sample) >= enoughRows && isCount(cellsOf(t.Sample, 0)) && !isPath(t.Sample):
		return errors.New("the first column counts the rows; use --as partitions for nodes and their communities, --columns 2,3 or 2,3,4 for numbered links, or --as edges if it is the links' sources")
	case !slices.ContainsFunc(rest, func(column int) bool {
		return hasNumber(t.Sample, column) || strings.HasPrefix(t.Sample[0][column], "{")
	}):
		if len(rest) > 0 {
			e.notices = append(e.notices, fmt.Sprintf("columns %d and %d were read as the links, and the text beside them was not used", e.source+1, e.target+1))
		}
	case len(rest) == 1 || len(rest) == 2 && konect != "":
		e.weight = rest[0]
	default:
		return fmt.Errorf("a table of %d columns with no header that is not square can be read in several ways; choose an edge list's --columns, as in --columns 1,2,3, or use --as partitions", t.Width())
	}
	return nil
}

// hasSignedDecimals reports whether a column has a number such as -6.0, which is no node's.
func hasSignedDecimals(rows [][]string, column int) bool {
	return !hasText(rows, column) && slices.ContainsFunc(rows, func(row []string) bool {
		return strings.HasPrefix(row[column], "-") && strings.Contains(row[column], ".")
	})
}

// isPath reports whether each row starts where the last one ends.
func isPath(rows [][]string) bool {
	return slices.Equal(cellsOf(rows[1:], 0), cellsOf(rows[:len(rows)-1], 1))
}

// konectKind returns "sym", "asym" or "bip" from a KONECT file's first comment.
func konectKind(t *table.Reader) string {
	if len(t.Comments) > 0 {
		first := strings.Fields(strings.Join(t.Comments[0], " "))
		if len(first) > 1 && first[0] == "%" && slices.Contains([]string{"sym", "asym", "bip"}, first[1]) {
			return first[1]
		}
	}
	return ""
}

// guessEnds reads a header that does not name the ends: it must leave no choice.
func (e *edgeLayout) guessEnds(t *table.Reader, header []string, o format.Options) error {
	except := []int{e.split, named(header, weightNames, e.split)}
	if isRowIndex(t) {
		except = append(except, 0)
	}
	columns := unused(t, except...)
	if names := header[t.Width()-len(columns):]; len(columns) == 3 && areColumnNumbers(names) {
		except[1], columns = columns[2], columns[:2]
	}
	// In a folder this passes over the file, so a table as wide as a faulty matrix is not plain enough.
	measured := len(columns) > 1 && hasFractions(below(t), columns[:2]...) && !slices.ContainsFunc(header, isNumber)
	if o.As == "" && (named(header, nodeNames, e.split) >= 0 || measured) && (t.Width() <= 3 || t.Width() <= maxHeaderedWidth && !isNearlySquare(t)) {
		return fmt.Errorf("%w: its columns are %s; use --as partitions for communities, --nodes for a node table, or --columns to choose an edge list's ends",
			format.ErrNotNetwork, words.Quotes(header, 6))
	}
	if len(columns) != 2 {
		return fmt.Errorf("it is not clear which of the columns %s are a link's ends; name them, as in --columns A,B or --columns A,B,WEIGHT, or use --as partitions",
			words.Quotes(header, 6))
	}
	e.source, e.target, e.weight, e.guessed = columns[0], columns[1], except[1], o.As == ""
	return nil
}

// isNearlySquare reports whether a table is a square of numbers but for a row or column or two.
func isNearlySquare(t *table.Reader) bool {
	return max(len(t.Sample)-t.Width(), t.Width()-len(t.Sample)) <= 2 && hasNumber(t.Sample, 1) && hasNumber(t.Sample, t.Width()-2)
}

// findWeight takes the column named as weights are. Other numbers might be weights
// too, and to pass over them in silence would give the wrong network.
func (e *edgeLayout) findWeight(t *table.Reader, header []string, o format.Options) error {
	if e.weight = named(header, weightNames, e.source, e.target, e.split); e.weight >= 0 {
		if !slices.Contains(weightNames[:2], key(header[e.weight])) {
			e.notices = append(e.notices, fmt.Sprintf("the column %s was read as the weights", words.Quote(header[e.weight])))
		}
		return nil
	}
	for _, column := range unused(t, e.source, e.target, e.split) {
		if slices.Contains(otherLinkNames, key(header[column])) || len(t.Sample) < 2 || !isNumeric(below(t), column) {
			continue
		}
		ends := flagValue(header, e.source) + "," + flagValue(header, e.target)
		remedy := fmt.Sprintf("--columns %s,%s if so, or --columns %[1]s if not", ends, flagValue(header, column))
		if o.Split == "" {
			remedy += "; if it tells networks apart, use --split " + flagValue(header, column)
		}
		return fmt.Errorf("the column %s has numbers that might be weights; use %s", words.Quote(header[column]), remedy)
	}
	return nil
}

// flagValue names a column in a command to paste: by position unless its name is safe in any shell.
func flagValue(header []string, column int) string {
	name := header[column]
	if name == "" || isNumber(name) || strings.ContainsFunc(name, func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		return strconv.Itoa(column + 1)
	}
	return name
}
