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
