package result

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
)

// Redraw claims the folder of a saved result, to replace its page and figures, and the files
// named, and keep the rest. A figure that has been edited is replaced only with force.
func Redraw(path string, force bool, replaced ...string) (*Folder, *Saved, error) {
	if err := (&Saved{Path: path}).load(); err != nil && !exists(filepath.Join(path, workName, readyName)) {
		return nil, nil, err
	}
	f, err := Open(path, Job{}, true)
	if err != nil {
		return nil, nil, err
	}
	s, err := Read(path)
	if err == nil {
		err = f.keep(s, force, replaced)
	}
	if err == nil {
		err = f.failure(os.MkdirAll(f.work(draftName, workName, redrawnName), 0o777))
	}
	if err != nil {
		f.Close()
		return nil, nil, err
	}
	return f, s, nil
}

func (f *Folder) keep(s *Saved, force bool, replaced []string) error {
	f.job, f.kept = s.Job, map[string]bool{}
	for _, name := range s.fileNames() {
		if !isDrawing(name) && !slices.Contains(replaced, name) {
			f.kept[name], f.files[name] = true, s.Files[name]
			if sum, known := s.Checksums[name]; known {
				f.sums[name] = sum
			}
		} else if !force && errors.Is(s.check(f.path, name), errChanged) {
			return fmt.Errorf("%s has been edited since it was drawn; move it, or add --force to replace it", filepath.Join(f.path, name))
		}
	}
	return nil
}
