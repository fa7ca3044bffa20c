package input_test

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"
	"github.com/xuri/excelize/v2"

	"example.org/holdfast/internal/input"
)

func gzipped(text string) string {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, _ = w.Write([]byte(text))
	_ = w.Close()
	return packed.String()
}

// workbook puts each sheet's rows at B3, with numbers displayed rounded.
func workbook(t testing.TB, sheets ...[][]any) string {
	book := excelize.NewFile()
	rounded, _ := book.NewStyle(&excelize.Style{NumFmt: 1})
	for i, rows := range sheets {
		sheet := fmt.Sprint("S", i+1)
		_, _ = book.NewSheet(sheet)
		for r, row := range rows {
			_ = book.SetSheetRow(sheet, fmt.Sprint("B", r+3), &row)
		}
		_ = book.SetCellStyle(sheet, "B3", "F9", rounded)
	}
	data, err := book.WriteToBuffer()
	if err != nil {
		t.Fatal(err)
	}
	return data.String()
}

func TestFilesAndFolders(t *testing.T) {
	encoder, _ := zstd.NewWriter(nil)
	links := [][]any{{"source", "target", "weight"}, {"a", "b", 1.5}, {"c", "a", 2}, {"b", "d", 1}}
	long := gzipped(strings.Repeat("a,b\nb,c\n", 50_000))
	write(t,
		"study/s10.csv.gz", gzipped("a,b\n"), "study/s2.thr0.5.tsv.zst", string(encoder.EncodeAll([]byte("b\tc\n"), nil)),
		"study/README", "Some words, here\n", "study/nodes.csv", "Id,Label\na,A\n", "study/.hidden", "", "study/more/x.csv", "a,b\n",
		"pre/s1.csv", "a,b\n", "post/s1.csv", "b,c\n", "post/s1.txt", "c,d\n", "y1.csv", "t,from,to\n1,a,b\n", "y2.csv", "t,from,to\n1,b,c\n2,c,d\n",
		"graph.txt", "graph [ node [ id 1 ] node [ id 2 ] edge [ source 1 target 2 ] ]",
		"market.txt", "%%MatrixMarket matrix coordinate pattern symmetric\n3 3 1\n2 1\n", "ascii.mat", " 0.0e+00 1.5e+00\n 1.5e+00 0.0e+00\n",
		"vast.mtx", "%%MatrixMarket matrix coordinate pattern symmetric\n199000000 199000000 1\n199000000 5\n",
		"one.xlsx", workbook(t, links), "two.xlsx", workbook(t, [][]any{{"notes"}}, links), "bad.xlsx", "PK\x03\x04", "old.xls", "",
		"cut.csv.gz", long[:len(long)-20], "docs/README.md", "",
		"parent/subjects.csv", "n/a,.5,0,2\n.5,0,.3,0\n0,.3,0,.2\n2,0,.2,0\n", "parent/scans/s1.csv", "a,b\n",
		"faulty/good.csv", "a,b\n", "faulty/bad.csv", "n/a,.5,0,2\n.5,0,.3,0\n0,.3,0,.2\n2,0,.2,0\n",
	)
	for paths, c := range map[string]textCase{
		"study":                   {want: "s2.thr0.5=b-c; s10=a-b", notice: "nodes.csv passed over"},
		"pre/s1.csv post/s1.csv":  {want: "pre/s1=a-b; post/s1=b-c"},
		"post":                    {want: "s1.csv=b-c; s1.txt=c-d"},
		"pre/s1.csv ./pre/s1.csv": {want: "s1_1=a-b; s1_2=a-b"},
		"y1.csv y2.csv":           {want: "y1/1=a-b; y2/1=b-c; 2=c-d", options: input.Options{Split: "t"}},
		"graph.txt market.txt":    {want: "graph=1-2; market=1-2"},
		"ascii.mat":               {want: "1-2:1.5"},
		"vast.mtx":                {want: "5-199000000", notice: "198,999,998 nodes have no links"},
		"one.xlsx":                {want: abc},
		"two.xlsx":                {want: abc, options: input.Options{Sheet: "s2"}},
		"./two.xlsx":              {want: `!sheets "S1" and "S2"; choose one with --sheet`},
		"bad.xlsx":                {want: "!workbook can't be read"},
		"old.xls":                 {want: "!save it as .xlsx"},
		"cut.csv.gz":              {want: "!cut short"},
		"faulty":                  {want: "!bad.csv: "},
		"parent":                  {want: "!scans, is read only if named"},
		"docs":                    {want: "!there is no network"},
		"study/nodes.csv":         {want: "!not a network"},
		"absent.csv":              {want: "!absent.csv: "},
		"graph.txt":               {want: "!no columns", options: input.Options{Split: "t"}},
	} {
		t.Run(paths, func(t *testing.T) { c.check(t, strings.Fields(paths)...) })
	}
}

