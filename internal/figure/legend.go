package figure

// An Entry of a legend is a name beside a swatch, a dot or a line.
type Entry struct {
	Name   string
	Colour Colour
	Symbol Symbol
}

// A Symbol is how a series is drawn.
type Symbol int

// The symbols.
const (
	Swatch Symbol = iota
	Dot
	Ring
	Solid
	Dashed
)

func (s Symbol) shape(c Colour, points ...Point) Shape {
	switch s {
	case Dot:
		return Shape{Centre: points[0], Radius: 3, Fill: c, Stroke: White, Thickness: 0.5}
	case Ring:
		return Shape{Centre: points[0], Radius: 3, Fill: White, Stroke: c, Thickness: 1.3}
	case Solid:
		return Shape{Lines: [][]Point{points}, Stroke: c, Thickness: 1.8}
	case Dashed:
		return Shape{Lines: [][]Point{points}, Stroke: c, Thickness: 1.2, Dashed: true}
	}
	return Shape{Boxes: []Box{{points[0].X - 5, points[0].Y - 5, 10, 10}}, Fill: c}
}

// Legend lays out entries across a figure, in columns if they don't fit on a line.
func Legend(entries ...Entry) *Figure {
	const symbolWidth, gap, lineHeight, size, room = 22, 14, 15, 10, Width - 2*margin
	widths, total, widest := make([]float64, len(entries)), 0.0, 0.0
	for i, e := range entries {
		widths[i] = symbolWidth + TextWidth(e.Name, size) + gap
		total, widest = total+widths[i], max(widest, min(widths[i], room/3))
	}
	f, at := &Figure{Width: Width}, Point{margin, 11}
	for i, e := range entries {
		if total > room {
			widths[i] = widest
		}
		if at.X+widths[i] > margin+room+1 {
			at = Point{margin, at.Y + lineHeight}
		}
		if e.Symbol == Solid || e.Symbol == Dashed {
			f.Add(e.Symbol.shape(e.Colour, at, at.Plus(18, 0)))
		} else {
			f.Add(e.Symbol.shape(e.Colour, at.Plus(12, 0)))
		}
		f.Write(Text{At: at.Plus(symbolWidth, 0), Text: Fit(e.Name, size, widths[i]-symbolWidth-gap+1), Size: size})
		at.X += widths[i]
	}
	f.Height = at.Y + 12
	return f
}

// Bar returns the legend of a scale. If missing is not empty, it names what has no value.
func (s Scale) Bar(title, missing string) *Figure {
	const length = 300
	f, bar := &Figure{Width: Width, Height: 50}, Box{(Width - length) / 2, 19, length, 10}
	f.Write(Text{At: Point{Width / 2, 9}, Text: title, Anchor: Middle})
	for i, c := range s.Colours {
		step := length / float64(len(s.Colours))
		f.Fill(Box{bar.X + float64(i)*step, bar.Y, step, bar.H}, c)
	}
	axis := Axis{Low: s.Low, High: s.High}
	for _, tick := range axis.ticks(length) {
		x := bar.X + length*axis.share(tick.At)
		f.Line(Muted, 0.8, Point{x, bar.Bottom()}, Point{x, bar.Bottom() + 3})
		f.Write(Text{At: Point{x, bar.Bottom() + 11}, Text: tick.Name, Size: 10, Anchor: Middle})
	}
	if missing != "" {
		f.Fill(Box{bar.Right() + 24, bar.Y, 10, 10}, Missing)
		f.Write(Text{At: Point{bar.Right() + 39, bar.Y + 5}, Text: missing, Size: 10})
	}
	return f
}
