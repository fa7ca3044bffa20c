package input

import (
	"bufio"
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"

	"example.org/holdfast/internal/format"
)

// A file is one input on its way to being listed.
type file struct {
	path      string
	options   format.Options
	separator byte
	inFolder  bool   // it wasn't named, so it may well not be a network
	subfolder string // one that lies beside it, where the networks may be
	passOver  string // why it is known not to be
	result    string // the result folder whose partitions it holds, if any

	piped   *bytes.Reader // all of a pipe, which can be read only once
	bytes   int64
	notices []string
	isScan  bool
	places  *nodeTable // of the nodes, by its result folder
}

func (f *file) list(ctx context.Context, spool *format.Spool, regions *regions) (items []format.Item, err error) {
	if f.passOver == "" {
		if err = f.measure(ctx); err == nil {
			items, err = f.listAs(ctx, f.asFormat(spool), regions)
		}
	}
	if f.inFolder && errors.Is(err, format.ErrNotNetwork) {
		f.passOver = err.Error()
	}
	switch {
	case f.passOver != "":
		f.notices = []string{"passed over: " + f.passOver}
		return nil, nil
	case err != nil && f.subfolder != "" && ctx.Err() == nil:
		return nil, fmt.Errorf("%s: %w\n  to leave it out, name the files or folders to read; a folder within a folder, such as %s, is read only if named", f.path, explain(err), f.subfolder)
	case err != nil && f.inFolder && ctx.Err() == nil:
		return nil, fmt.Errorf("%s: %w\n  to leave it out, name the files to read instead of their folder", f.path, explain(err))
	case err != nil:
		return nil, fmt.Errorf("%s: %w", f.path, explain(err))
	}
	return items, nil
}

func (f *file) asFormat(spool *format.Spool) *format.File {
	return &format.File{
		Options: f.options, Path: uncompressedName(f.path), Open: f.open, Bytes: f.bytes, Separator: f.separator, Spool: spool,
		Notify: func(notice string) { f.notices = append(f.notices, notice) },
	}
}

// measure notes the size of a file, and keeps all of a pipe.
func (f *file) measure(ctx context.Context) error {
	info, err := os.Stat(f.path)
	if err != nil {
		return err
	}
	if f.bytes = info.Size(); info.Mode().IsRegular() {
		return nil
	}
	raw, err := os.Open(f.path)
	if err != nil {
		return err
	}
	defer raw.Close()
	all, err := io.ReadAll(stream{ctx, raw, nil})
	f.piped = bytes.NewReader(all)
	return err
}

// Digest returns a file with its digest. A pipe can be read only once, so it is left unread and gets none.
func Digest(ctx context.Context, path string) (File, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return File{Path: path}, nil
	}
	digest, err := (&file{path: path}).digest(ctx)
	return File{path, digest}, err
}

func (f *file) digest(ctx context.Context) (string, error) {
	whole, release, err := f.contents()
	if err != nil {
		return "", fmt.Errorf("%s: %w", f.path, explain(err))
	}
	hash := sha256.New()
	_, err = io.CopyBuffer(hash, stream{ctx, whole, nil}, make([]byte, bufferFor(whole)))
	return hex.EncodeToString(hash.Sum(nil)), errors.Join(err, release())
}

// bufferFor keeps the buffer of a small file small, since there can be thousands of those.
func bufferFor(whole *io.SectionReader) int { return int(min(whole.Size()+1, 64<<10)) }

// open reads the file from its start. Its first bytes, not its name, say whether it is compressed.
func (f *file) open(ctx context.Context) (io.ReadCloser, error) {
	whole, release, err := f.contents()
	if err != nil {
		return nil, err
	}
	buffered := bufio.NewReaderSize(whole, bufferFor(whole))
	magic, _ := buffered.Peek(4) // a shorter file is not compressed
	switch {
	case bytes.HasPrefix(magic, []byte("\x1f\x8b")):
		r, err := gzip.NewReader(buffered)
		if err != nil {
			return nil, errors.Join(err, release())
		}
		return stream{ctx, r, release}, nil
	case string(magic) == "\x28\xb5\x2f\xfd":
		r, err := zstd.NewReader(buffered, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(128<<20))
		if err != nil {
			return nil, errors.Join(err, release())
		}
		return stream{ctx, r, func() error { r.Close(); return release() }}, nil
	}
	return seekable{stream{ctx, buffered, release}, whole}, nil
}

func (f *file) contents() (whole *io.SectionReader, release func() error, err error) {
	if f.piped != nil {
		return io.NewSectionReader(f.piped, 0, f.piped.Size()), func() error { return nil }, nil
	}
	raw, err := os.Open(f.path)
	if err != nil {
		return nil, nil, err
	}
	info, err := raw.Stat()
	if err != nil {
		return nil, nil, errors.Join(err, raw.Close())
	}
	return io.NewSectionReader(raw, 0, info.Size()), raw.Close, nil
}

// A stream stops when its context is done.
type stream struct {
	ctx     context.Context
	source  io.Reader
	release func() error
}

func (s stream) Read(p []byte) (int, error) {
	if err := s.ctx.Err(); err != nil {
		return 0, err
	}
	return s.source.Read(p)
}

func (s stream) Close() error { return s.release() }

// A seekable is a stream that formats with an index can also jump about in.
type seekable struct {
	stream
	whole *io.SectionReader
}

func (s seekable) ReadAt(p []byte, offset int64) (int, error) {
	if err := s.ctx.Err(); err != nil {
		return 0, err
	}
	return s.whole.ReadAt(p, offset)
}

func (s seekable) Size() int64 { return s.whole.Size() }

// explain adds the remedy to errors from the system and from decompression.
func explain(err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok && error(pathError) == err { //nolint:errorlint // a wrapped one has its own explanation
		return fmt.Errorf("%w; check the path and its permissions", pathError.Err)
	}
	if err == io.ErrUnexpectedEOF || errors.Is(err, gzip.ErrChecksum) || errors.Is(err, gzip.ErrHeader) || errors.Is(err, zstd.ErrCRCMismatch) { //nolint:errorlint // likewise
		return fmt.Errorf("the file is cut short or damaged (%w); copy or save it again", err)
	}
	return err
}
