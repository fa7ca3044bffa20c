package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"example.org/holdfast/internal/input"
	"example.org/holdfast/internal/parallel"
	"example.org/holdfast/internal/report"
	"example.org/holdfast/internal/result"
	"example.org/holdfast/internal/words"
)

const maxThreads = 4096

// runOptions are the flags of every command that writes a result.
type runOptions struct {
	output  string
	force   bool
	threads int
	quiet   bool
	shard   *result.Shard // nil for all the networks
	part    *part         // nil unless the result is one of a sweep's
	reportOptions
}

func (o *runOptions) flags(command string) flagGroup {
	g := newGroup("Running")
	g.StringVarP(&o.output, "output", "o", "holdfast-"+command, "the `DIR` to write the result to")
	g.BoolVar(&o.force, "force", false, "replace an earlier result there, once the new one is whole")
	threadsFlag(g, &o.threads)
	g.BoolVar(&o.quiet, "quiet", false, "print nothing but errors; notices are still in summary.json")
	return g
}

func threadsFlag(g flagGroup, threads *int) {
	g.IntVar(threads, "threads", 0, "use `N` threads, which never changes a result (default the cores given)")
}

func (o *runOptions) validate() error {
	if o.output == "" || strings.HasPrefix(o.output, "-") {
		return errors.New("-o needs the name of a folder after it")
	}
	return validateThreads(o.threads)
}

func validateThreads(threads int) error {
	if threads < 0 || threads > maxThreads {
		return fmt.Errorf("--threads must be 1 to %d, not %d", maxThreads, threads)
	}
	return nil
}

// limitThreads holds the garbage collector to the user's budget too.
func limitThreads(threads int) (restore func()) {
	if threads = min(threads, runtime.NumCPU()); threads <= 0 || threads == runtime.GOMAXPROCS(0) {
		return func() {}
	}
	runtime.GOMAXPROCS(threads)
	return runtime.SetDefaultGOMAXPROCS
}

// A job is a command at work on its result.
type job struct {
	ctx context.Context
	*runOptions
	*console
	command  string
	identity result.Job
	flags    *pflag.FlagSet
	inputs   *input.Inputs // nil if it reads no networks
	join     *result.Join  // not nil if its networks are finished already
	folder   *result.Folder
	summary  result.Summary
}

// A task is a result to be made: all that decides it, and the work.
type task struct {
	identity result.Job
	work     func(*job) (string, error)
}

// do claims the result folder, calls work unless its result is there already, and
// commits. Work returns the summary in words. The inputs may be nil. Files that
// fileFlags name count as inputs too.
func (o *runOptions) do(command *cobra.Command, in *input.Inputs, work func(*job) (string, error)) error {
	identity, err := o.identifyInputs(command, in)
	if err != nil {
		return err
	}
	return o.doAs(command, identity, func(j *job) (string, error) {
		j.inputs = in
		return work(j)
	})
}

func (o *runOptions) doAs(command *cobra.Command, identity result.Job, work func(*job) (string, error)) (err error) {
	o.noReport = o.noReport || o.shard != nil
	if err := o.readOutline(); err != nil {
		return err
	}
	j := &job{ctx: command.Context(), runOptions: o, command: identity.Command, identity: identity, flags: command.Flags(), console: newConsole(command, o.quiet)}
	if j.folder, err = j.open(identity); errors.Is(err, result.ErrFinished) {
		return j.finished()
	} else if err != nil {
		return err
	}
	defer j.folder.Close()
	j.summary = result.Summary{Version: version(), Arguments: typedArguments(j.ctx), Threads: parallel.NewPool(o.threads).Threads(), Notices: []input.Notice{}, Figures: map[string]any{}, Seconds: map[string]float64{}}
	begun := time.Now()
	text, err := work(j)
	if err != nil && j.ctx.Err() == nil && !errors.Is(err, result.ErrUnwritable) && j.folder.Abandon(time.Since(begun)) {
		j.tell(fmt.Sprintf("The networks that were finished are kept in %s for the next run.", j.output))
	}
	if err := cmp.Or(err, j.ctx.Err()); err != nil {
		return err
	}
	var shown string
	if first, end := o.shard.Range(len(identity.Networks)); o.shard == nil || first < end {
		if shown, err = j.present(text); err != nil {
			return err
		}
	}
	if err := j.folder.Commit(j.summary); err != nil {
		return err
	}
	if o.part != nil { // its sweep sums it up
		return nil
	}
	return j.print(text + shown)
}

