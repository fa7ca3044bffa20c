package cli

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"example.org/holdfast/internal/format"
	"example.org/holdfast/internal/report"
	"example.org/holdfast/internal/result"
)

type redrawOptions struct{ runOptions }

func reportCommand() *cobra.Command {
	var o redrawOptions
	figures, running := o.outlineFlag(newGroup("Figures")), newGroup("Running")
	figures.StringVar(&o.drawing.Reference, "reference", "", "the `NETWORK`, or consensus, whose communities the figures show")
	figures.StringVar(&o.drawing.CommunityOf, "community-of", "", "draw the signed map of this `NODE`'s community in the reference")
	running.BoolVar(&o.force, "force", false, "replace the page and figures even if you have edited them")
	threadsFlag(running, &o.threads)
	running.BoolVar(&o.quiet, "quiet", false, "print nothing but errors")
	return bind(&cobra.Command{
		Use:   "report RESULT",
		Short: "Draw a result's report and figures again",
		Long: `Draw report.html and the folder figures again from a result's tables, which are
left as they are. Nothing is searched for again, and the inputs are not needed.`,
		Example: `  holdfast report out
  holdfast report out --reference 2009 --community-of TCU
  holdfast report out --outline europe.geojson`,
		Args: cobra.ExactArgs(1),
	}, &o, figures, running)
}

func (o *redrawOptions) validate() error { return validateThreads(o.threads) }

func (o *redrawOptions) run(command *cobra.Command, args []string) error {
	defer limitThreads(o.threads)()
	o.output, o.drawing.Reference, o.drawing.CommunityOf = args[0], format.CleanName(o.drawing.Reference), format.CleanName(o.drawing.CommunityOf)
	if err := o.readOutline(); err != nil {
		return err
	}
	j := &job{ctx: command.Context(), runOptions: &o.runOptions, flags: command.Flags(), console: newConsole(command, o.quiet)}
	return j.redraw()
}

// redraw replaces the page and the figures of the result in the job's folder.
func (j *job) redraw() error {
	var replaced []string
	if j.outline != nil {
		replaced = []string{report.OutlineName}
	}
	folder, saved, err := result.Redraw(j.output, j.force, replaced...)
	if err != nil {
		return err
	}
	defer folder.Close()
	if !report.Draws(saved.Command) {
		return fmt.Errorf("%s is a result of %s, which has no scores to draw; give it to holdfast consistency, which draws its own report", j.output, saved.Command)
	}
	j.folder, j.summary = folder, saved.Summary
	j.summary.Seconds = map[string]float64{}
	if err := j.redrawParts(saved); err != nil {
		return err
	}
	if err := j.saveOutline(); err != nil {
		return err
	}
	shown, err := j.draw()
	if err != nil {
		return err
	}
	j.summary.Seconds = saved.Seconds
	if err := folder.Commit(j.summary); err != nil {
		return err
	}
	return j.print(shown)
}

// redrawParts draws the parts of a result again, if it has any.
func (j *job) redrawParts(saved *result.Saved) error {
	for _, name := range saved.Sweep.Folders() {
		if err := j.redrawPart(j.path(name)); err != nil {
			return err
		}
	}
	return nil
}

func (j *job) redrawPart(path string) error {
	one := *j.runOptions
	one.output = path
	return (&job{ctx: j.ctx, runOptions: &one, flags: j.flags, console: &console{out: io.Discard, err: j.err}}).redraw()
}
