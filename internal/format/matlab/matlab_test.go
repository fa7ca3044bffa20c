package matlab

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"unicode/utf16"

	"example.org/holdfast/internal/format"
	"example.org/holdfast/internal/format/array/arraytest"
)

// A writer makes MAT-files in ways that SciPy does not.
type writer struct{ binary.ByteOrder }

func (w writer) encode(values any) []byte {
	data, _ := binary.Append(nil, w.ByteOrder, values)
	return data
}

func (w writer) element(kind uint32, values any) []byte {
	data := w.encode(values)
	tag := w.encode([]uint32{kind, uint32(len(data))})
	if len(data) > 0 && len(data) <= 4 {
		tag = w.encode(uint32(len(data))<<16 | kind)
	}
	return slices.Concat(tag, data, make([]byte, -(len(tag)+len(data))&7))
}

func (w writer) array(name string, flags uint32, shape []int32, body ...[]byte) []byte {
	start := [][]byte{w.element(miUint32, []uint32{flags, 0}), w.element(miInt32, shape), w.element(miInt8, []byte(name))}
	return w.element(miMatrix, slices.Concat(append(start, body...)...))
}

func (w writer) compressed(element []byte) []byte {
	var packed bytes.Buffer
	stream := zlib.NewWriter(&packed)
	_, _ = stream.Write(element)
	stream.Close()
	return append(w.encode([]uint32{miCompressed, uint32(packed.Len())}), packed.Bytes()...)
}

func (w writer) file(variables ...[]byte) []byte {
	return slices.Concat(fmt.Appendf(nil, "%-124s", "MATLAB 5.0 MAT-file"), w.encode([]uint16{0x100, 'M'<<8 | 'I'}), slices.Concat(variables...))
}

// pair is a network of one link, with doubles stored as 16-bit integers.
func (w writer) pair(name string) []byte {
	return w.array(name, doubleClass, []int32{2, 2}, w.element(miInt16, []int16{0, -300, -300, 0}))
}

func (w writer) text(text string) []byte {
	units := utf16.Encode([]rune(text))
	return w.array("", charClass, []int32{1, int32(len(units))}, w.element(miUint16, units))
}

func (w writer) sparse(flags uint32, rows, starts []int32, values []byte) []byte {
	return w.array("A", sparseClass|flags, []int32{3, 3}, w.element(miInt32, rows), w.element(miInt32, starts), values)
}

func (w writer) nested(depth int) []byte {
	inner := w.pair("")
	for range depth - 1 {
		inner = w.array("", cellClass, []int32{1, 1}, inner)
	}
	return w.array("deep", cellClass, []int32{1, 1}, inner)
}

func (w writer) cases() []arraytest.Case {
	const pair = "2 nodes 1-2:-300"
	square, row := []int32{2, 2}, []int32{1, 2}
	object := w.element(miMatrix, slices.Concat(w.element(miUint32, []uint32{opaqueClass, 0}),
		w.element(miInt8, []byte("G")), w.element(miInt8, []byte("MCOS")), w.element(miInt8, []byte("graph"))))
	return []arraytest.Case{
		{Name: "plain", Data: w.file(w.pair("A")), Want: pair},
		{Name: "compressed", Data: w.file(w.compressed(w.pair("A")), w.compressed(w.pair("B"))), Variable: "B", Want: pair},
		{Name: "in the tag", Data: w.file(w.array("A", doubleClass, square, w.element(miUint8, []byte{0, 7, 7, 0}))), Want: "2 nodes 1-2:7"},
		{Name: "spare room", Data: w.file(w.sparse(0, []int32{2, 9}, []int32{0, 1, 1, 1}, w.element(miDouble, []float64{0.5, 9}))), Want: "3 nodes 1-3:0.5"},
		{Name: "no links", Data: w.file(w.sparse(0, []int32{0}, []int32{0, 0, 0, 0}, w.element(miDouble, []float64{}))), Want: "3 nodes"},
		{Name: "true as a byte", Data: w.file(w.sparse(logicalFlag, []int32{2, 0}, []int32{0, 1, 2, 2}, w.element(miDouble, []byte{1, 1}))), Want: "3 nodes 1-2:1 1-3:1"},
		{Name: "UTF-16", Data: w.file(w.pair("A"), w.array("n", cellClass, row, w.text("é"), w.text("x𝄞"))), Want: "2 nodes [é x𝄞] 1-2:-300"},
		{Name: "Latin-1 rows", Data: w.file(w.pair("A"), w.array("names", charClass, square, w.element(miUint8, []byte("a\xe9b ")))), Want: "2 nodes [ab é] 1-2:-300"},
		{Name: "not text", Data: w.file(w.pair("A"), w.array("names", charClass, square, w.element(miUTF8, []byte("a\xe9b ")))), Want: pair, Notice: "not valid Unicode"},
		{Name: "unset", Data: w.file(w.array("A", cellClass, square, w.element(miMatrix, []byte{}), w.pair(""), w.pair(""), w.pair(""))), Want: "2: " + pair + " | 3: " + pair + " | 4: " + pair, Notice: "down its columns"},
		{Name: "struct", Data: w.file(w.array("s", structClass, []int32{1, 1}, w.element(miInt32, int32(2)), w.element(miInt8, []byte("A\x00B\x00")), w.pair(""), w.text("x"))), Want: pair, Notice: `read "s.A"`},
		{Name: "object", Data: w.file(object, w.pair("")), Refusal: `"G" ("graph" object) cannot be read`},
		{Name: "64 deep", Data: w.file(w.pair("A"), w.nested(64)), Variable: "A", Want: pair},
	}
}

