package cli

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"example.org/holdfast/internal/input"
	"example.org/holdfast/internal/result"
)

// A part is the place of one result in a sweep.
type part struct {
	whole *result.Folder
	name  string
}

// label goes before the names of a part's steps.
func (p *part) label() string {
	if p == nil {
		return ""
	}
	return p.name + ": "
}

// sweepInputs does a command's work on some inputs once for each value of a list.
func (o *runOptions) sweepInputs(command *cobra.Command, sweep *result.Sweep, in *input.Inputs, work func(*job, *input.Inputs) (string, error)) error {
	identity, err := o.identifyInputs(command, in)
	if err != nil {
		return err
	}
	var tasks []task
	for i, value := range sweep.Values {
		tasks = append(tasks, task{withSetting(identity, sweep.Flag, value), func(j *job) (string, error) {
			if err := rebuild(j.flags, in, sweep, i); err != nil {
				return "", err
			}
			j.inputs = in
			return work(j, in)
		}})
	}
	return o.doSweep(command, sweep, tasks)
}

// withSetting changes a job's setting, if it has it.
func withSetting(identity result.Job, flag, value string) result.Job {
	if _, has := identity.Settings[flag]; has {
		identity.Settings = maps.Clone(identity.Settings)
		identity.Settings[flag] = value
	}
	return identity
}

// joinSweeps does a command's work on each part of a finished sweep, or of the shards of one.
func (o *runOptions) joinSweeps(command *cobra.Command, sweeps []*result.Saved, work func(*job, *input.Inputs) (string, error)) error {
	first, sweep := sweeps[0], sweeps[0].Sweep
	flag := command.Flags().Lookup(sweep.Flag)
	if flag == nil {
		return first.NotOneResult()
	}
	if given := flag.Value.String(); flag.Changed && given != strings.Join(sweep.Values, ",") {
		return fmt.Errorf("--%s is %s here, but %s was run with %s; leave it out, or name the parts that you want", sweep.Flag, given, first.Path, sweep)
	}
	var tasks []task
	for i, name := range sweep.Folders() {
		var paths []string
		for _, s := range sweeps {
			if absolute(s.Path) == absolute(o.output) {
				return inputIsOutput(s.Path)
			}
			paths = append(paths, filepath.Join(s.Path, name))
		}
		if err := flag.Value.Set(sweep.Values[i]); err != nil {
			return fmt.Errorf("%s: its --%s makes no sense here: %w; run it again with --force", first.Path, sweep.Flag, err)
		}
		join, err := o.findJoin(command, paths)
		if err != nil {
			return err
		} else if join == nil {
			return first.NotOneResult()
		}
		t, err := joinTask(command, join, work)
		if err != nil {
			return err
		}
		tasks = append(tasks, t)
	}
	return o.doSweep(command, sweep, tasks)
}

// doOnResult does the task that a result gives, or if it is a sweep, that of each of its parts.
func (o *runOptions) doOnResult(command *cobra.Command, saved *result.Saved, taskOf func(*result.Saved) (task, error)) (err error) {
	parts := []*result.Saved{saved}
	if saved.Sweep != nil {
		if parts, err = saved.ReadParts(); err != nil {
			return err
		}
	}
	tasks := make([]task, len(parts))
	for i, p := range parts {
		if tasks[i], err = taskOf(p); err != nil {
			return err
		}
	}
	if saved.Sweep == nil {
		return o.doAs(command, tasks[0].identity, tasks[0].work)
	}
	return o.doSweep(command, saved.Sweep, tasks)
}

// doSweep makes a part of each task, and then the result that compares them.
func (o *runOptions) doSweep(command *cobra.Command, sweep *result.Sweep, tasks []task) error {
	identity := withSetting(tasks[0].identity, sweep.Flag, strings.Join(sweep.Values, ","))
	identity.Sweep, identity.Inputs = sweep, slices.Clone(identity.Inputs)
	for _, t := range tasks[1:] {
		if !slices.Equal(t.identity.Inputs, tasks[0].identity.Inputs) {
			identity.Inputs = append(identity.Inputs, t.identity.Inputs...)
		}
	}
	return o.doAs(command, identity, func(j *job) (string, error) {
		for i, name := range sweep.Folders() {
			one := *o
			one.output, one.part, one.outlinePath = j.path(name), &part{j.folder, name}, "" // the outline has been read
			if err := one.doAs(command, tasks[i].identity, tasks[i].work); err != nil {
				return "", fmt.Errorf("with --%s %s: %w", sweep.Flag, sweep.Values[i], err)
			}
		}
		parts, err := j.folder.Drafted(j.summary).ReadParts()
		if err != nil {
			return "", err
		}
		j.notify(mergeNotices(sweep, parts))
		for _, p := range parts {
			for step, seconds := range p.Seconds {
				j.summary.Seconds[step] += seconds
			}
		}
		if j.shard != nil {
			return j.describeShard(len(identity.Networks)), nil
		}
		return j.compare(sweep, parts)
	})
}

// mergeNotices gives once those that all the parts have, and says which part each of the rest is from.
func mergeNotices(sweep *result.Sweep, parts []*result.Saved) []input.Notice {
	count := map[input.Notice]int{}
	for _, p := range parts {
		for _, notice := range appendNew(nil, p.Notices...) {
			count[notice]++
		}
	}
	var common, rest []input.Notice
	for i, p := range parts {
		for _, notice := range p.Notices {
			if count[notice] == len(parts) {
				common = append(common, notice)
			} else {
				rest = append(rest, input.Notice{About: notice.About, Text: fmt.Sprintf("with --%s %s, %s", sweep.Flag, sweep.Values[i], notice.Text)})
			}
		}
	}
	return append(appendNew(nil, common...), rest...)
}

// appendNew appends the items that a list does not have yet.
func appendNew[T comparable](list []T, items ...T) []T {
	has := map[T]bool{}
	for _, item := range list {
		has[item] = true
	}
	for _, item := range items {
		if !has[item] {
			list, has[item] = append(list, item), true
		}
	}
	return list
}
