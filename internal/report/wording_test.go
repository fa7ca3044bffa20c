package report_test

import (
	"fmt"
	"html"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"example.org/holdfast/internal/format/nifti"
)

// wantSaid checks a file of a result for phrases, and that it lacks those that start with "!".
func wantSaid(t *testing.T, folder, file string, phrases ...string) {
	t.Helper()
	text := html.UnescapeString(read(t, folder, file))
	for _, phrase := range phrases {
		if words, unwanted := strings.CutPrefix(phrase, "!"); strings.Contains(text, words) == unwanted {
			t.Errorf("%s does not meet %q", file, phrase)
		}
	}
}

func TestABinaryMeasureIsNotCalledScaled(t *testing.T) {
	template := writeCSV(t, []string{"node", "system"}, []string{"a", "west"}, []string{"b", "west"}, []string{"e", "east"}, []string{"f", "east"})
	folder := resultOf(t, "consistency", "../../examples/clusterings.csv", "--as", "partitions", "--measure", "binary-exclusive", "--template", template)
	for _, name := range []string{"reference", "references"} {
		wantSaid(t, folder, "figures/"+name+".svg", "mean binary exclusivity against the other networks", "!caled inclusivity")
	}
	wantSaid(t, folder, "figures/consistency.svg", "binary exclusivity", "!no change at all")
	wantSaid(t, folder, "figures/scores.svg", "!chance", "!repeatability")
	wantSaid(t, folder, "figures/template.svg", "mean scaled inclusivity against the networks")
}

func TestTheSignedMapIsThatOfTheTable(t *testing.T) {
	template := writeCSV(t, []string{"node", "system"}, []string{"a", "west"}, []string{"d", "west"}, []string{"e", "east"}, []string{"f", "east"})
	folder := resultOf(t, "consistency", "../../examples/clusterings.csv", "--as", "partitions", "--template", template, "--community-of", "d")
	signed, _ := strconv.ParseFloat(column(t, folder, "signed.csv", "signed")["d"], 64)
	wantSaid(t, folder, "figures/signed.svg", "west, in the template", fmt.Sprintf(">d: %.3f<", signed))
	wantSaid(t, folder, "report.html", "!most often with it in the networks")
}

func TestAConsensusCommunityHasItsLineagesColour(t *testing.T) {
	// The reference lacks three of the lineages, and that of x and y ends with it.
	rows := [][]string{{"node", "1", "2", "3", "4"}, {"x", "3", "", "", ""}, {"y", "3", "", "", ""}}
	for i, node := range strings.Split("abcdef", "") {
		label := strconv.Itoa(1 + i/4)
		rows = append(rows, []string{node, label, label, label, label})
	}
	rows = append(rows, []string{"g", "", "", "", "4"}, []string{"h", "", "", "", "4"}, []string{"p", "", "5", "5", "5"}, []string{"q", "", "5", "5", "5"}, []string{"r", "", "5", "5", "5"})
	for _, node := range []string{"s", "t", "u", "v", "w"} {
		rows = append(rows, []string{node, "", "", "6", "6"})
	}
	folder := resultOf(t, "consistency", writeCSV(t, rows...), "--as", "partitions", "--ordered", "--reference", "1")
	consensus := fillsOf(t, folder, "consensus")
	if status, out := try(t, "report", folder, "--reference", "4"); status != 0 {
		t.Fatal(out)
	}
	last := fillsOf(t, folder, "reference_communities")
	for v := range len(last) - 2 {
		if consensus[v] != last[v] {
			t.Fatalf("the consensus has %v, and the last network %v", consensus, last)
		}
	}
}

func TestWhatWasNotTestedIsNotSaidToBe(t *testing.T) {
	triangles := write(t, filepath.Join(t.TempDir(), "triangles.csv"), "source,target\na,b\nb,c\na,c\nc,d\nd,e\ne,f\nd,f\n")
	folder := resultOf(t, "robustness", triangles, "--nulls", "0", "--repeats", "1", "--runs", "2", "--communities", "2")
	wantSaid(t, folder, "figures/resolution.svg", "critical γ, untested", "!not distinct")
	wantSaid(t, folder, "report.html", "once for each share", "!was ranked among", "!its value in null networks")
}

