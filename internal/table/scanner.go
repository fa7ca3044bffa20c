package table

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
)

const (
	// spaces, as a separator, is any run of spaces and tabs.
	spaces = ' '

	bufferBytes = 64 << 10
	// maxLineBytes holds a matrix row of a million numbers.
	maxLineBytes = 32 << 20
	maxCells     = 1 << 20
	// maxQuotedBytes bounds what a missing closing quote can swallow.
	maxQuotedBytes = 256 << 10
)

// separators are in order of how surely each separates where it occurs.
var separators = []byte{'\t', ';', ',', '|', spaces}

// A scanner splits text into rows of cells, without copying them.
type scanner struct {
	source   io.Reader // nil at the end
	buffer   []byte
	position int
	end      int // just past the buffer's last line end

	separator byte
	ends      [256]bool // the bytes that end a cell

	cells   []span
	escaped []int // the cells that hold doubled quotes
	line    int   // where the row starts
	next    int   // and where the next one does
	marked  bool  // the row starts like a comment
}

type span struct{ from, to int }

func (s *scanner) use(separator byte) {
	s.separator, s.next = separator, 1
	s.ends[separator], s.ends['\n'], s.ends['\t'] = true, true, separator == spaces || separator == '\t'
}

func (s *scanner) cell(i int) []byte { return s.buffer[s.cells[i].from:s.cells[i].to] }

// appendCells appends copies of the row's cells, which share one string.
func (s *scanner) appendCells(cells []string) []string {
	start := s.cells[0].from
	text := string(s.buffer[start:s.position])
	for _, cell := range s.cells {
		cells = append(cells, text[cell.from-start:cell.to-start])
	}
	return cells
}

// fill reads on until the buffer holds at least one more line, or the text ends.
func (s *scanner) fill() error {
	s.buffer = s.buffer[:copy(s.buffer, s.buffer[s.position:])]
	s.end, s.position = s.end-s.position, 0
	for before := s.end; s.end == before && s.source != nil; {
		kept := len(s.buffer)
		if kept > maxLineBytes {
			return fmt.Errorf("line %d is longer than the limit of 32 MiB; is this a table?", max(s.next, 1))
		}
		if kept > 0 && cap(s.buffer)-kept < bufferBytes/2 {
			s.buffer = slices.Grow(s.buffer, max(kept, bufferBytes))
		}
		if err := s.read(); err != nil {
			return err
		}
		if last := bytes.LastIndexByte(s.buffer[kept:], '\n'); last >= 0 {
			s.end = kept + last + 1
		}
	}
	return s.checkWidth()
}

// checkWidth refuses a row of so many cells that listing them would fill memory.
func (s *scanner) checkWidth() error {
	if s.end <= maxCells {
		return nil
	}
	for line := range bytes.Lines(s.buffer[:s.end]) {
		if len(line) > maxCells && slices.ContainsFunc(separators, func(b byte) bool { return bytes.Count(line, []byte{b}) > maxCells }) {
			return errors.New("a row has more than the limit of a million columns; is this a table?")
		}
	}
	return nil
}

// read fills the buffer. It is not io.ReadFull, which could not tell the end of the
// text from a compressed file that is cut short.
func (s *scanner) read() error {
	for len(s.buffer) < max(cap(s.buffer), bufferBytes) {
		if len(s.buffer) == cap(s.buffer) { // the text is longer than its file
			s.buffer = append(make([]byte, 0, bufferBytes), s.buffer...)
		}
		n, err := s.source.Read(s.buffer[len(s.buffer):cap(s.buffer)])
		s.buffer = s.buffer[:len(s.buffer)+n]
		if err == io.EOF {
			if s.source = nil; len(s.buffer) > s.end && s.buffer[len(s.buffer)-1] != '\n' {
				s.buffer = append(s.buffer, '\n')
			}
			return nil
		}
		if err != nil {
			return err
		}
	}
	return nil
}

