package report

import (
	"math"
	"slices"
	"strconv"

	"example.org/holdfast/internal/pick"
	"example.org/holdfast/internal/result"
	"example.org/holdfast/internal/words"
)

// maxRows is the most that a table has in the page, other than that of the nodes.
const maxRows = 3000

// A table is sorted, searched and shown a part at a time by the page's script.
type table struct {
	Title   string   `json:"title"`
	File    string   `json:"-"`
	Columns []column `json:"columns"`
}

type column struct {
	Name    string `json:"name"`
	Meaning string `json:"meaning,omitempty"`
	// It has one of these.
	Texts   []string `json:"texts,omitempty"`
	Numbers numbers  `json:"numbers,omitempty"`
}

// numbers are written to JSON in as many digits as are shown, with null for NaN.
type numbers []float64

func (list numbers) MarshalJSON() ([]byte, error) {
	text := []byte{'['}
	for i, x := range list {
		if i > 0 {
			text = append(text, ',')
		}
		switch size := math.Abs(x); {
		case !(size <= math.MaxFloat32):
			text = append(text, "null"...)
		case size > 0 && size < 0.001:
			text = strconv.AppendFloat(text, x, 'e', 1, 64)
		default:
			text = strconv.AppendFloat(text, math.Round(1000*x)/1000, 'f', -1, 64)
		}
	}
	return append(text, ']'), nil
}

// textColumns hold names, even where those look like numbers.
var textColumns = []string{"node", "network", "network_a", "network_b", "best_reference", "verdict", "role", "system", "from", "to",
	"event", "members", "test", "scope", "group"}

var meanings = map[string]string{
	"consistency":    "from 0 to 1: how far the company stays the same from network to network",
	"chance":         "the consistency that shuffled communities would give",
	"adjusted":       "consistency rescaled so that chance is 0",
	"repeatability":  "the same score between runs on one network",
	"best_reference": "the network whose community for this node is most typical",
	"weight":         "the network's share in the weighted map",
	"stability":      "from 0 to 1: how far the node keeps its company as links are moved",
	"gamma_c":        "the least resolution that gives this many communities",
	"gamma_floor":    "the least that gamma_c could be",
	"alpha_c":        "the co-evolution index: near 0 for clear structure, near 1 for none",
	"flexibility":    "the share of steps at which the node changes lineage",
	"p_fwer":         "p corrected for the family-wise error over nodes",
	"p_fdr":          "p corrected for the false discovery rate",
}

// table adds some columns of a frame to the page, or all of them, leaving out any that is empty.
func (d *draft) table(title string, f *result.Frame, columns ...string) {
	if most := rowsThatFit(f); f.Len > most {
		d.leaveOut("The table “%s” has the first %s of its %s rows; %s has all.", title, words.Number(most), words.Number(f.Len), f.Name())
		f = f.Rows(pick.Indices(most))
	}
	d.wholeTable(title, f, columns...)
}

// rowsThatFit is maxRows, or fewer where names are long.
func rowsThatFit(f *result.Frame) int {
	const room = 400_000
	sample, bytes := pick.Spread(pick.Indices(f.Len), 200), 1
	for _, name := range textColumns {
		if f.Has(name) {
			for _, text := range pick.At(f.Texts(name), sample) {
				bytes += bytesInPage(text)
			}
		}
	}
	return min(maxRows, room*len(sample)/bytes)
}

func (d *draft) wholeTable(title string, f *result.Frame, columns ...string) {
	if columns == nil {
		columns = f.Columns
	}
	t := &table{Title: title, File: f.Name()}
	for _, name := range columns {
		c := column{Name: brief(name), Meaning: meanings[name]}
		switch {
		case !f.Has(name) || !slices.ContainsFunc(f.Texts(name), func(cell string) bool { return cell != "" }):
			continue
		case slices.Contains(textColumns, name):
			c.Texts = briefs(f.Texts(name))
		default:
			c.Numbers = f.Numbers(name)
		}
		t.Columns = append(t.Columns, c)
	}
	if t.Columns != nil {
		d.add(block{Table: t})
	}
}