func TestGroupsCountOnlyTheNetworksTested(t *testing.T) {
	table := writeCSV(t, []string{"year", "fee"}, []string{"2019", "1"}, []string{"2020", "2"}, []string{"2021", "NA"}, []string{"2022", "4"}, []string{"2023", "7"}, []string{"2024", "9"})
	folder := resultOf(t, "groups", resultOf(t, "detect", club, "--split", "year"), "--table", table, "--with", "fee")
	wantSaid(t, folder, "report.html", "Among 5 networks", "each two of 5 networks", "close in fee", "!close in value")
}

func TestAVoxelStudyIsDescribedAndDrawnAgain(t *testing.T) {
	inputs, rng := t.TempDir(), rand.New(rand.NewPCG(5, 6))
	image := func(name string, volumes int, value func() float64) string {
		var file strings.Builder
		err := nifti.Image{Size: [3]int{4, 4, 3}, Affine: nifti.Affine{{2, 0, 0, 0}, {0, 2, 0, 0}, {0, 0, 2, 0}}, Volumes: volumes, Fill: func(_ int, values []float64) error {
			for voxel := range values {
				values[voxel] = value()
			}
			return nil
		}}.Write(&file)
		if err != nil {
			t.Fatal(err)
		}
		return write(t, filepath.Join(inputs, name+".nii.gz"), file.String())
	}
	mask := image("mask", 1, func() float64 { return 1 })
	folder := resultOf(t, "consistency", image("one", 20, rng.NormFloat64), image("two", 20, rng.NormFloat64), "--mask", mask, "--mean-degree", "6")
	wantSaid(t, folder, "report.html", "Pearson correlations")
	wantSaid(t, folder, "figures/consistency.svg", "z = 2 mm", "!region")
	before := snapshot(t, folder)
	if err := os.Remove(filepath.Join(folder, "report.html")); err != nil {
		t.Fatal(err)
	}
	if status, out := try(t, "report", folder); status != 0 || !maps.Equal(before, snapshot(t, folder)) {
		t.Errorf("it exits %d with other files: %s", status, out)
	}
}

func TestLongNamesKeepThePageSmall(t *testing.T) {
	long := strings.Repeat("名<", 60)
	study := bigStudy(t, 3, 7000, 5)
	write(t, study, strings.NewReplacer("node-", long, "subject-", long).Replace(read(t, study)))
	folder := resultOf(t, "consistency", study, "--as", "partitions", "--ordered")
	if bytes := len(read(t, folder, "report.html")); bytes > 15e6 {
		t.Errorf("the page has %d bytes", bytes)
	}
	wantSaid(t, folder, "report.html", "of the 7,000 nodes: the steadiest")
}

// Noise elsewhere hides, overall, that a few nodes move between the groups.
func TestGroupsThatDifferOnlyAtSomeNodesAreSaidTo(t *testing.T) {
	rng, table := rand.New(rand.NewPCG(5, 6)), [][]string{{"network", "group"}}
	rows := [][]string{{"node"}}
	for v := range 400 {
		rows = append(rows, []string{strconv.Itoa(v)})
	}
	for i := range 24 {
		name, coarseness := "s"+strconv.Itoa(i), 1+i/2%6*12
		rows[0], table = append(rows[0], name), append(table, []string{name, strconv.Itoa(i % 2)})
		for v := range 400 {
			label := 100 + (v+rng.IntN(coarseness))/50
			if v < 4 {
				label = []int{v / 2, v % 2}[i%2]
			}
			rows[v+1] = append(rows[v+1], strconv.Itoa(label))
		}
	}
	study := resultOf(t, "consistency", writeCSV(t, rows...), "--as", "partitions", "--no-report")
	tested := resultOf(t, "groups", study, "--table", writeCSV(t, table...), "--by", "group", "--permutations", "499")
	if page := read(t, tested, "report.html"); !strings.Contains(page, "<h1>Among 24 networks: the groups differ at 4 nodes, though not overall") {
		t.Error(regexp.MustCompile("<h1>.*").FindString(page))
	}
	wantFigures(t, tested, "structure_significant")
}