var errOpenQuote = errors.New("a quote is never closed; close it, or remove it")

// scan reads the next row, or returns io.EOF.
func (s *scanner) scan() error {
	for {
		if s.position < s.end && s.split() {
			return nil
		}
		switch open := s.position < s.end; {
		case open && (s.source == nil || s.end-s.position > maxQuotedBytes+len(s.cells)*32):
			return fmt.Errorf("line %d: %w", s.next, errOpenQuote)
		case s.source == nil:
			return io.EOF
		}
		if err := s.fill(); err != nil {
			return err
		}
	}
}

// split splits the row at the current position. It fails if a quote is still open
// where the buffer ends.
func (s *scanner) split() bool {
	text, cells, lines := s.buffer[:s.end], s.cells[:0], 1
	s.escaped = s.escaped[:0]
	i := s.skipPadding(s.position)
	s.marked = text[i] == '#' || text[i] == '%'
	for {
		cell := span{i, i}
		if first := text[i]; first == '"' && !s.marked || first == '{' && s.separator == spaces {
			var closed bool
			if cell, i, closed = s.enclosed(i, len(cells)); !closed {
				s.cells = cells
				return false
			}
			lines += bytes.Count(text[cell.from:cell.to], []byte{'\n'})
		}
		if cell.from == i {
			for !s.ends[text[i]] {
				i++
			}
			for cell.to = i; cell.to > cell.from && isPadding(text[cell.to-1]); {
				cell.to--
			}
		}
		cells = append(cells, cell)
		if text[i] == '\n' {
			break
		}
		if i++; text[i] <= ' ' {
			if i = s.skipPadding(i); s.separator == spaces && text[i] == '\n' {
				break
			}
		}
	}
	s.cells, s.position, s.line, s.next = cells, i+1, s.next, s.next+lines
	for _, c := range s.escaped {
		plain := bytes.ReplaceAll(s.cell(c), []byte(`""`), []byte(`"`))
		cells[c].to = cells[c].from + copy(s.cell(c), plain)
	}
	return true
}

func isPadding(b byte) bool { return b == ' ' || b == '\t' }

func (s *scanner) skipPadding(i int) int {
	for b := s.buffer[i]; b == ' ' || b == '\t' && s.separator != '\t'; b = s.buffer[i] {
		i++
	}
	return i
}

// enclosed reads a quoted cell, or the {'weight': 1} that ends a NetworkX row, and
// returns where the separator after it is. If other text follows the closing
// quote, the quotes are part of a name, and it returns an empty span at the start.
func (s *scanner) enclosed(start, index int) (cell span, separator int, closed bool) {
	text := s.buffer[:s.end]
	if text[start] == '{' {
		end := start + bytes.IndexByte(text[start:], '\n')
		if index < 2 || text[end-1] != '}' {
			end = start
		}
		return span{start, end}, end, true
	}
	doubled := false
	for i := start + 1; ; i += 2 {
		distance := bytes.IndexByte(text[i:], '"')
		if distance < 0 {
			return span{}, 0, false
		}
		if i += distance; text[i+1] == '"' {
			doubled = true
			continue
		}
		separator = i + 1
		if s.separator != spaces {
			separator = s.skipPadding(separator)
		}
		if !s.ends[text[separator]] {
			return span{start, start}, start, true
		}
		if doubled {
			s.escaped = append(s.escaped, index)
		}
		return span{start + 1, i}, separator, true
	}
}

// blank reports whether the row is empty, or only separators.
func (s *scanner) blank() bool {
	for _, cell := range s.cells {
		if cell.to > cell.from {
			return false
		}
	}
	return true
}

// remark reports whether a marked row can only be a comment, unlike "#hashtag".
func (s *scanner) remark() bool {
	first := s.cell(0)
	return len(first) == 1 || isPadding(first[1]) || first[1] == first[0] || first[1] == '!'
}
