package result

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

// A sweep's parts are made as ordinary results within its work directory, where they outlast
// an interruption. They join its draft as it is committed, and so all count from the same moment.

// Staged returns where a part lies until the sweep is committed.
func (f *Folder) Staged(name string) string { return f.work(partsName, name) }

// OpenPart is [Open] for one of a sweep's parts. It returns [ErrFinished] if an
// interrupted run of this version finished it, and replaces any other work.
func (f *Folder) OpenPart(name string, job Job, version string) (*Folder, error) {
	path := f.Staged(name)
	if s := readSummary(path); s != nil && s.Version == version && job.differences(s.Job) == nil && s.hasItsTables(path) {
		return Open(path, job, false)
	}
	if checkOurs(path) != nil {
		if err := os.RemoveAll(path); err != nil {
			return nil, f.failure(err)
		}
	}
	return Open(path, job, true)
}

// checkRoomForParts refuses to put a part where there is anything but an earlier one.
func (f *Folder) checkRoomForParts() error {
	earlier := peek(f.path).Sweep.Folders()
	for _, name := range f.job.Sweep.Folders() {
		path := filepath.Join(f.path, name)
		if checkOurs(path) != nil || readSummary(path) != nil && !slices.Contains(earlier, name) {
			return fmt.Errorf("%s is in the way, and is no part of the result in %s; move it, or choose another folder with -o", path, f.path)
		}
	}
	return nil
}

// gatherParts moves the parts into the draft, and returns their fingerprints.
func (f *Folder) gatherParts() (map[string]string, error) {
	if err := f.checkRoomForParts(); err != nil {
		return nil, err
	}
	fingerprints := map[string]string{}
	for _, name := range f.job.Sweep.Folders() {
		part := &Saved{Path: f.Staged(name)}
		if err := part.load(); err != nil {
			return nil, err
		}
		if err := checkRoom(filepath.Join(f.path, name), &part.Summary); err != nil {
			return nil, err
		}
		fingerprints[name] = part.fingerprint()
	}
	if err := os.MkdirAll(f.work(draftName), 0o777); err != nil {
		return nil, f.failure(err)
	}
	for name := range fingerprints {
		if err := os.Rename(f.Staged(name), f.Draft(name)); err != nil {
			return nil, f.failure(err)
		}
	}
	return fingerprints, nil
}

// publishPart puts a part in place as any result is, by making it the ready one of its own folder.
func (f *Folder) publishPart(name string) error {
	part := &Folder{path: filepath.Join(f.path, name)}
	defer part.Close()
	if err := part.claim(); err != nil {
		return err
	}
	if err := part.publish(); err != nil {
		return err
	}
	if err := os.Rename(f.work(readyName, name), part.work(readyName)); !errors.Is(err, fs.ErrNotExist) && err != nil {
		return f.failure(err)
	}
	return part.publish()
}

// retirePart deletes a part of an earlier sweep, unless another result has since been put there.
func (f *Folder) retirePart(name, fingerprint string) error {
	part := &Folder{path: filepath.Join(f.path, name)}
	if s := readSummary(part.path); s != nil && s.fingerprint() == fingerprint {
		for _, file := range append(s.fileNames(), summaryName) {
			if err := part.remove(file); err != nil && !errors.Is(err, fs.ErrNotExist) {
				return err
			}
		}
	}
	_ = os.Remove(part.path) // only if it is empty
	return nil
}
