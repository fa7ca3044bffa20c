package report

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"maps"
	"math"
	"regexp"
	"slices"
	"strings"

	"example.org/holdfast/internal/result"
	"example.org/holdfast/internal/words"
)

var (
	//go:embed page/page.html
	pageHTML string
	//go:embed page/page.css
	pageCSS string
	//go:embed page/tables.js
	tablesJS string
	//go:embed page/explorer.js
	explorerJS string
	//go:embed page/figures.js
	figuresJS string
)

// A page is what the template lays out.
type page struct {
	Headline string
	Tiles    []tile
	Sections []*section
	Filed    []*drawing
	LeftOut  []string
	Methods  methods
}

// A tile is a headline number.
type tile struct{ Value, Name, Meaning string }

type section struct {
	ID, Title string
	Blocks    []block
	Folded    bool // its title must be clicked to show it
}

// A block is one of these.
type block struct {
	Text     string
	Figure   *drawing
	Table    *table
	Explorer *explorer
	Parts    []string // the folders of other reports to link to
	Tracer   bool     // a search for the node to trace
}

func (d *draft) section(id, title string, paragraphs ...string) *section {
	s := &section{ID: id, Title: title}
	d.page.Sections = append(d.page.Sections, s)
	for _, text := range paragraphs {
		d.add(block{Text: text})
	}
	return s
}

func (d *draft) add(b block) {
	last := d.page.Sections[len(d.page.Sections)-1]
	last.Blocks = append(last.Blocks, b)
}

// tile adds a headline number, if it is defined.
func (d *draft) tile(value, name, meaning string) {
	if value != "" {
		d.page.Tiles = append(d.page.Tiles, tile{value, name, meaning})
	}
}

// leaveOut tells the reader of what is too much for a page.
func (d *draft) leaveOut(format string, args ...any) {
	d.page.LeftOut = append(d.page.LeftOut, fmt.Sprintf(format, args...))
}

// number returns a headline figure of the summary, or NaN.
func (d *draft) number(name string) float64 {
	if x, ok := d.Figures[name].(float64); ok {
		return x
	}
	return math.NaN()
}

// word returns a headline figure that is text.
func (d *draft) word(name string) string {
	text, _ := d.Figures[name].(string)
	return text
}

func (d *draft) html() ([]byte, error) {
	layout, err := template.New("page").Parse(pageHTML)
	if err != nil {
		return nil, err
	}
	script := tablesJS + explorerJS + figuresJS
	digest := sha256.Sum256([]byte(script))
	var out bytes.Buffer
	// The script and the style need no escaping, since they are the project's own.
	err = layout.Execute(&out, map[string]any{
		"Page": d.page, "Kind": d.Command, "Version": d.Version, "Findings": d.Findings, "Notices": d.notices(), "Command": d.command(),
		"Style": template.CSS(pageCSS), "Script": template.HTML("<script type=\"module\">" + script + "</script>"),
		"ScriptDigest": base64.StdEncoding.EncodeToString(digest[:]),
	})
	return out.Bytes(), err
}

// notices gives each different notice once, with what it is about.
func (d *draft) notices() (lines []string) {
	const most = 100
	texts, about := result.GroupNotices(d.Notices)
	for _, text := range texts[:min(len(texts), most)] {
		if subjects := words.List(briefs(about[text]), 6); subjects != "" {
			text = subjects + ": " + text
		}
		lines = append(lines, cut(text, 2000))
	}
	if len(texts) > most {
		lines = append(lines, fmt.Sprintf("summary.json has %s more.", words.Number(len(texts)-most)))
	}
	return lines
}

var plainWord = regexp.MustCompile(`^[\w@%+=:,./-]+$`)

// command returns one that a POSIX shell reads back as the same arguments.
func (d *draft) command() string {
	arguments := d.Arguments
	if arguments == nil { // the summary has only their meaning
		arguments = strings.Fields(d.Command)
		for _, input := range d.Inputs {
			arguments = append(arguments, input.Path)
		}
		for _, name := range slices.Sorted(maps.Keys(d.Settings)) {
			if value := strings.Trim(d.Settings[name], "[]"); cmp.Or(value, "false") != "false" {
				arguments = append(arguments, "--"+name+"="+value)
			}
		}
	}
	line := []string{"holdfast"}
	for _, argument := range arguments {
		if !plainWord.MatchString(argument) {
			argument = "'" + strings.ReplaceAll(argument, "'", `'\''`) + "'"
		}
		line = append(line, argument)
	}
	return strings.Join(line, " ")
}