func TestNodeTables(t *testing.T) {
	const matrix, named = "0 2 0 0\n2 0 1 0\n0 1 0 0\n0 0 0 0\n", "a-b a-c d:2"
	for name, c := range map[string]struct {
		nodes, network, want, positions string
	}{
		"list.txt":     {"c d\r\na\r\nb\r\ne f g\r\n", matrix, named, "map[]"},
		"headed.txt":   {"Name\nc d\na\nb\ne\n", matrix, named, "map[]"},
		"table.csv":    {"Lat;Team;Longitude\n1,5;c d;5\n2;a;6\n3;b;\n4;e;8\n", matrix, named, "map[lat:[2 3 1.5] lon:[6 NaN 5]]"},
		"R.csv":        {"\"\",\"region\"\n\"1\",\"c d\"\n\"2\",\"a\"\n\"3\",\"b\"\n\"4\",\"e\"\n", matrix, named, "map[]"},
		"brain.node":   {"# atlas\n1\t2\t3\t1\t1\tc d\n4\t5\t6\t1\t1\ta\n7\t8\t9\t1\t1\tb\n0\t0\t0\t1\t1\te\n", matrix, named, "map[x:[4 7 1] y:[5 8 2] z:[6 9 3]]"},
		"places.txt":   {"1 2 3\n4 5 6\n7 8 9\n0 0 0\n", matrix, "1-2:2 2-3", "map[x:[1 4 7] y:[2 5 8] z:[3 6 9]]"},
		"repeats.txt":  {"a\na\nb\nc\n", matrix, "a_1-a_2:2 a_2-b", "map[]"},
		"gephi.csv":    {"Id,Label\n7,c d\n8,a\n9,b\n", "Source,Target,Weight\n7,8,2\n9,8,1\n", named, "map[]"},
		"years.csv":    {"year,id,name\n1,7,c d\n1,8,a\n2,8,a\n2,9,b\n", "Source,Target,Weight\n7,8,2\n9,8,1\n", named, "map[]"},
		"again.csv":    {"year,node\n1,a\n2,a\n2,b\n", "a,b\n", "a-b", "map[]"},
		"pandas.txt":   {"0\nc d\na\nb\ne\n", ",0,1,2,3\n0,0,2,0,0\n1,2,0,1,0\n2,0,1,0,0\n3,0,0,0,0\n", named, "map[]"},
		"vector.csv":   {"\"\",\"x\"\n\"1\",\"c d\"\n\"2\",\"a\"\n\"3\",\"b\"\n\"4\",\"e\"\n", matrix, named, "map[]"},
		"rois.txt":     {"ROI 1\nROI 2\nROI 3\nROI 4\n", matrix, "ROI 1-ROI 2:2 ROI 2-ROI 3", "map[]"},
		"nodes.xlsx":   {workbook(t, [][]any{{"node", "x"}, {"c d", 1}, {"a", 2}, {"b", 3}, {"e", 4}}), matrix, named, "map[x:[2 3 1]]"},
		"umap.csv":     {"cell,UMAP_1,UMAP_2\nc d,1,5\na,2,6\nb,3,7\ne,4,8\n", matrix, named, "map[x:[2 3 1] y:[6 7 5]]"},
		"classes.txt":  {"7\t5B\tM\n8\t5B\tF\n9\t1A\tM\n", "from,to\n7,8\n9,8\n", "7-8 8-9", "map[]"},
		"unnamed.txt":  {"7\ta\n8\ta\n9\tb\n6\tc\n", matrix, "a_1-a_2:2 a_2-b", "map[]"},
		"members.csv":  {"year,member,name,x\n1,7,c d,1\n1,8,a,2\n2,8,a,2\n2,9,b,3\n", "Source,Target,Weight\n7,8,2\n9,8,1\n", named, "map[x:[2 3 1]]"},
		"rivals.csv":   {"old,new,name\n7,8,a\n8,7,b\n", "from,to\n7,8\n", "!none of its nodes", ""},
		"ranks.csv":    {",name,rank\n1,a,3\n2,b,1\n3,c,2\n", "from,to\n1,2\n2,3\n", "!none of its nodes", ""},
		"clash.csv":    {"name,code\n" + strings.Repeat("a,700\nb,800\n", 100) + "c,700\n", "from,to\n700,800\n", "!none of its nodes", ""},
		"counted.csv":  {",name\n0,a\n1,b\n2,c\n", "1,2\n", "!none of its nodes", ""},
		"short.txt":    {"a\nb\n", matrix, "!4 unnamed nodes, but short.txt names 2", ""},
		"stranger.txt": {"x\ny\n", "a,b\n", "!none of its nodes", ""},
	} {
		t.Run(name, func(t *testing.T) {
			write(t, name, c.nodes, "in.csv", c.network)
			o := input.Options{Nodes: name}
			textCase{want: c.want, options: o}.check(t, "in.csv")
			if networks, _, err := readAll(t.Context(), o, "in.csv"); err == nil && fmt.Sprint(networks[0].Positions) != c.positions {
				t.Errorf("positions %v, want %s", networks[0].Positions, c.positions)
			}
		})
	}
}

