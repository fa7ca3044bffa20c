package cli

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"regexp"
	"strings"
	"unicode"

	"github.com/spf13/cobra"

	"example.org/holdfast/internal/format"
	"example.org/holdfast/internal/format/space"
	"example.org/holdfast/internal/layout"
	"example.org/holdfast/internal/report"
	"example.org/holdfast/internal/result"
	"example.org/holdfast/internal/text"
)

// reportOptions are the flags of the commands that draw a report.
type reportOptions struct {
	noReport    bool
	outlinePath string
	outline     []byte // the text of that file, once it is read
	drawing     report.Options
}

func (o *reportOptions) reportFlags() flagGroup {
	g := newGroup("Figures")
	g.BoolVar(&o.noReport, "no-report", false, "write no page and no figures")
	return o.outlineFlag(g)
}

func (o *reportOptions) outlineFlag(g flagGroup) flagGroup {
	g.StringVar(&o.outlinePath, "outline", "", "a `GEOJSON` file of the land that nodes with a longitude and latitude lie on")
	return g
}

// readOutline comes before the long work, so that a bad file stops it at once.
func (o *reportOptions) readOutline() (err error) {
	if o.outlinePath == "" {
		return nil
	}
	file, err := os.Open(o.outlinePath)
	if err != nil {
		return fmt.Errorf("--outline: %w; check the path and its permissions", err)
	}
	defer file.Close()
	decoded, err := text.NewReader(file, "")
	if err == nil {
		o.outline, err = io.ReadAll(decoded)
	}
	if err == nil {
		_, err = layout.ParseOutline(o.outline)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", o.outlinePath, err)
	}
	return nil
}

// present adds what is made from a result's tables, and says where it is. The summary in words gives the page its opening.
func (j *job) present(summary string) (string, error) {
	j.summary.Findings = j.prose(summary)
	if err := cmp.Or(j.writeMaps(), j.saveOutline()); err != nil {
		return "", err
	}
	var maps string
	if j.shard == nil && j.folder.Drafted(j.summary).Has(space.ImageName) {
		maps = fmt.Sprintf("The NIfTI maps are in %s.\n", j.path("maps"))
	}
	if j.noReport || !report.Draws(j.command) {
		return maps, nil
	}
	drawn, err := j.draw()
	return maps + drawn, err
}

// prose returns a summary's paragraphs. It leaves out tables, what says where files are, and what follows
// those in their paragraph, which would make no sense alone.
func (j *job) prose(summary string) (paragraphs []string) {
	inFolder := regexp.MustCompile(` ` + regexp.QuoteMeta(strings.TrimSuffix(j.path("x"), "x")) + `\S+\.csv`)
	sentence, fresh, skipping := "", true, false
	for line := range strings.SplitSeq(printable(summary), "\n") {
		line = strings.TrimSpace(line)
		switch sentence = strings.TrimSpace(sentence + " " + line); {
		case line == "", skipping, strings.Contains(line, "  "), strings.HasSuffix(line, ":"), inFolder.MatchString(line), strings.HasPrefix(line, "Wrote "):
			sentence, fresh, skipping = "", true, line != ""
		case !strings.HasSuffix(line, "."):
		case fresh || unicode.IsLower(rune(sentence[0])):
			paragraphs, sentence, fresh = append(paragraphs, sentence), "", false
		default:
			paragraphs[len(paragraphs)-1] += " " + sentence
			sentence = ""
		}
	}
	return paragraphs
}

func (j *job) saveOutline() error {
	if j.outline == nil {
		return nil
	}
	saved := j.folder.Drafted(j.summary)
	if saved.Sweep != nil { // its parts keep it
		return nil
	}
	if !saved.Has(result.PositionsName) || saved.Frame(result.PositionsName).Positions()["lat"] == nil {
		j.idle("no node has a longitude and latitude (see --nodes)", "outline")
	}
	return j.folder.WriteBytes(report.OutlineName, j.outline)
}

// draw adds the page and the figures to the job's folder, and says where they are.
func (j *job) draw() (string, error) {
	var drawn *report.Report
	err := j.step("drawing", 1, func(func(int)) (err error) {
		saved := j.folder.Drafted(j.summary)
		if saved.Figures, err = asSaved(saved.Figures); err != nil {
			return err
		}
		j.drawing.Threads = j.threads
		if drawn, err = report.Draw(j.ctx, saved, j.drawing); err != nil {
			return err
		}
		for _, file := range drawn.Files {
			if err := j.folder.WriteBytes(file.Name, file.Data); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return "", err
	}
	j.notify(drawn.Notices)
	return fmt.Sprintf("The report is %s, and its figures are in %s.\n", j.path(result.ReportName), j.path(result.FiguresFolder)), nil
}

// asSaved gives headline figures the types that they have when read from summary.json, so that a report is the same when drawn again.
func asSaved(figures map[string]any) (read map[string]any, err error) {
	encoded, err := json.Marshal(figures)
	if err == nil {
		err = json.Unmarshal(encoded, &read)
	}
	return read, err
}

// presentFinished draws the report of a result that is there already, if it has none.
func (j *job) presentFinished() error {
	if _, err := os.Stat(j.path(result.ReportName)); err == nil || j.noReport || !report.Draws(j.command) {
		return j.print(fmt.Sprintf("%s already holds this result, so there is nothing to do (--force makes it again).\n", j.output))
	}
	if err := j.print(fmt.Sprintf("%s already holds this result, so only its report is drawn.\n", j.output)); err != nil {
		return err
	}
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
