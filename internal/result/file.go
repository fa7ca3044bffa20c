package result

import (
	"errors"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"
)

// Write adds a file to the result. Its name may start with folders, as in "networks/1.csv".
// Goroutines may write at once. It returns any error that is write's own as it is.
func (f *Folder) Write(name string, write func(io.Writer) error) error {
	path := f.Draft(name)
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return f.failure(err)
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return f.failure(err)
	}
	w := &tally{file: file}
	err = write(w)
	if failed := errors.Join(w.err, file.Close()); failed != nil {
		return f.failure(failed)
	}
	if err == nil {
		f.listing.Lock()
		defer f.listing.Unlock()
		f.files[name], f.sums[name] = w.size, w.sum
	}
	return err
}

// A tally counts what it writes, and remembers a failure even if its caller doesn't.
type tally struct {
	file *os.File
	size int64
	sum  uint32
	err  error
}

func (t *tally) Write(data []byte) (n int, _ error) {
	if t.err == nil {
		n, t.err = t.file.Write(data)
		t.size, t.sum = t.size+int64(n), crc32.Update(t.sum, castagnoli, data[:n])
	}
	return n, t.err
}

// WriteBytes is [Folder.Write] for a file that is in memory.
func (f *Folder) WriteBytes(name string, data []byte) error {
	return f.Write(name, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

// Copy adds those of the named files that another result has.
func (f *Folder) Copy(from *Saved, names ...string) error {
	for _, name := range names {
		if !from.Has(name) {
			continue
		}
		if err := f.WriteBytes(name, from.Bytes(name)); err != nil {
			return err
		}
	}
	return from.Err()
}
