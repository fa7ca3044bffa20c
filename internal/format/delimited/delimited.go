// Package delimited reads edge lists, matrices, series, partitions and node tables
// from delimited text. It takes a table's meaning from its header and shape where only
// one reading is sensible, and otherwise refuses it, naming the flag that decides.
package delimited

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"

	"example.org/holdfast/internal/format"
	"example.org/holdfast/internal/table"
)

// Looking at a small table takes longer than reading it, so it is read while it is listed.
const (
	smallBytes     = 16 << 10
	contentPerByte = 2 // about
)

// List is the [format.Lister] of delimited text.
func List(ctx context.Context, f *format.File) (items []format.Item, err error) {
	if f.As == format.Partitions {
		return listPartitions(ctx, f)
	}
	if f.Transpose && f.As != format.Series {
		return nil, errors.New("--transpose does not turn a table of links; save it with a row a link")
	}
	if f.Split != "" {
		return listSplitEdges(ctx, f)
	}
	// Look now, so that a file that can't be read stops the work before it starts.
	var early atomic.Pointer[format.Content]
	err = withTable(ctx, f, func(t *table.Reader) error {
		read, err := plan(t, f.Options)
		if err == nil && f.Bytes <= smallBytes && t.Buffered() && f.Spool.Reserve(contentPerByte*int(f.Bytes)) {
			c, _ := readWhole(t, read) // an error is met again in the network's turn
			early.Store(c)
		}
		return err
	})
	return []format.Item{{Read: func(ctx context.Context) (c *format.Content, err error) {
		if c = early.Swap(nil); c != nil {
			return c, nil
		}
		err = withTable(ctx, f, func(t *table.Reader) error {
			read, err := plan(t, f.Options)
			if err == nil {
				c, err = readWhole(t, read)
			}
			return err
		})
		return c, err
	}}}, err
}

func readWhole(t *table.Reader, read func(*table.Reader) (*format.Content, error)) (*format.Content, error) {
	c, err := read(t)
	if err != nil {
		return nil, err
	}
	c.Notices = append(t.Notices, c.Notices...)
	return c, nil
}

func withTable(ctx context.Context, f *format.File, use func(*table.Reader) error) error {
	text, err := f.OpenText(ctx)
	if err != nil {
		return err
	}
	defer text.Close()
	t, err := table.Open(text, table.Options{Separator: f.Separator, Bytes: f.Bytes, IsHeader: func(cells []string) bool {
		return isKnownHeader(cells, f.Options)
	}})
	if err != nil {
		return err
	}
	return use(t)
}

// plan returns the reader of a table. Unless it is told, it decides between a matrix and an edge list.
func plan(t *table.Reader, o format.Options) (func(*table.Reader) (*format.Content, error), error) {
	if o.As == format.Series {
		l, err := seriesLayoutOf(t, o.Transpose)
		return l.read, err
	}
	m := matrixLayoutOf(t)
	if o.As == format.Matrix {
		return m.read, nil
	}
	_, _, hasEnds := endsOf(t.Sample[0])
	// A wide square under names such as roi1 and roi2 is still a matrix.
	hasEnds = hasEnds && (t.Width() <= 3 || isKnownHeader(t.Sample[0], o) || named(t.Sample[0], weightNames) >= 0)
	if o.As == "" && len(o.Columns) == 0 && konectKind(t) == "" && m.fits(t) {
		first := m.firstColumn()
		size := t.Width() - first
		// The numbers that R and pandas put along both sides say nothing of what a table is.
		numbered := m.header && size <= 3 && areColumnNumbers(t.Sample[0][first:]) && !hasText(m.body(t), 0)
		switch {
		case !m.header && hasNumberedCorner(t):
			return nil, errors.New("the first row and column could be the nodes' numbers or their weights; empty the corner cell if they are numbers, or use --as matrix if they are weights")
		case !numbered && (m.labelled(t) || !hasEnds && t.Width() > 3), hasFractions(m.body(t), first, first+1) && (numbered || !hasEnds):
			return m.read, nil
		case numbered || !hasEnds && !m.rowNames:
			return nil, fmt.Errorf("this %d x %[1]d table could be a matrix or an edge list; say which with --as matrix or --as edges", size)
		}
	}
	e, err := edgeLayoutOf(t, o)
	return e.read, err
}
