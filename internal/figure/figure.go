// Package figure draws pictures once, as a list of shapes and text, and writes them as
// SVG and as PNG. A unit is a hundredth of an inch, and y grows downwards.
package figure

import (
	"math"
	"slices"
)

// Width is that of a figure across two columns of a journal: 183 mm.
const Width = 720

// A Point is a place in a figure.
type Point struct{ X, Y float64 }

// Plus returns p moved by x and y.
func (p Point) Plus(x, y float64) Point { return Point{p.X + x, p.Y + y} }

// Distance returns how far p is from q.
func (p Point) Distance(q Point) float64 { return math.Hypot(p.X-q.X, p.Y-q.Y) }

// A Box is an upright rectangle, from its top left corner.
type Box struct{ X, Y, W, H float64 }

// Bounds returns the least box that holds some points.
func Bounds(lists ...[]Point) Box {
	left, top, right, bottom := math.Inf(1), math.Inf(1), math.Inf(-1), math.Inf(-1)
	for _, points := range lists {
		for _, p := range points {
			left, top, right, bottom = min(left, p.X), min(top, p.Y), max(right, p.X), max(bottom, p.Y)
		}
	}
	if left > right {
		return Box{}
	}
	return Box{left, top, right - left, bottom - top}
}

// Right returns the x of the box's right edge.
func (b Box) Right() float64 { return b.X + b.W }

// Bottom returns the y of its bottom edge.
func (b Box) Bottom() float64 { return b.Y + b.H }

// Centre returns its middle.
func (b Box) Centre() Point { return Point{b.X + b.W/2, b.Y + b.H/2} }

// A Shape is one of: polygons, lines, boxes or a dot.
type Shape struct {
	Rings  [][]Point // closed; a ring that turns against the others is a hole
	Lines  [][]Point
	Boxes  []Box // with sharp edges, so that neighbours leave no seam; never stroked
	Centre Point
	Radius float64

	Fill, Stroke Colour
	Thickness    float64
	Dashed       bool

	Key   string // lets a page's script find the shape
	Title string // shown when a pointer rests on it
}

// An Anchor says which part of a text lies at its place.
type Anchor float64

// The anchors, as shares of the text's width.
const (
	Start  Anchor = 0
	Middle Anchor = 0.5
	End    Anchor = 1
)

// A Text is one line, centred vertically on its place.
type Text struct {
	At     Point
	Text   string
	Size   float64 // TextSize if 0
	Anchor Anchor
	Colour Colour // Ink if none
	Bold   bool
	Halo   bool // a white rim, for text over shapes
	Upward bool // turned a quarter, to read from the bottom up
}

// The sizes of text: about 8, 6.5 and 9.5 points.
const (
	TextSize  = 11
	SmallSize = 9
	titleSize = 13
)

// A Figure is shapes on white, and text on top of them. The zero value is empty.
type Figure struct {
	Width, Height float64
	// Label says what it shows, for readers who can't see it.
	Label  string
	Shapes []Shape
	Texts  []Text
}

// Add draws shapes over those that are there.
func (f *Figure) Add(shapes ...Shape) { f.Shapes = append(f.Shapes, shapes...) }

// Write adds a line of text.
func (f *Figure) Write(t Text) {
	if t.Size == 0 {
		t.Size = TextSize
	}
	if t.Colour == (Colour{}) {
		t.Colour = Ink
	}
	if t.Text = oneLine(t.Text); t.Text != "" {
		f.Texts = append(f.Texts, t)
	}
}

// Line draws a line through some points.
func (f *Figure) Line(colour Colour, thickness float64, points ...Point) {
	f.Add(Shape{Lines: [][]Point{points}, Stroke: colour, Thickness: thickness})
}

// Fill paints a box.
func (f *Figure) Fill(box Box, colour Colour) { f.Add(Shape{Boxes: []Box{box}, Fill: colour}) }

// Place draws another figure, scaled, with its top left corner at a point.
func (f *Figure) Place(other *Figure, at Point, scale float64) {
	move := func(p Point) Point { return at.Plus(p.X*scale, p.Y*scale) }
	for _, s := range other.Shapes {
		s.Rings, s.Lines, s.Boxes = Moved(s.Rings, move), Moved(s.Lines, move), slices.Clone(s.Boxes)
		for i, b := range s.Boxes {
			corner := move(Point{b.X, b.Y})
			s.Boxes[i] = Box{corner.X, corner.Y, b.W * scale, b.H * scale}
		}
		s.Centre, s.Radius, s.Thickness = move(s.Centre), s.Radius*scale, s.Thickness*scale
		f.Add(s)
	}
	for _, t := range other.Texts {
		t.At, t.Size = move(t.At), t.Size*scale
		f.Texts = append(f.Texts, t)
	}
}

// Moved returns lists of points with each point changed.
func Moved(lists [][]Point, move func(Point) Point) (moved [][]Point) {
	for _, points := range lists {
		list := make([]Point, len(points))
		for i, p := range points {
			list[i] = move(p)
		}
		moved = append(moved, list)
	}
	return moved
}

// Stack returns figures one below the other. Any that is nil is left out.
func Stack(label string, parts ...*Figure) *Figure {
	f := &Figure{Label: label}
	for _, part := range parts {
		if part != nil {
			f.Place(part, Point{0, f.Height}, 1)
			f.Width, f.Height = max(f.Width, part.Width), f.Height+part.Height
		}
	}
	return f
}

// Beside returns figures from left to right.
func Beside(parts ...*Figure) *Figure {
	f := &Figure{}
	for _, part := range parts {
		f.Place(part, Point{f.Width, 0}, 1)
		f.Width, f.Height = f.Width+part.Width, max(f.Height, part.Height)
	}
	return f
}

// Titled returns a heading over some parts, as a whole figure.
func Titled(title string, parts ...*Figure) *Figure {
	heading := &Figure{Width: Width, Height: 28}
	heading.Write(Text{At: Point{margin, 15}, Text: Fit(title, titleSize*boldWidening, Width-2*margin), Size: titleSize, Bold: true})
	return Stack(title, append([]*Figure{heading}, parts...)...)
}

// margin is the space kept clear at a figure's sides.
const margin = 10

// Note returns small print, broken into lines, or nil if there is no text.
func Note(text string) *Figure {
	if text == "" {
		return nil
	}
	f := &Figure{Width: Width, Height: 4}
	for _, line := range wrap(text, SmallSize, Width-2*margin) {
		f.Write(Text{At: Point{margin, f.Height + 4}, Text: line, Size: SmallSize, Colour: Muted})
		f.Height += 12
	}
	return f
}