func TestPositionsThatAreNotHeadedSo(t *testing.T) {
	write(t, "umap.csv", ",0,1\na,2.9,-18.9\nb,-7.4,8.1\n", "in.csv", "a,b\n")
	textCase{want: "a-b", options: input.Options{Nodes: "umap.csv"}, notice: "columns 2 and 3 were not used; if they are positions, head them x and y"}.check(t, "in.csv")
}

func TestRoster(t *testing.T) {
	var r input.Roster
	first, _ := r.Add(&input.Network{Nodes: []string{"Air Force", "TCU"}})
	second, _ := r.Add(&input.Network{Nodes: []string{"Army", "TCU", "air  force"}})
	if !slices.Equal(first, []int32{0, 1}) || !slices.Equal(second, []int32{2, 1, 3}) || !strings.Contains(fmt.Sprint(r.Lookalikes()), `"Air Force" / "air  force"`) {
		t.Error(first, second, r.Lookalikes())
	}
	_, _ = r.Add(&input.Network{Name: "first", Unnamed: true, Declared: 90})
	if _, err := r.Add(&input.Network{Unnamed: true, Declared: 89}); err == nil {
		t.Error("unnamed networks of two sizes were joined")
	}
}

// FuzzText reads any text in each way. What is read must be canonical.
func FuzzText(f *testing.F) {
	ways := []input.Options{
		{}, {As: input.Matrix}, {As: input.Edges}, partitions, {Split: "1"}, {Split: "1", Window: "1d"}, {Split: "1", Window: "3mo"}, columns("2", "1"),
		asPartitions(input.Options{Split: "1"}), asPartitions(input.Options{Transpose: true}), {Nodes: "in"},
		series, turned,
	}
	for i, c := range slices.Concat(edgeCases, matrixCases, partitionCases, splitCases, seriesCases) {
		f.Add([]byte(c.text[:min(len(c.text), 200)]), uint8(i))
	}
	path := f.TempDir() + "/in.csv"
	f.Fuzz(func(t *testing.T, text []byte, way uint8) {
		o := ways[int(way)%len(ways)]
		if o.Nodes != "" {
			o.Nodes = path
		}
		if err := os.WriteFile(path, text, 0o666); err != nil {
			t.Fatal(err)
		}
		if o.Nodes != "" {
			// As a node table, the text is read even if it is no network.
			_, _, _ = readAll(t.Context(), o, "testdata/pair.csv")
		}
		networks, _, _ := readAll(t.Context(), o, path)
		for _, n := range networks {
			nodes := n.Partition.Len()
			if n.Graph != nil {
				nodes = n.Graph.NodeCount()
			}
			if nodes != len(n.Nodes) || nodes > n.Declared || len(slices.Compact(slices.Clone(n.Nodes))) != nodes {
				t.Errorf("%d nodes of %d are named %q", nodes, n.Declared, n.Nodes)
			}
		}
	})
}
