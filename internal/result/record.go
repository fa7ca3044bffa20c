package result

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/binary"
	"encoding/gob"
	"errors"
	"hash/crc32"
	"io"
	"os"

	"example.org/holdfast/internal/input"
)

// A file of records holds what finished networks gave, to the last bit. Shards and
// journals both are such files. Each record is its CRC-32C (4 bytes), its network's
// index (4) and its content's length (8), all little-endian, and then its content in
// Go's gob encoding. The first record is about the whole file.
//
// Gob matches fields by name, and leaves zero those that it does not find. So a test pins
// the types that results hold: the records of every earlier [Edition] must still be read.
const (
	frameBytes = 16
	opening    = -1 // the network of a record that is not an outcome
)

var errDamaged = errors.New("it is damaged")

func frame(network int, content []byte) []byte {
	record := make([]byte, frameBytes, frameBytes+len(content))
	binary.LittleEndian.PutUint32(record[4:], uint32(network))
	binary.LittleEndian.PutUint64(record[8:], uint64(len(content)))
	record = append(record, content...)
	binary.LittleEndian.PutUint32(record, crc32.Checksum(record[4:], castagnoli))
	return record
}

// A recordReader reads records up to the first that is cut short or damaged.
type recordReader struct {
	source *bufio.Reader
	left   int64
}

func readRecords(file *os.File) (*recordReader, error) {
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	return &recordReader{bufio.NewReaderSize(file, 1<<16), info.Size()}, nil
}

// next returns io.EOF after the last record.
func (r *recordReader) next() (network int, content []byte, err error) {
	if r.left == 0 {
		return 0, nil, io.EOF
	}
	var head [frameBytes]byte
	_, err = io.ReadFull(r.source, head[:])
	size := binary.LittleEndian.Uint64(head[8:])
	if err != nil || r.left < frameBytes || size > uint64(r.left-frameBytes) {
		return 0, nil, errDamaged
	}
	content = make([]byte, size)
	_, err = io.ReadFull(r.source, content)
	if err != nil || crc32.Update(crc32.Checksum(head[4:], castagnoli), castagnoli, content) != binary.LittleEndian.Uint32(head[:]) {
		return 0, nil, errDamaged
	}
	r.left -= frameBytes + int64(size)
	return int(int32(binary.LittleEndian.Uint32(head[4:]))), content, nil
}

// nextOpening decodes the next record, which must not be a network's outcome.
func (r *recordReader) nextOpening(into any) error {
	network, content, err := r.next()
	if err != nil || network != opening {
		return errDamaged
	}
	return decode(content, into)
}

func writeRecord(w io.Writer, network int, value any) error {
	var content bytes.Buffer
	if err := gob.NewEncoder(&content).Encode(value); err != nil {
		return err
	}
	_, err := w.Write(frame(network, content.Bytes()))
	return err
}

func decode(content []byte, into any) error {
	if gob.NewDecoder(bytes.NewReader(content)).Decode(into) != nil {
		return errDamaged
	}
	return nil
}

// A Codec turns what a network gave into a record's content, and back. It may remember
// the records that it has seen, so each file needs its own.
type Codec[T any] interface {
	Pack(T) any
	// Unpack refuses a value whose parts don't fit together.
	Unpack(content []byte) (T, error)
}

// whole is the codec of values that are saved as they are.
type whole[T interface{ fits() bool }] struct{}

func (whole[T]) Pack(value T) any { return value }

func (whole[T]) Unpack(content []byte) (value T, err error) {
	if err = decode(content, &value); err == nil && !value.fits() {
		err = errDamaged
	}
	return value, err
}

// recordsName is the file that lets a result be joined, or scored, as if it had never been saved.
const recordsName = "records.bin"

// Common is what a job learns from its inputs that belongs to no one network.
type Common struct {
	Listed  []string // the nodes of the node table
	Naming  input.Naming
	Notices []input.Notice
}

// WriteRecords adds the file of records to a result. Fill calls add for each network, in order.
func WriteRecords[T any](f *Folder, common Common, codec Codec[T], fill func(add func(network int, value T) error) error) error {
	return f.Write(recordsName, func(w io.Writer) error {
		buffered := bufio.NewWriterSize(w, 1<<16)
		if err := writeRecord(buffered, opening, common); err != nil {
			return err
		}
		err := fill(func(network int, value T) error { return writeRecord(buffered, network, codec.Pack(value)) })
		return cmp.Or(err, buffered.Flush())
	})
}

// withRecords opens a result's records, and reads the first.
func (s *Saved) withRecords(use func(Common, *recordReader) error) error {
	file, err := os.Open(s.File(recordsName))
	if err != nil {
		return err
	}
	defer file.Close()
	var common Common
	records, err := readRecords(file)
	if err == nil {
		err = records.nextOpening(&common)
	}
	if err == nil {
		err = use(common, records)
	}
	if errors.Is(err, errDamaged) {
		s.Fail(recordsName, err)
		return s.err
	}
	return err
}