func TestBothByteOrders(t *testing.T) {
	arraytest.Check(t, List, writer{binary.LittleEndian}.cases())
	arraytest.Check(t, List, writer{binary.BigEndian}.cases())
}

func TestOtherFormats(t *testing.T) {
	arraytest.Check(t, List, []arraytest.Case{
		{Name: "v7.3", Data: fmt.Appendf(nil, "%-124s\x00\x02IM", "MATLAB 7.3 MAT-file"), Refusal: "v7.3 (HDF5) file, which cannot be read; load it in MATLAB or Octave, and write it again with save(..., '-v7')"},
		{Name: "Octave", Data: []byte("# Created by Octave 9"), Refusal: "Octave's text format"},
		{Name: "text", Data: []byte("0 1\n1 0\n"), Refusal: "not a MAT-file"},
	})
}

func TestDamage(t *testing.T) {
	w := writer{binary.LittleEndian}
	for _, whole := range [][]byte{w.file(w.pair("A")), w.file(w.compressed(w.pair("A")))} {
		arraytest.CheckTruncated(t, List, whole, len(whole))
	}
	// boast declares a matrix of doubles, and has only some noise.
	boast := func(nodes int32, noise int) []byte {
		size := 8 * uint32(nodes*nodes)
		filler := make([]byte, noise)
		_, _ = rand.NewChaCha8([32]byte{}).Read(filler)
		a := w.array("A", doubleClass, []int32{nodes, nodes}, w.encode([]uint32{miDouble, size}))
		w.PutUint32(a[4:], w.Uint32(a[4:])+size)
		return w.compressed(append(a, filler...))
	}
	flipped := w.compressed(w.array("A", doubleClass, []int32{40, 40}, w.element(miDouble, make([]float64, 1600))))
	flipped[len(flipped)-1]++
	huge := []int32{1 << 30, 1 << 30}
	arraytest.CheckCheaply(t, List, []arraytest.Case{
		{Name: "dense", Data: w.file(w.array("A", doubleClass, huge, w.element(miDouble, 1.0))), Refusal: "has 1 values"},
		{Name: "cell", Data: w.file(w.array("A", cellClass, huge)), Refusal: "has only 0 bytes"},
		{Name: "struct", Data: w.file(w.array("A", structClass, huge, w.element(miInt32, int32(2)), w.element(miInt8, []byte("A\x00")))), Refusal: "has only 0 bytes"},
		{Name: "sparse", Data: w.file(w.array("A", sparseClass, huge)), Refusal: "has only 0 bytes"},
		{Name: "letters", Data: w.file(w.array("A", charClass, []int32{1e8, 6e4}, w.element(miUint8, []byte("a")))), As: format.Partitions, Refusal: "letters take 1 bytes"},
		{Name: "past deflate", Data: w.file(boast(20000, 0)), Refusal: "cannot hold"},
		{Name: "within deflate", Data: w.file(boast(5000, 1<<18)), Refusal: "the data end before"},
		{Name: "checksum", Data: w.file(flipped), Refusal: "cannot be unpacked"},
		{Name: "too long", Data: w.file(w.compressed(append(w.pair("A"), make([]byte, 1<<20)...))), Refusal: "longer than"},
		{Name: "65 deep", Data: w.file(w.compressed(w.nested(65))), Refusal: "more than 64 deep"},
		{Name: "many", Data: w.file(w.array("A", cellClass, []int32{1, 20001}, bytes.Repeat(w.pair(""), 20001))), Refusal: "limit of 20,000"},
		{Name: "row", Data: w.file(w.sparse(0, []int32{3}, []int32{0, 1, 1, 1}, w.element(miDouble, 1.0))), Refusal: "index 3, outside 0 to 2"},
		{Name: "one name twice", Data: w.file(w.pair("A"), w.pair("A")), Refusal: `two variables called "A"`},
	})
}

func FuzzList(f *testing.F) {
	var seeds [][]byte
	for _, c := range slices.Concat(writer{binary.LittleEndian}.cases(), writer{binary.BigEndian}.cases()[:4]) {
		seeds = append(seeds, c.Data)
	}
	paths, _ := filepath.Glob("../array/testdata/*.mat")
	for _, path := range paths {
		data, _ := os.ReadFile(path)
		seeds = append(seeds, uncompressed(data))
	}
	arraytest.Fuzz(f, List, seeds...)
}

// uncompressed unpacks a little-endian file, since checksums would stop most changes to it.
func uncompressed(data []byte) []byte {
	plain := bytes.NewBuffer(slices.Clone(data[:fileHeaderBytes]))
	for rest := data[fileHeaderBytes:]; len(rest) > 0; rest = rest[tagBytes+binary.LittleEndian.Uint32(rest[4:]):] {
		stream, _ := zlib.NewReader(bytes.NewReader(rest[tagBytes:]))
		_, _ = plain.ReadFrom(stream)
	}
	return plain.Bytes()
}
