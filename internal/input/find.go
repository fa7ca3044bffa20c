package input

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.org/holdfast/internal/format"
	"example.org/holdfast/internal/natural"
)

// Endings of files that can lie beside networks, and are never one.
var otherEndings = []string{
	".md", ".rst", ".pdf", ".doc", ".docx", ".html", ".json", ".yaml", ".yml", ".log", ".ini", ".db",
	".png", ".jpg", ".jpeg", ".svg", ".py", ".r", ".m", ".sh", ".ipynb", ".node",
}

// findFiles lists the files that paths stand for.
func findFiles(paths []string, o Options) (files []*file, err error) {
	for _, path := range paths {
		if path == "-" {
			path = "/dev/stdin"
		}
		info, err := os.Stat(path)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, explain(err))
		}
		if !info.IsDir() {
			files = append(files, &file{path: path, options: o.reading()})
			continue
		}
		found, err := filesIn(path, o)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, explain(err))
		}
		files = append(files, found...)
	}
	return files, nil
}

func filesIn(folder string, o Options) (files []*file, err error) {
	summary := format.ReadResult(folder, nil)
	command, version := summary.Command, summary.Format
	switch {
	case version > format.ResultVersion:
		return nil, fmt.Errorf("this result has format %d, and this holdfast reads up to %d; use a newer holdfast", version, format.ResultVersion)
	case isGenerated(folder, command):
		return filesIn(filepath.Join(folder, "networks"), o)
	case command != "" && command != "convert":
		return []*file{{path: filepath.Join(folder, "partitions.csv"), options: format.Options{As: Partitions}, separator: ',', result: folder}}, nil
	}
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, err
	}
	// Hidden files, and those that Office keeps while a workbook is open.
	entries = slices.DeleteFunc(entries, func(e fs.DirEntry) bool {
		return strings.HasPrefix(e.Name(), ".") || strings.HasPrefix(e.Name(), "~$") || command != "" && e.Name() == format.SummaryName
	})
	names := make([]string, len(entries))
	var subfolder string
	for i, entry := range entries {
		names[i] = entry.Name()
		if entry.IsDir() && subfolder == "" {
			subfolder = filepath.Join(folder, entry.Name())
		}
	}
	for _, i := range natural.Order(names) {
		path := filepath.Join(folder, names[i])
		files = append(files, &file{path: path, options: o.reading(), inFolder: true, subfolder: subfolder, passOver: whyPassOver(path, o)})
	}
	return files, nil
}

// isGenerated reports whether a folder is laid out as generate leaves one.
func isGenerated(folder, command string) bool {
	networks, errNetworks := os.Stat(filepath.Join(folder, "networks"))
	_, errTruth := os.Stat(filepath.Join(folder, "truth.csv"))
	return errNetworks == nil && networks.IsDir() && (errTruth == nil || strings.HasPrefix(command, "generate "))
}

// whyPassOver says why a file in a folder is no network, where its name is enough.
func whyPassOver(path string, o Options) string {
	info, err := os.Stat(path)
	if err != nil {
		return ""
	}
	is := func(other string) bool {
		if other == "" {
			return false
		}
		named, err := os.Stat(other)
		return err == nil && os.SameFile(info, named)
	}
	switch stem := strings.ToLower(stem(path)); {
	case info.IsDir():
		return "it is a folder; name it too, if it holds networks"
	case !info.Mode().IsRegular():
		return "it is not an ordinary file"
	case is(o.Nodes):
		return "it is the node table"
	case is(o.Mask), is(o.Atlas):
		return "it is the mask or atlas"
	case ending(path) == ".nii" && o.As != Series && (o.As != "" || o.Mask+o.Atlas == ""):
		return "an image is read only as series, with --mask or --atlas"
	case slices.Contains([]string{"readme", "license", "licence"}, stem) || slices.Contains(otherEndings, ending(path)):
		return "this is not a network"
	}
	return ""
}
