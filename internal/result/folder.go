package result

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/gofrs/flock"

	"example.org/holdfast/internal/format"
	"example.org/holdfast/internal/words"
)

// A result is written to draft, within the folder's work directory. Renaming that to
// ready is the moment it counts. Its files are then moved into place, the summary
// last, and if that is cut short the next command finishes it.
const (
	workName    = ".holdfast"
	draftName   = "draft"
	readyName   = "ready"
	lockName    = "lock"
	journalName = "journal"
	partsName   = "parts"
	redrawnName = "redrawn" // marks a draft that replaces only drawings
)

// ErrFinished says that a folder holds the job's result already.
var ErrFinished = errors.New("the result is there already")

// ErrUnwritable says that the fault lies with the folder or its disk, and not with the job.
var ErrUnwritable = errors.New("the result can't be written")

// A Folder is a result on its way to a folder, which it keeps locked.
type Folder struct {
	path    string
	created []string // the folders that were made for it, innermost first
	lock    *flock.Flock
	job     Job

	listing sync.Mutex // of the files written, with their sizes and checksums
	files   map[string]int64
	sums    map[string]uint32

	beganJournal bool
	kept         map[string]bool // files that stay where they are
}

// Open claims a folder for a job's result. It must be new, or empty, or with force
// hold an earlier result. Close the folder whether or not it is committed.
func Open(path string, job Job, force bool) (*Folder, error) {
	if err := checkOurs(path); err != nil {
		return nil, err
	}
	f := &Folder{path: path, job: job, files: map[string]int64{}, sums: map[string]uint32{}}
	for missing := filepath.Clean(path); !exists(missing) && !slices.Contains(f.created, missing); missing = filepath.Dir(missing) {
		f.created = append(f.created, missing)
	}
	err := f.claim()
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrExist) { // another command was removing its empty folders
		err = f.claim()
	}
	wasReady := exists(f.work(readyName))
	if err == nil {
		err = f.publish()
	}
	if err == nil && force && wasReady && errors.Is(f.checkEarlier(false), ErrFinished) {
		err = ErrFinished // the move was all that an interrupted run had left to do
	}
	if err == nil {
		err = f.checkEarlier(force)
	}
	if err == nil {
		err = f.checkRoomForParts()
	}
	if err == nil {
		err = f.failure(f.clearDraft())
	}
	if err != nil {
		f.Close()
		return nil, err
	}
	return f, nil
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

func (f *Folder) work(names ...string) string {
	return filepath.Join(append([]string{f.path, workName}, names...)...)
}

func (f *Folder) failure(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w: %w; make room or allow writing there, or choose another folder with -o", f.path, ErrUnwritable, err)
}

func checkOurs(path string) error {
	entries, err := os.ReadDir(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return fmt.Errorf("%w; choose another folder with -o", err)
	}
	isForeign := func(e fs.DirEntry) bool { return e.Name() != workName && e.Name() != ".DS_Store" }
	// The summary is looked for twice, since another command may be putting its result in place.
	if slices.ContainsFunc(entries, isForeign) && readSummary(path) == nil && !exists(filepath.Join(path, workName, readyName)) && readSummary(path) == nil {
		return fmt.Errorf("%s is not empty and is not a holdfast result, so nothing is written there; choose another folder with -o", path)
	}
	return nil
}

func (f *Folder) claim() error {
	if err := os.MkdirAll(f.work(), 0o777); err != nil {
		return f.failure(err)
	}
	lock := flock.New(f.work(lockName))
	held, err := lock.TryLock()
	if errors.Is(err, errors.ErrUnsupported) { // some clusters' file systems have no locks
		f.lock = lock
		return nil
	}
	if err != nil {
		return f.failure(err)
	}
	// A command that has just finished removes the file that it had locked.
	locked, _ := lock.Stat()
	if there, err := os.Stat(lock.Path()); !held || err != nil || !os.SameFile(locked, there) {
		return errors.Join(fmt.Errorf("another holdfast command is writing to %s; wait for it, or choose another folder with -o", f.path), lock.Close())
	}
	f.lock = lock
	return nil
}

