// Package report draws a saved result: one page that works offline, and figures for a paper.
//
// Every figure is drawn once, by package figure. The page holds the same SVG, and its
// script only gives shapes other colours, from scores that are worked out here.
package report

import (
	"context"
	"html/template"
	"slices"
	"sync/atomic"

	"example.org/holdfast/internal/figure"
	"example.org/holdfast/internal/input"
	"example.org/holdfast/internal/parallel"
	"example.org/holdfast/internal/result"
)

// Options choose what the figures of one network or community show. The zero value is the default.
type Options struct {
	Reference   string // a network, or "consensus"
	CommunityOf string // a node
	Threads     int
}

// A File belongs in the result's folder.
type File struct {
	Name string
	Data []byte
}

// A Report is the page and then the figures, with what their reader should know of them.
type Report struct {
	Files   []File
	Notices []input.Notice // that the result does not have yet
}

// composers add the sections of each command's report.
var composers = map[string]func(*draft) error{
	"consistency": composeConsistency,
	"demo":        composeConsistency,
	"robustness":  composeRobustness,
	"groups":      composeGroups,
	"distance":    composeDistance,
}

// Draws reports whether a command's results have a report.
func Draws(command string) bool { return composers[command] != nil }

// Draw returns the report of a result whose command [Draws] one. It changes nothing on disk.
func Draw(ctx context.Context, saved *result.Saved, o Options) (*Report, error) {
	d := &draft{ctx: ctx, Saved: saved, options: o, pool: parallel.NewPool(o.Threads)}
	compose := composers[saved.Command]
	if saved.Sweep != nil {
		compose = composeSweep
	}
	if err := compose(d); err != nil {
		return nil, err
	}
	if err := saved.Err(); err != nil {
		return nil, err
	}
	r, err := d.render()
	if err != nil {
		return nil, err
	}
	html, err := d.html()
	r.Files = slices.Insert(r.Files, 0, File{result.ReportName, html})
	return r, err
}

// A draft is a report whose figures are not yet drawn.
type draft struct {
	ctx context.Context
	*result.Saved
	options Options
	pool    *parallel.Pool

	page     page
	drawings []*drawing
	extras   []File
}

// A drawing is a figure in the page, in files, or both.
type drawing struct {
	Name    string // of its files; empty if it has none
	Caption string
	SVG     template.HTML // empty if it is not in the page

	draw   func() *figure.Figure // called from any goroutine, so it must not read the result
	inPage bool
}

// show adds a figure to the page, and to the files.
func (d *draft) show(name, caption string, draw func() *figure.Figure) {
	d.add(block{Figure: d.inline(name, caption, draw)})
}

// inline is show for a figure that the caller places in the page.
func (d *draft) inline(name, caption string, draw func() *figure.Figure) *drawing {
	d.drawings = append(d.drawings, &drawing{Name: name, Caption: caption, draw: draw, inPage: true})
	return d.drawings[len(d.drawings)-1]
}

// file adds a figure that the page only lists, since it has a better way to show the same.
func (d *draft) file(name, caption string, draw func() *figure.Figure) {
	d.page.Filed = append(d.page.Filed, d.inline(name, caption, draw))
	d.drawings[len(d.drawings)-1].inPage = false
}

func (d *draft) render() (*Report, error) {
	r := &Report{Files: d.extras}
	var lacksGlyphs atomic.Bool
	err := parallel.Ordered(d.ctx, d.pool, len(d.drawings), func(i int) ([]File, error) {
		drawing := d.drawings[i]
		f := drawing.draw()
		svg := f.SVG()
		if drawing.inPage {
			drawing.SVG = template.HTML(svg) // package figure escapes all text
		}
		if drawing.Name == "" {
			return nil, nil
		}
		if f.LacksGlyphs() {
			lacksGlyphs.Store(true)
		}
		png, err := f.PNG()
		path := result.FiguresFolder + drawing.Name
		return []File{{path + ".svg", svg}, {path + ".png", png}}, err
	}, func(_ int, files []File) error {
		r.Files = append(r.Files, files...)
		return nil
	})
	boxes := input.Notice{Text: "the PNG figures have boxes for characters outside the Latin, Greek and Cyrillic scripts; the SVG figures and the page show them"}
	if lacksGlyphs.Load() && !slices.Contains(d.Notices, boxes) {
		r.Notices, d.Notices = []input.Notice{boxes}, append(slices.Clip(d.Notices), boxes)
	}
	return r, err
}
