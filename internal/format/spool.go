package format

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"sync"

	"example.org/holdfast/graph"
	"example.org/holdfast/internal/memory"
)

// A Spool holds what listing a file has had to read, until it is wanted. Past a limit it
// uses a temporary file, so memory does not grow with the number of networks.
type Spool struct {
	mutex  sync.Mutex
	room   int // in memory
	file   Temporary
	length int64
}

// NewSpool returns a spool that keeps at most so many bytes in memory.
func NewSpool(limit int) *Spool { return &Spool{room: limit} }

// Reserve takes so many bytes of the room in memory, if they are there.
func (s *Spool) Reserve(size int) bool {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if size > s.room {
		return false
	}
	s.room -= size
	return true
}

// Keep takes over some bytes.
func (s *Spool) Keep(data []byte) (*io.SectionReader, error) {
	size := int64(len(data))
	if s.Reserve(len(data)) {
		return io.NewSectionReader(bytes.NewReader(data), 0, size), nil
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	_, err := s.file.WriteAt(data, s.length)
	s.length += size
	return io.NewSectionReader(&s.file, s.length-size, size), err
}

// Close removes the temporary file, if there is one.
func (s *Spool) Close() error { return s.file.Close() }

// A Batch is some links in a [Spool]: their ends, and then any weights.
type Batch struct {
	data  *io.SectionReader
	links int
}

// Put keeps a copy of a list of links.
func (s *Spool) Put(list graph.List) (Batch, error) {
	data := make([]byte, 0, 8*(len(list.From)+len(list.Weights)))
	for i, from := range list.From {
		data = binary.LittleEndian.AppendUint64(data, uint64(from)<<32|uint64(uint32(list.To[i])))
	}
	for _, weight := range list.Weights {
		data = binary.LittleEndian.AppendUint64(data, math.Float64bits(weight))
	}
	kept, err := s.Keep(data)
	return Batch{kept, len(list.From)}, err
}

// AppendTo copies the batch's links to the end of a list.
func (b Batch) AppendTo(list *graph.List) error {
	data := make([]byte, b.data.Size())
	if n, err := b.data.ReadAt(data, 0); n < len(data) {
		return fmt.Errorf("reading links back from a temporary file: %w", err)
	}
	start := len(list.From)
	list.From, list.To = memory.Extended(list.From, b.links), memory.Extended(list.To, b.links)
	for i := range b.links {
		ends := binary.LittleEndian.Uint64(data[8*i:])
		list.From[start+i], list.To[start+i] = int32(ends>>32), int32(ends)
	}
	weights := data[8*b.links:]
	list.Weights = memory.Extended(list.Weights, len(weights)/8)
	for i := range len(weights) / 8 {
		list.Weights[start+i] = math.Float64frombits(binary.LittleEndian.Uint64(weights[8*i:]))
	}
	return nil
}