func (f *Folder) checkEarlier(force bool) error {
	earlier := readSummary(f.path)
	if earlier == nil {
		return nil
	}
	if input := f.inputAmong(earlier); input != "" {
		return fmt.Errorf("the input %s is part of the result in %s, and a new result there would replace it; choose another folder with -o", input, f.path)
	}
	if force {
		return nil
	}
	if differences := f.job.differences(earlier.Job); differences != nil {
		return fmt.Errorf("%s holds a result from %s; add --force to replace it, or choose another folder with -o", f.path, words.List(differences, 4))
	}
	if name, err := earlier.checkTables(f.path); err != nil {
		return fmt.Errorf("%s holds this result, but %s has been changed or removed; add --force to make it again", f.path, name)
	}
	if err := earlier.checkParts(f.path); err != nil {
		return fmt.Errorf("%s holds this result, but %w; add --force to make it again", f.path, err)
	}
	return ErrFinished
}

// inputAmong returns one of the job's inputs that belongs to a result in the folder, if any does.
func (f *Folder) inputAmong(s *Summary) string {
	bySize := map[int64][]os.FileInfo{}
	names := s.fileNames()
	for _, part := range s.Sweep.Folders() {
		for name := range peek(filepath.Join(f.path, part)).Files {
			names = append(names, filepath.Join(part, name))
		}
	}
	for _, name := range names {
		if info, err := os.Stat(filepath.Join(f.path, name)); err == nil {
			bySize[info.Size()] = append(bySize[info.Size()], info)
		}
	}
	for _, input := range f.job.Inputs {
		info, err := os.Stat(input.Path)
		if err == nil && slices.ContainsFunc(bySize[info.Size()], func(own os.FileInfo) bool { return os.SameFile(own, info) }) {
			return input.Path
		}
	}
	return ""
}

// Draft returns where a file that has been written lies until the result is committed.
func (f *Folder) Draft(name string) string { return f.work(draftName, name) }

// complete adds what the folder knows to a summary.
func (f *Folder) complete(s Summary) Summary {
	s.Program, s.Format, s.Job, s.Files, s.Checksums = format.Program, format.ResultVersion, f.job, maps.Clone(f.files), maps.Clone(f.sums)
	return s
}

// checkRoom refuses to put a result's files over any that are not an earlier result's.
func checkRoom(folder string, s *Summary) error {
	earlier := peek(folder)
	for _, name := range s.fileNames() {
		if path := filepath.Join(folder, name); exists(path) && !earlier.Has(name) {
			return fmt.Errorf("%s is in the way, and holdfast did not write it; move it, or choose another folder with -o", path)
		}
	}
	return nil
}

// Commit adds the summary and puts the result in place of any earlier one.
func (f *Folder) Commit(s Summary) error {
	s = f.complete(s)
	err := checkRoom(f.path, &s)
	if err == nil && s.Sweep != nil && f.kept == nil {
		s.Parts, err = f.gatherParts()
	}
	if err != nil {
		return err
	}
	err = f.Write(summaryName, func(w io.Writer) error {
		encoder := json.NewEncoder(w)
		encoder.SetIndent("", "  ")
		return encoder.Encode(s)
	})
	if err != nil {
		return err
	}
	drafted := slices.DeleteFunc(s.fileNames(), func(name string) bool { return f.kept[name] })
	drafted = append(drafted, summaryName)
	if err := cmp.Or(syncFiles(f.work(draftName), drafted), syncFolders(f.work(draftName), drafted...)); err != nil {
		return f.failure(err)
	}
	if err := os.Rename(f.work(draftName), f.work(readyName)); err != nil {
		return f.failure(err)
	}
	return f.publish()
}

// clearDraft removes what was not committed, but for a sweep's finished parts, which go back to wait for the next run.
func (f *Folder) clearDraft() error {
	for _, name := range f.job.Sweep.Folders() {
		if exists(f.Draft(name)) && os.MkdirAll(f.work(partsName), 0o777) == nil {
			_ = os.Rename(f.Draft(name), f.Staged(name)) // or else it is made again
		}
	}
	return os.RemoveAll(f.work(draftName))
}

// Close unlocks the folder and removes what was not committed. Whatever it can't
// remove is hidden and harmless, so it reports nothing.
func (f *Folder) Close() {
	if f.lock != nil {
		_ = f.clearDraft()
		_ = os.Remove(f.work(partsName)) // only if it is empty
		// Unix must remove the file while it is locked, and Windows can only afterwards.
		removal := os.Remove(f.lock.Path())
		if _ = f.lock.Close(); removal != nil {
			_ = os.Remove(f.lock.Path())
		}
	}
	for _, folder := range append([]string{f.work()}, f.created...) {
		_ = os.Remove(folder) // only if it is empty
	}
}
