package result

import (
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.org/holdfast/internal/format"
	"example.org/holdfast/internal/format/space"
)

// What is drawn from a result's tables, and so can be drawn again.
const (
	ReportName    = "report.html"
	FiguresFolder = "figures/"
)

// isDrawing reports whether a file of a result is its page or one of its figures.
func isDrawing(name string) bool { return name == ReportName || strings.HasPrefix(name, FiguresFolder) }

// A Saved is a result that has been written. Its readers return nothing once one has
// failed, so that a caller can read all it needs and then ask [Saved.Err].
type Saved struct {
	Summary
	Path string

	draft *Folder // not nil until it is committed
	err   error
}

// Read opens a result folder, and checks that its tables are as they were written.
func Read(path string) (*Saved, error) {
	s := &Saved{Path: path}
	if err := s.load(); err != nil {
		return nil, err
	}
	if name, err := s.checkTables(path); err != nil {
		return nil, fmt.Errorf("%s: %w, so the result is not whole; restore the file, or run the command again with --force", s.File(name), err)
	}
	if err := s.checkParts(path); err != nil {
		return nil, fmt.Errorf("%s: %w, so the result is not whole; restore that, or run the command again with --force", path, err)
	}
	return s, nil
}

// load reads the summary, or says why the path is not a result.
func (s *Saved) load() error {
	file := filepath.Join(s.Path, summaryName)
	if version := format.ReadResult(s.Path, nil).Format; version > format.ResultVersion {
		return fmt.Errorf("%s: this result has format %d, and this holdfast reads up to %d; use a newer holdfast", file, version, format.ResultVersion)
	}
	if summary := readSummary(s.Path); summary != nil && summary.Format > 0 && summary.Command != "" {
		s.Summary = *summary
		return nil
	}
	switch info, err := os.Stat(s.Path); {
	case err != nil:
		return fmt.Errorf("%s: %w; name a folder that holdfast wrote with -o", s.Path, errors.Unwrap(err))
	case !info.IsDir():
		return fmt.Errorf("%s is a file; name the result's folder", s.Path)
	case exists(file):
		return fmt.Errorf("%s is damaged, or is not holdfast's; restore it, or run the command again into a new folder", file)
	case exists(filepath.Join(s.Path, workName)):
		return fmt.Errorf("%s: the command that writes it has not finished; wait for it, or run it again", s.Path)
	}
	return fmt.Errorf("%s has no %s, so it is not a result; name a folder that holdfast wrote with -o", s.Path, summaryName)
}

var (
	castagnoli = crc32.MakeTable(crc32.Castagnoli)
	errChanged = errors.New("it has been changed since it was written")
)

// checkTables returns the first file, other than a drawing, that is not as it was written, and how it differs.
func (s *Summary) checkTables(folder string) (name string, err error) {
	for _, name := range s.fileNames() {
		if isDrawing(name) {
			continue
		}
		if err := s.check(folder, name); err != nil {
			return name, err
		}
	}
	return "", nil
}

func (s *Summary) hasItsTables(folder string) bool {
	_, err := s.checkTables(folder)
	return err == nil
}

// check says how a file in a folder differs from what the summary records of it.
func (s *Summary) check(folder, name string) error {
	file, err := os.Open(filepath.Join(folder, name))
	if errors.Is(err, fs.ErrNotExist) {
		return errors.New("it is missing")
	} else if err != nil {
		return errors.Unwrap(err)
	}
	defer file.Close()
	sum := crc32.New(castagnoli)
	size, err := io.Copy(sum, file)
	if err != nil {
		return err
	}
	if want, known := s.Checksums[name]; size != s.Files[name] || known && want != sum.Sum32() {
		return errChanged
	}
	return nil
}

// Drafted returns what has been written so far, as if it were committed with a summary.
func (f *Folder) Drafted(s Summary) *Saved {
	return &Saved{Summary: f.complete(s), Path: f.path, draft: f}
}

// File returns where one of the result's files lies.
func (s *Saved) File(name string) string {
	if s.draft != nil && !s.draft.kept[name] {
		return s.draft.Draft(name)
	}
	return filepath.Join(s.Path, name)
}

// Has reports whether the result has a file.
func (s *Saved) Has(name string) bool {
	_, has := s.Files[name]
	return has
}

// Err returns the first failure to read the result.
func (s *Saved) Err() error { return s.err }

// Fail records that a file of the result does not make sense.
func (s *Saved) Fail(name string, cause error) {
	if s.err == nil && cause != nil {
		s.err = fmt.Errorf("%s: %w; restore the file, or run the command again with --force", filepath.Join(s.Path, name), cause)
	}
}

// Space returns the voxels of the result's nodes, or nil if they have none.
func (s *Saved) Space() *space.Space {
	if !s.Has(space.ImageName) || s.err != nil {
		return nil
	}
	var read *space.Space
	read, s.err = space.ReadSaved(strings.TrimSuffix(s.File(space.ImageName), filepath.FromSlash(space.ImageName)))
	return read
}

// Bytes returns all of a file.
func (s *Saved) Bytes(name string) []byte {
	data, err := os.ReadFile(s.File(name))
	s.Fail(name, errors.Unwrap(err))
	return data
}

// peek reads a path's summary, if it has one.
func peek(path string) *Saved {
	s := &Saved{Path: path}
	if summary := readSummary(path); summary != nil {
		s.Summary = *summary
	}
	return s
}

// CheckFinished refuses a folder that a command has begun to write and has not finished.
func CheckFinished(path string) error {
	s := &Saved{Path: path}
	isThere := func(name string) bool { return exists(filepath.Join(path, workName, name)) }
	if slices.ContainsFunc([]string{lockName, journalName, partsName, readyName}, isThere) && !exists(s.File(summaryName)) {
		return s.load()
	}
	return nil
}