func (j *job) open(identity result.Job) (*result.Folder, error) {
	if j.part != nil {
		return j.part.whole.OpenPart(j.part.name, identity, version())
	}
	return result.Open(j.output, identity, j.force)
}

// finished is the end of a job whose result is there already.
func (j *job) finished() error {
	if j.part == nil {
		return j.presentFinished()
	}
	j.tell(fmt.Sprintf("Continuing an interrupted run, which finished %s.", j.part.name))
	staged, err := result.Read(j.part.whole.Staged(j.part.name))
	if err != nil || j.noReport || !report.Draws(j.command) || staged.Has(result.ReportName) {
		return err
	}
	return j.redrawPart(staged.Path)
}

// doWithInputs is do for a command that reads networks. In a join, the inputs that work gets have only names and notices.
func (o *runOptions) doWithInputs(command *cobra.Command, paths []string, reading input.Options, work func(*job, *input.Inputs) (string, error)) error {
	defer limitThreads(o.threads)()
	if sweeps, err := result.FindSweeps(paths); err != nil {
		return err
	} else if sweeps != nil {
		return o.joinSweeps(command, sweeps, work)
	}
	if join, err := o.findJoin(command, paths); err != nil {
		return err
	} else if join != nil {
		t, err := joinTask(command, join, work)
		if err != nil {
			return err
		}
		return o.doAs(command, t.identity, t.work)
	}
	reading.Threads = o.threads
	in, err := input.Open(command.Context(), paths, reading)
	if err != nil {
		return err
	}
	defer in.Close()
	if sweep := sweepOf(command.Flags()); sweep != nil {
		return o.sweepInputs(command, sweep, in, work)
	}
	return o.do(command, in, func(j *job) (string, error) { return work(j, in) })
}

// step does a timed part of the work, which is to call advance with amounts that add up to total.
func (j *job) step(name string, total int, work func(advance func(int)) error) error {
	return j.stepShownAs(name, name, total, work)
}

// stepShownAs is step with another word for the progress than for the summary's timings.
func (j *job) stepShownAs(name, shown string, total int, work func(advance func(int)) error) error {
	start, bar := time.Now(), j.progress(j.part.label()+shown, total)
	err := work(bar.advance)
	bar.stop()
	j.summary.Seconds[name] += time.Since(start).Round(time.Millisecond).Seconds()
	return err
}

func (j *job) notify(notices []input.Notice) {
	j.summary.Notices = append(j.summary.Notices, notices...)
	j.notices(notices)
}

// notices prints some, unless the job is a part: its sweep prints those of all the parts together.
func (j *job) notices(notices []input.Notice) {
	if j.part == nil {
		j.console.notices(notices)
	}
}

// tell prints a line about the run itself, which unlike a notice is not saved.
func (j *job) tell(line string) { fmt.Fprintln(j.err, printable(line)) }

// idle tells of flags that were given but had nothing to act on.
func (j *job) idle(why string, flags ...string) {
	var given []string
	for _, flag := range flags {
		if j.flags.Changed(flag) {
			given = append(given, "--"+flag)
		}
	}
	if given != nil {
		j.notify([]input.Notice{{Text: words.List(given, len(given)) + " had no effect, since " + why}})
	}
}

func (j *job) write(tables ...result.Table) error {
	return j.step("writing", len(tables), func(advance func(int)) error {
		for _, table := range tables {
			if err := j.folder.WriteTable(j.ctx, parallel.NewPool(j.threads), table); err != nil {
				return err
			}
			advance(1)
		}
		return nil
	})
}

// figure records a headline number, if it is defined.
func (j *job) figure(name string, value float64) {
	if !math.IsNaN(value) {
		j.summary.Figures[name] = value
	}
}

// path says where a file of the result will be.
func (j *job) path(name string) string { return filepath.Join(j.output, name) }
