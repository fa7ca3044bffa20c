package figure

import (
	"maps"
	"slices"
)

// A Plot is a figure with two axes.
type Plot struct {
	*Figure
	Area Box
	X, Y Axis
}

// NewPlot draws axes about an area of a given height, in a figure of a given width.
// An axis of names on the left runs downwards.
func NewPlot(width, height float64, x, y Axis) *Plot { return newPlot(width, width, height, x, y) }

// NewSquarePlot has one axis on both sides of a square, in the middle of a whole figure.
func NewSquarePlot(side float64, axis Axis) *Plot { return newPlot(Width, side, side, axis, axis) }

func newPlot(width, widest, height float64, x, y Axis) *Plot {
	yTicks, ySize := y.ticks(height), y.nameSize(height)
	left := margin + 7 + widestTick(yTicks, ySize)
	if y.Title != "" {
		left += 18
	}
	room := width - left - margin - 8
	indent := max(room-widest, 0) / 2
	p := &Plot{Figure: &Figure{Width: width}, Area: Box{left + indent, 10, room - 2*indent, height}, X: x, Y: y}
	for _, t := range yTicks {
		at := Point{p.Area.X, p.At(0, t.At).Y}
		p.Write(Text{At: at.Plus(-5, 0), Text: t.Name, Size: ySize, Anchor: End})
		if y.Names == nil {
			p.Line(Rule, 0.6, at, at.Plus(p.Area.W, 0))
		}
	}
	p.Write(Text{At: Point{indent + margin + 5, p.Area.Centre().Y}, Text: y.Title, Anchor: Middle, Upward: true})
	p.drawX()
	return p
}

func widestTick(ticks []tick, size float64) (widest float64) {
	for _, t := range ticks {
		widest = max(widest, TextWidth(t.Name, size))
	}
	return widest
}

func (p *Plot) drawX() {
	ticks, size, base := p.X.ticks(p.Area.W), p.X.nameSize(p.Area.W), p.Area.Bottom()
	depth := widestTick(ticks, size)
	upward := p.X.Names != nil && (depth+4)*float64(len(ticks)) > p.Area.W
	for _, t := range ticks {
		at := Point{p.At(t.At, 0).X, base}
		if p.Line(Muted, 0.8, at, at.Plus(0, 3)); upward {
			p.Write(Text{At: at.Plus(0, 6), Text: t.Name, Size: size, Anchor: End, Upward: true})
		} else {
			half := TextWidth(t.Name, size)/2 + 2
			p.Write(Text{At: Point{min(max(at.X, half), p.Width-half), base + 11}, Text: t.Name, Size: size, Anchor: Middle})
		}
	}
	if !upward {
		depth = size
	}
	p.Line(Muted, 0.8, Point{p.Area.X, base}, Point{p.Area.Right(), base})
	p.Write(Text{At: Point{p.Area.Centre().X, base + depth + 17}, Text: p.X.Title, Anchor: Middle})
	p.Height = base + depth + 28
}

// At returns where values lie. Those beyond the axes lie at their ends.
func (p *Plot) At(x, y float64) Point {
	up := min(max(p.Y.share(y), 0), 1)
	if p.Y.Names != nil {
		up = 1 - up
	}
	return Point{p.Area.X + p.Area.W*min(max(p.X.share(x), 0), 1), p.Area.Bottom() - p.Area.H*up}
}

// runs returns the stretches of indices over which all the values are finite.
func runs(values ...[]float64) (stretches [][]int) {
	broken := true
	for i := range values[0] {
		if slices.ContainsFunc(values, func(list []float64) bool { return !finite(list[i]) }) {
			broken = true
			continue
		}
		if broken {
			stretches, broken = append(stretches, nil), false
		}
		stretches[len(stretches)-1] = append(stretches[len(stretches)-1], i)
	}
	return stretches
}

func (p *Plot) points(indices []int, xs, ys []float64) (points []Point) {
	for _, i := range indices {
		points = append(points, p.At(xs[i], ys[i]))
	}
	return points
}

// Series draws values as a legend's entry shows them, with gaps where they are not finite.
func (p *Plot) Series(e Entry, xs, ys []float64) {
	for _, run := range runs(xs, ys) {
		switch points := p.points(run, xs, ys); {
		case e.Symbol == Dot || e.Symbol == Ring:
			for _, point := range points {
				p.Add(e.Symbol.shape(e.Colour, point))
			}
		case len(points) == 1:
			p.Add(Dot.shape(e.Colour, points...))
		default:
			p.Add(e.Symbol.shape(e.Colour, points...))
		}
	}
}

// Band shades one spread either side of a curve.
func (p *Plot) Band(c Colour, xs, ys, spreads []float64) {
	lows, highs := Spread(ys, spreads)
	for _, run := range runs(xs, lows) {
		back := p.points(run, xs, highs)
		slices.Reverse(back)
		p.Add(Shape{Rings: [][]Point{append(p.points(run, xs, lows), back...)}, Fill: c.Faded(0.22)})
	}
}

// Spread returns values less and plus their spreads.
func Spread(values, spreads []float64) (lows, highs []float64) {
	for i, x := range values {
		lows, highs = append(lows, x-spreads[i]), append(highs, x+spreads[i])
	}
	return lows, highs
}

// Span returns the box between two corners, given as values.
func (p *Plot) Span(x0, y0, x1, y1 float64) Box { return Bounds([]Point{p.At(x0, y0), p.At(x1, y1)}) }

// Mark draws an upright line at a value, and names it on the side that has more room.
func (p *Plot) Mark(x float64, name string, c Colour) {
	if !finite(x) {
		return
	}
	top := Point{p.At(x, 0).X, p.Area.Y}
	p.Add(Dashed.shape(c, top, top.Plus(0, p.Area.H)))
	t := Text{At: top.Plus(5, 7), Text: name, Size: 10, Halo: true}
	if top.X > p.Area.Centre().X {
		t.At.X, t.Anchor = top.X-5, End
	}
	p.Write(t)
}

// Cells fills the area with a grid, a shape for each colour.
func (p *Plot) Cells(columns, rows int, colour func(column, row int) Colour) {
	w, h := p.Area.W/float64(columns), p.Area.H/float64(rows)
	boxes := map[Colour][]Box{}
	for column := range columns {
		for row := 0; row < rows; {
			c, first := colour(column, row), row
			for row++; row < rows && colour(column, row) == c; {
				row++
			}
			boxes[c] = append(boxes[c], Box{p.Area.X + w*float64(column), p.Area.Y + h*float64(first), w, h * float64(row-first)})
		}
	}
	for _, c := range slices.SortedFunc(maps.Keys(boxes), func(a, b Colour) int { return slices.Compare([]uint8{a.R, a.G, a.B, a.A}, []uint8{b.R, b.G, b.B, b.A}) }) {
		p.Add(Shape{Boxes: boxes[c], Fill: c})
	}
}
