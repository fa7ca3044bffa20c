package cli

import (
	"fmt"
	"io"
	"math"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"github.com/jedib0t/go-pretty/v6/table"
	"github.com/jedib0t/go-pretty/v6/text"
	"github.com/spf13/cobra"

	"example.org/holdfast/internal/input"
	"example.org/holdfast/internal/natural"
	"example.org/holdfast/internal/result"
	"example.org/holdfast/internal/words"
)

// How many notices are printed: in all, and of those that differ only in their counts. All are saved.
const (
	maxNotices = 12
	maxAlike   = 3
)

var counts = regexp.MustCompile(`\d[\d,]*`)

// A console is where a command talks: its summary to one stream, and notices and progress to the other.
type console struct{ out, err io.Writer }

func newConsole(command *cobra.Command, quiet bool) *console {
	if quiet {
		return &console{io.Discard, io.Discard}
	}
	return &console{command.OutOrStdout(), command.ErrOrStderr()}
}

func (c *console) print(text string) error {
	_, err := io.WriteString(c.out, printable(text))
	return err
}

// notices prints each different notice once, with what it is about.
func (c *console) notices(notices []input.Notice) {
	texts, about := result.GroupNotices(notices)
	printed, alike := 0, map[string]int{}
	for _, text := range texts {
		kind := counts.ReplaceAllString(text, "")
		if alike[kind]++; alike[kind] > maxAlike || printed == maxNotices {
			continue
		}
		printed++
		if subjects := words.List(about[text], 3); subjects != "" {
			if _, isNumber := natural.Number(about[text][0]); isNumber && len(about[text]) > 1 {
				subjects = "networks " + subjects
			} else if isNumber {
				subjects = "network " + subjects
			}
			text = subjects + ": " + text
		}
		fmt.Fprintln(c.err, "notice:", printable(text))
	}
	if len(texts) > printed {
		fmt.Fprintf(c.err, "notice: %s more; a result's summary.json and inspect --json list them all\n", words.Number(len(texts)-printed))
	}
}

// paragraphs puts a blank line between the parts that are not empty. Each ends in a newline.
func paragraphs(parts ...string) string { return strings.Join(words.NonEmpty(parts...), "\n") }

// printable keeps users' text from steering the terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if r != '\n' && (unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)) {
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

// columns lays out a small table, with numbers to the right. A column that is
// empty throughout is left out.
func columns(header []string, rows [][]any) string {
	t := table.NewWriter()
	t.SetStyle(table.Style{Box: table.BoxStyle{PaddingLeft: "  "}})
	t.SuppressEmptyColumns()
	t.SuppressTrailingSpaces()
	var top table.Row
	var configs []table.ColumnConfig
	for i, name := range header {
		top = append(top, name)
		if _, isText := rows[0][i].(string); !isText {
			configs = append(configs, table.ColumnConfig{Number: i + 1, Align: text.AlignRight, AlignHeader: text.AlignRight})
		}
	}
	t.AppendHeader(top)
	t.SetColumnConfigs(configs)
	for _, row := range rows {
		cells := make(table.Row, len(row))
		for i, value := range row {
			cells[i] = cell(value)
		}
		t.AppendRow(cells)
	}
	return t.Render() + "\n"
}

// A numeral is a number that is already written out. Unlike a string, it is aligned to the right.
type numeral struct{ text string }

func (n numeral) String() string { return n.text }

// cell writes a value for the terminal, with users' text made safe and short.
func cell(value any) string {
	switch value := value.(type) {
	case int:
		return words.Number(value)
	case float64:
		return score(value)
	}
	return text.Snip(printable(strings.ReplaceAll(fmt.Sprint(value), "\n", " ")), 60, "…")
}

func score(x float64) string {
	if math.IsNaN(x) {
		return ""
	}
	return strconv.FormatFloat(x, 'f', 3, 64)
}
