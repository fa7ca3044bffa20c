package cli

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"example.org/holdfast/internal/input"
	"example.org/holdfast/internal/result"
)

var (
	// fileFlags name input files. What is in the file decides a result, and its path doesn't.
	fileFlags        = append([]string{"table", "template", "outline"}, readingFileFlags...)
	readingFileFlags = []string{"nodes", "mask", "atlas"}
	incidentalFlags  = []string{"output", "force", "threads", "quiet", "help", "no-report", "shard"}
)

// identify returns all that decides a command's result: its flags, the files given, and the files
// that its flags name. Those of the reading flags must be among the files given already. So must
// those of the flags that are counted, which in a join are the shards' own.
func identify(command *cobra.Command, files []input.File, networks, counted []string) (result.Job, error) {
	identity := result.Job{
		Command: strings.TrimPrefix(command.CommandPath(), "holdfast "), Edition: result.Edition, Settings: map[string]string{},
		Inputs: append([]input.File{}, files...), Networks: append([]string{}, networks...), FileFlags: slices.Clone(counted),
	}
	var more []string
	command.Flags().VisitAll(func(flag *pflag.Flag) {
		switch value := flag.Value.String(); {
		case slices.Contains(incidentalFlags, flag.Name):
		case !slices.Contains(fileFlags, flag.Name):
			identity.Settings[flag.Name] = value
		case value != "":
			if flag.Name == "outline" && slices.Contains(counted, flag.Name) { // it replaces the shards' own, which is their last file
				identity.Inputs = identity.Inputs[:max(len(files)-1, 0)]
			}
			identity.FileFlags = append(identity.FileFlags, flag.Name)
			if !slices.Contains(readingFileFlags, flag.Name) { // those are among the files
				more = append(more, value)
			}
		}
	})
	slices.Sort(identity.FileFlags)
	identity.FileFlags = slices.Compact(identity.FileFlags)
	named, err := digests(command.Context(), more...)
	identity.Inputs = append(identity.Inputs, named...)
	return identity, err
}

// identifyInputs is identify for a command that reads some inputs, which may be nil, or its shard of them.
func (o *runOptions) identifyInputs(command *cobra.Command, in *input.Inputs) (result.Job, error) {
	if in == nil {
		return identify(command, nil, nil, nil)
	}
	files, err := o.shard.Files(command.Context(), in, o.threads)
	if err != nil {
		return result.Job{}, err
	}
	identity, err := identify(command, files, in.Names, nil)
	identity.Shard = o.shard
	return identity, err
}

// digests returns files with their digests.
func digests(ctx context.Context, paths ...string) (files []input.File, err error) {
	files = make([]input.File, len(paths))
	for i, path := range paths {
		if files[i], err = input.Digest(ctx, path); err != nil {
			return nil, err
		}
	}
	return files, nil
}

// absolute returns a path in one form, as far as it exists.
func absolute(path string) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		path = resolved
	}
	path, _ = filepath.Abs(path)
	return path
}
