package input_test

import (
	"fmt"
	"strings"
	"testing"

	"example.org/holdfast/graph"
	"example.org/holdfast/internal/input"
)

const abc = "a-b:1.5 a-c:2 b-d"

func missing(labels ...string) input.Options { return input.Options{Missing: labels} }

func columns(names ...string) input.Options { return input.Options{Columns: names} }

// numberedRows returns 30 rows that each start with their number.
func numberedRows(rest func(i int) string) string {
	var text strings.Builder
	for i := range 30 {
		fmt.Fprintln(&text, i, rest(i))
	}
	return text.String()
}

var edgeCases = []textCase{
	{name: "clean", text: "source,target,weight\na,b,1.5\nc,a,2\nb,d,1\n", want: abc},
	{name: "no header or last line end", text: "a,b,1.5\nc,a,2\nb,d,1", want: abc},
	{name: "Excel in Germany", text: "\ufeffSource;Target;WEIGHT\r\na;b;1,5\r\nc;a;2\r\nb;d;1\r\n;;\r\n", want: abc},
	{name: "bare CR", text: "from\tto\tvalue\ra\tb\t1.5\rc\ta\t2\rb\td\t1\r", want: abc},
	{name: "aligned with spaces", text: "  a   b 1.5 \n c\ta   2\n\n b d 1\n", want: abc},
	{name: "spaces and decimal commas", text: "a b 1,5\nc a 2,0\nb d 1,0\n", want: abc},
	{name: "padded", text: "source , target , weight\n a , \"b\" , 1.5\nc, a, 2e0\nb, d, 1,\n", want: abc},
	{name: "pandas", text: ",source,target,weight\n0,a,b,1.5\n1,c,a,2\n2,b,d,1\n", want: abc},
	{name: "pandas with no names", text: ",0,1,2\n0,a,b,1.5\n1,c,a,2\n2,b,d,1\n", want: abc},
	{name: "R write.csv", text: "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",\"a\",\"b\",1.5\n\"2\",\"c\",\"a\",2\n\"3\",\"b\",\"d\",1\n", want: abc},
	{name: "R write.table", text: "\"from\" \"to\" \"weight\"\n\"1\" \"a\" \"b\" 1.5\n\"2\" \"c\" \"a\" 2\n\"3\" \"b\" \"d\" 1\n", want: abc},
	{name: "R write.table with no names", text: "\"X1\" \"X2\" \"X3\"\n\"1\" \"a\" \"b\" 1.5\n\"2\" \"c\" \"a\" 2\n\"3\" \"b\" \"d\" 1\n", want: abc},
	{name: "R write.table with commas", text: "\"a, x\" \"b, y\" 2\n\"b, y\" \"c, z\" 1\n", want: "a, x-b, y:2 b, y-c, z"},
	{name: "pandas with no names or index", text: "0,1,2\na,b,1.5\nc,a,2\nb,d,1\n", want: abc},
	{name: "perhaps pandas", text: "0,1\n1,2\n2,3\n", want: "0-1 1-2 2-3", notice: "was read as data"},
	{name: "a name among numbers", text: "hub,1\n1,2\n2,3\n3,1\n", want: "1-2 1-3 1-hub 2-3"},
	{name: "a sorted path", text: numberedRows(func(i int) string { return fmt.Sprint(i+1, " 0") }), want: "", notice: "weight 0"},
	{name: "Gephi", text: "Weight,Id,Target,Type,Source,book\n1.5,0,b,Undirected,a,1\n2,1,a,Undirected,c,1\n1,2,d,Undirected,b,\n", want: abc},
	{name: "titles", text: "My network,,\nSaved,today,\n,,\nsource,target,weight\na,b,1.5\nc,a,2\nb,d,1\n", want: abc, notice: "2 title lines"},
	{name: "title with no header", text: "My network\n\na,b,1.5\nc,a,2\nb,d,1\n", want: abc},
	{name: "sep line", text: "sep=;\nsource;target;weight\na;b;1.5\nc;a;2\nb;d;1\n", want: abc},
	{name: "comments", text: "# it's \"one\n%% two\n#three\na b 1.5\n# c d 9\nc a 2\n#c d 9\nb d 1\n", want: abc, notice: "line 7"},
	{name: "header in a comment", text: "# weight source target\n1.5 a b\n2 c a\n1 b d\n", want: abc},
	{name: "header with a mark", text: "#source,target,weight\na,b,1.5\nc,a,2\nb,d,1\n", want: abc},
	{name: "joined files", text: "source,target,weight\na,b,1.5\nsource,target,weight\nc,a,2\nb,d,1\n", want: abc},
	{name: "NetworkX", text: "a b {'weight': 1.5, 'kind': 'x y'}\nc a {'k': 1, 'weight': np.float64(2.0)}\nb d {}\n", want: abc, notice: "got 1"},
	{name: "NetworkX unweighted", text: "a b {}\nb a {}\nb c {}\n", want: "a-b b-c"},
	{name: "KONECT", text: "% sym positive\n% 3 4 4\n1 2 5 100\n2 3 1 101\n3 1 1 102\n1 4 1 103\n", want: "1-2:5 1-3 1-4 2-3"},
	{name: "SNAP", text: "# Nodes: 3\n# FromNodeId\tToNodeId\n10\t2\n2\t10\n2\t2\n2\t1\n", want: "1-2 2-10", notice: "1 self-loop"},
	{name: "UTF-16", text: "\xff\xfea\x00,\x00\xe9\x00\r\x00\n\x00", want: "a-é"},
	{name: "named encoding", text: "a,\xe9\n", options: input.Options{Encoding: "windows-1252"}, want: "a-é"},
	{name: "chosen by name", text: "w,X,y,z\n1,a,b,1.5\n1,c,a,2\n1,b,d,1\n", options: columns("x", "y", "z"), want: abc},
	{name: "chosen by position", text: "9 a b 1.5\n9 c a 2\n9 b d 1\n", options: columns("2", "3", "4"), want: abc},

	{name: "names are opaque", text: "007,7\n7,7.0\nNA,7\n", want: "007-7 7-7.0 7-NA"},
	{name: "NA as an end", text: "source,target\na,b\nb,NA\n", want: "NA-b a-b", notice: `--missing "NA" leaves out its rows`},
	{name: "missing ends", text: "source,target,weight\na,b,2\nb,NA,NA\nNA,c,1\n", options: missing("NA"), want: "a-b:2", notice: "left out 2 rows"},
	{name: "a missing end in the first row", text: "Ann,NA\nBob,Cat\n", options: missing("NA"), want: "Bob-Cat", notice: "left out 1 row"},
	{name: "missing ends among numbers", text: "0 1\n1 2\n2 -1\n2 3\n3 -1.0\n", options: missing("-1", "0.0"), want: "0-1 1-2 2-3", notice: "left out 2 rows"},
	{name: "names with spaces", text: "New York,Los Angeles\nSan Jose,New York\n", want: "Los Angeles-New York New York-San Jose"},
	{name: "quotes", text: "source,target\n\"a,\"\"b\"\"\",\"c\nd\"\n\"Big\" Joe,5\" disk\n", want: "\"Big\" Joe-5\" disk a,\"b\"-c\nd"},
	{name: "guarded names", text: "source,target\n'=1+1,'tis\n=1+1,''=x\n", want: "'=x-=1+1 'tis-=1+1"},
	{name: "one accent in two forms", text: "a,\u00e9\nb,e\u0301\n", want: "a-é b-é"},
	{name: "hashtags", text: "#a #b\n#b c\nc #a\n", want: "#a-#b #a-c #b-c"},
	{name: "hashtags under a header", text: "source,target\n#a,b\nb,c\n", want: "#a-b b-c"},
	{name: "a header of a pair", text: "gene_a,gene_b\nx,y\ny,z\n", want: "x-y y-z"},
	{name: "nodes like a pair", text: "node1,node2\nnode3,node4\n", want: "node1-node2 node3-node4"},
	{name: "nodes like a header", text: "u,v\na,b\nb,u\n", want: "a-b b-u u-v"},
	{name: "from and to among words", text: "go,from\nfrom,to\nto,go\n", want: "from-go from-to go-to"},
	{name: "another header over numbers", text: "person,friend\n1,2\n2,3\n3,4\n", want: "1-2 2-3 3-4"},
	{name: "repeats counted", text: "a,b\nb,a\na,c\n", options: input.Options{Rules: graph.Rules{CountRepeats: true}}, want: "a-b:2 a-c"},
	{name: "negatives dropped", text: "a,b,-2\na,c,3\n", options: input.Options{Negative: input.Drop, Binary: true}, want: "a-c", notice: "1 node has no links"},
	{name: "negatives flipped", text: "a,b,-2\n", options: input.Options{Negative: input.Absolute}, want: "a-b:2"},

	{name: "empty", want: "!in.csv: the file is empty"},
	{name: "only comments", text: "# a\n\n", want: "!the file is empty"},
	{name: "short row", text: "a,b,1\nb,c,1\nc,d\nd,e,1\n", want: "!line 3 has 2 columns where the table has 3"},
	{name: "short first row", text: "a,b\nb,c,1\nc,d,1\n", want: "!line 1 has 2 columns"},
	{name: "long row", text: "source,target\na,b\nb,c,d\n", want: "!line 3 has 3 columns"},
	{name: "NaN", text: "a,b,1\nb,c,NaN\n", want: `!line 2: the weight "NaN"`},
	{name: "infinite", text: "a,b,1e999\n", want: `!line 1: the weight "1e999"`},
	{name: "total row", text: "source,target,weight\na,b,1\nTotal,,1\n", want: "!line 3: a link needs two ends"},
	{name: "open quote", text: "a,b\n\"b,c\nc,d\n", want: "!line 2: a quote is never closed"},
	{name: "not UTF-8", text: "a,b\r\nb,\xe9\r\n", want: "!line 2: byte 0xE9"},
	{name: "two decimal marks", text: "a;b;1,5\nb;c;1.200\n", want: "!use one decimal mark"},
	{name: "perhaps thousands", text: "a\tb\t1,200\nb\tc\t30\n", want: "!decimals or thousands"},
	{name: "perhaps weights", text: "source,target,score\na,b,3\n", want: "!--columns source,target,score"},
	{name: "perhaps a header", text: "person,friend\nAnn,Bob\nBob,Cat\nCat,Ann\n", want: "!could be a header or a link"},
	{name: "perhaps a short header", text: "TF,gene\nAnn,Bob\nBob,Cat\nCat,Ann\n", want: "!could be a header or a link"},
	{name: "perhaps pandas, with weights", text: "0,1,2\n1,2,5\n2,3,1\n3,1,1\n", want: "!--as edges if it is a link"},
	{name: "row numbers with no header", text: numberedRows(func(i int) string { return fmt.Sprint(i%7, i%5) }), want: "!counts the rows"},
	{name: "a partition with no header", text: "a,1\nb,1\nc,2\n", want: "!--as partitions"},
	{name: "coordinates", text: "38.0 -6.0 50.0\n-42.0 -10.0 50.0\n", want: "!not a network"},
	{name: "a header like its nodes", text: "gene,partner\ngene1,gene2\ngene2,gene3\ngene3,gene1\n", want: "!could be a header or a link"},
	{name: "a node table", text: "team,lon,lat\nA,1.5,2.5\nB,3.5,4.5\nC,1,1\n", want: "!not a network"},
	{name: "a partition", text: "node,community\na,1\nb,1\n", want: "!--as partitions"},
	{name: "many columns", text: "1 2 3 4\n5 6 7 8\n", want: "!--columns"},
	{name: "chosen by range", text: "9 a b 1.5\n9 c a 2\n9 b d 1\n", options: columns("2-4"), want: abc},
	{name: "named like a range", text: "1-2,n,1-3,w\na,0,b,1.5\nc,0,a,2\nb,0,d,1\n", options: columns("1-2", "1-3", "w"), want: abc},
	{name: "range too long", text: "9 a b\n9 c a\n", options: columns("2-4"), want: `!no column "2-4"`},
	{name: "unknown column", text: "source,target\na,b\n", options: columns("source", "goal"), want: `!no column "goal"`},
	{name: "vast row", text: strings.Repeat("0,", 1<<20+1) + "0\n", want: "!a million columns"},
	{name: "perhaps a header, above few repeats", text: "person,friend\n" + strings.Repeat("Ann,Bob\n", 2) + "a,b\nc,d\ne,f\ng,h\ni,j\nk,l\nm,n\no,p\n", want: "!could be a header or a link"},
	{name: "vast name", text: "a," + strings.Repeat("b", 70_000) + "\n", want: "!64 KiB"},
}

const path4 = "1-2:2 2-3:0.5 3-4:-1"

var matrixCases = []textCase{
	{name: "bare", text: "1 2 0 0\n2 1 .5 0\n0 .5 1 -1\n0 0 -1 1\n", want: path4, notice: "dropped the diagonal"},
	{name: "upper triangle", text: "0,2,0,0\n0,0,.5,0\n0,0,0,-1\n0,0,0,0\n", want: path4, notice: "not symmetric"},
	{name: "title and decimal commas", text: "Subject one\n0;2;0;0\n2;0;0,5;0\n0;0,5;0;-1\n0;0;-1;0\n", want: path4},
	{name: "empty diagonal", text: ",2,0,0\n2,,.5,0\n0,.5,,-1\n0,0,-1,\n", want: path4},
	{name: "infinite diagonal", text: "Inf 2 0 0\n2 Inf .5 0\n0 .5 Inf -1\n0 0 -1 Inf\n", want: path4},
	{name: "R with no names", text: "\"\",\"V1\",\"V2\",\"V3\",\"V4\"\n\"1\",0,2,0,0\n\"2\",2,0,.5,0\n\"3\",0,.5,0,-1\n\"4\",0,0,-1,0\n", want: path4},
	{name: "R with no row names", text: "V1,V2,V3,V4\n0,2,0,0\n2,0,.5,0\n0,.5,0,-1\n0,0,-1,0\n", want: path4},
	{name: "pandas with no names", text: ",0,1,2,3\n0,0,2,0,0\n1,2,0,3,0\n2,0,3,0,0\n3,0,0,0,0\n", want: "0-1:2 1-2:3"},
	{name: "MATLAB writetable", text: "Var1,Var2,Var3,Var4\n0,2,0,0\n2,0,.5,0\n0,.5,0,-1\n0,0,-1,0\n", want: path4},
	{name: "header in another case", text: ",A,B\na,0,2\nb,2,0\n", want: "a-b:2"},
	{name: "pandas with no index", text: "0,1,2,3\n0,2,0,0\n2,0,3,0\n0,3,0,0\n0,0,0,0\n", want: "0-1:2 1-2:3"},
	{name: "distances", text: "0,1,2,3\n1,0,1,2\n2,1,0,1\n3,2,1,0\n", options: input.Options{As: input.Matrix}, want: "1-2 1-3:2 1-4:3 2-3 2-4:2 3-4"},
	{name: "labelled", text: "id,b,a\nb,0,2\na,2,0\n", want: "a-b:2"},
	{name: "labelled like ends", text: ",i,j,k\ni,0,1,0\nj,1,0,1\nk,0,1,0\n", want: "i-j j-k"},
	{name: "headed like ends", text: "roi1,roi2,x,y\n0,1,0,0\n1,0,1,0\n0,1,0,0\n0,0,0,0\n", want: "roi1-roi2 roi2-x"},
	{name: "R write.table", text: "\"X1.a\" \"b\" \"c\"\n\"1 a\" 0 1 0\n\"b\" 1 0 1\n\"c\" 0 1 0\n", want: "1 a-b b-c"},
	{name: "row names only", text: "a,0,1,0,0\nb,1,0,1,0\nc,0,1,0,0\nd,0,0,0,0\n", want: "a-b b-c", notice: "1 node has no links"},
	{name: "directed ones", text: "0 1 0 0\n1 0 1 0\n0 0 0 0\n0 0 0 0\n", want: "1-2 2-3"},
	{name: "absent node", text: "0 1 nan 2\n1 0 nan 0\nnan nan nan nan\n2 0 nan 0\n", want: "1-2 1-4:2", notice: "1 node is absent"},
	{name: "small, with fractions", text: "1 .5 0\n.5 1 .2\n0 .2 1\n", want: "1-2:0.5 2-3:0.2"},
	{name: "small, as told", text: "0 1 2\n1 0 3\n2 3 0\n", options: input.Options{As: input.Matrix}, want: "1-2 1-3:2 2-3:3"},
	{name: "small edges, as told", text: "0 1 2\n1 2 3\n2 3 1\n", options: input.Options{As: input.Edges}, want: "0-1:2 1-2:3 2-3"},

	{name: "small", text: "0 1 2\n1 0 3\n2 3 0\n", want: "!--as matrix or --as edges"},
	{name: "small, with row numbers", text: ",0,1,2\n0,4,2,1\n1,2,5,3\n2,1,3,1\n", want: "!--as matrix or --as edges"},
	{name: "numbers around a corner", text: "0,11,12,15\n11,0,1,0\n12,1,0,1\n15,0,1,0\n", want: "!empty the corner cell"},
	{name: "totals", text: ",a,b,c,d\na,0,.5,0,0\nb,.5,0,1,0\nc,0,1,0,0\nd,0,0,0,0\nTotal,.5,1.5,1,0\n", want: "!remove any totals"},
	{name: "stray NaN", text: "0 1 0 0\n1 0 nan 0\n0 1 0 0\n0 0 0 0\n", want: "!row 2, column 3 is NaN"},
	{name: "stray text", text: "0 1 0 0\n1 0 x 0\n0 1 0 0\n0 0 0 0\n", want: `!line 2, column 3: "x"`},
	{name: "cut short", text: strings.Repeat("0 1 0 0 1 0 1 1 0\n", 8), want: "!8 rows of 9 numbers"},
	{name: "square partitions", text: "node,p,q,r,s\na,1,1,2,1\nb,1,2,2,1\nc,2,2,1,2\nd,2,1,1,2\n", want: "!--as partitions"},
	{name: "other order", text: ",a,b,c\na,0,1,1\nc,1,1,0\nb,1,0,1\n", want: `!row 2 is named "c"`},
}

func asPartitions(o input.Options) input.Options {
	o.As = input.Partitions
	return o
}

const twoRuns = "x=a+b c; y=b+c"

var partitions = asPartitions(input.Options{})

var partitionCases = []textCase{
	{name: "wide", text: "node,x,y\nc,red,2\na,blue,\nb,blue,2\n", options: partitions, want: twoRuns},
	{name: "pandas", text: ",x,y\nc,0,2.0\na,1,NaN\nb,1,2.0\n", options: partitions, want: twoRuns},
	{name: "R with row numbers", text: "\"\",\"gene\",\"x\",\"y\"\n\"1\",\"c\",0,2\n\"2\",\"a\",1,NA\n\"3\",\"b\",1,2\n", options: partitions, want: twoRuns},
	{name: "R write.table", text: "x y\nc 0 2\na 1 NA\nb 1 2\n", options: partitions, want: twoRuns},
	{name: "years", text: "team,1995,1996\nc,0,2\na,1,NA\nb,1,2\n", options: partitions, want: "1995=a+b c; 1996=b+c"},
	{name: "pandas with tabs and gaps", text: "\tnode\tx\ty\n0\ta\t1\t\n1\tb\t1\t2\n2\tc\t0\t2\n", options: partitions, want: twoRuns},
	{name: "pandas with no names", text: "0,1\na,1\nb,1\nc,0\n", options: partitions, want: "a+b c"},
	{name: "R with no names", text: "V1,V2\na,red\nb,red\nc,blue\n", options: partitions, want: "a+b c"},
	{name: "a first node alone", text: "n3,5,7\nn1,1,2\nn2,1,2\n", options: partitions, want: "1=n1+n2 n3; 2=n1+n2 n3"},
	{name: "perhaps pandas", text: "0\n1\n1\n", options: partitions, want: "2+3 1", notice: "was read as data"},
	{name: "transposed", text: ",a,b,c\nx,1,1,0\ny,,2,2\n", options: asPartitions(input.Options{Transpose: true}), want: twoRuns},
	{name: "array", text: "1 5\n1 6\n2 6\n", options: partitions, want: "1=1+2 3; 2=2+3 1"},
	{name: "perhaps turned", text: ",a,b,c\nx,1,1,0\ny,1,2,2\n", options: partitions, want: "a=x+y; b=x y; c=x y", notice: "3 partitions of only 2 nodes; if each row is a network, add --transpose"},
	{name: "array with a header", text: "x,y\n1,5\n1,6\n2,6\n", options: partitions, want: "x=1+2 3; y=2+3 1"},
	{name: "one, named", text: "0 7\n1 7\n2 3\n", options: partitions, want: "0+1 2"},
	{name: "one, unnamed", text: "3\n7\n7\n", options: partitions, want: "2+3 1"},
	{name: "one, with a header", text: "name;cluster\na;Big Ten\nb;Big Ten\n", options: partitions, want: "a+b"},
	{name: "alone and missing", text: "node,x\na,0.0\nb,-1\nc,-1\nd,1\ne,1\n", options: asPartitions(input.Options{Alone: []string{"-1"}, Missing: []string{"0"}}), want: "d+e b c"},
	{name: "long", text: "run,who,what\ny,b,2\nx,c,0\nx,a,1\ny,c,2\nx,b,1\ny,a,NA\n", options: asPartitions(input.Options{Split: "run"}), want: twoRuns},
	{name: "long, in any order", text: "cluster,run,node,age\n1,x,a,5\n1,x,b,5\n0,x,c,5\n2,y,b,5\n2,y,c,5\n", options: asPartitions(input.Options{Split: "run"}), want: twoRuns},

	{name: "long with no split", text: "season,team,conference\n1,a,x\n1,b,x\n2,a,x\n2,b,y\n", options: partitions, want: "!use --split"},
	{name: "long with no kind", text: "season,team,conference\n1,a,x\n1,b,x\n2,a,x\n", options: input.Options{Split: "season"}, want: "!--as partitions"},
	{name: "years over unnamed nodes", text: "1995,1996\n1,2\n1,1\n2,1\n", options: partitions, want: "!could be a header"},
	{name: "a first node alone, or a header", text: "Cat,3,4\nAnn,1,2\nBob,1,2\n", options: partitions, want: "!could be a header"},
	{name: "a year over one partition", text: "1995\n1\n1\n2\n", options: partitions, want: "!could be a header"},
	{name: "numbered runs", text: "team,1,2,3\na,1,2,3\nb,2,2,1\n", options: partitions, want: "!could be a header"},
	{name: "a node table", text: "Id Label class\n" + numberedRows(func(i int) string { return fmt.Sprint("n", i, " ", i%2) }), options: partitions, want: `!"Label", has another value`},
	{name: "long, perhaps a header", text: "era,who,side\nold,a,x\nold,b,x\n", options: asPartitions(input.Options{Split: "1"}), want: "!give --split the column's name"},
	{name: "Seurat's counts", text: ",orig.ident,nCount_RNA,x\na,p,538,1\nb,p,8036,1\n", options: partitions, want: `!column 3, "nCount_RNA", is a measurement of each cell, not a clustering; choose --columns`},
	{name: "Scanpy's counts", text: ",leiden,n_genes_by_counts\na,1,538\nb,1,803\n", options: partitions, want: `!"n_genes_by_counts", is a measurement`},
	{name: "counts, as told", text: ",x,n_genes\na,1,5\nb,2,5\n", options: asPartitions(columns("1", "n_genes")), want: "a+b"},
	{name: "runs named after counts", text: ",n_genes_500,nFeature_900\na,1,5\nb,1,5\n", options: partitions, want: "n_genes_500=a+b; nFeature_900=a+b"},
	{name: "a node twice", text: "node,x\na,1\nb,1\na,2\n", options: partitions, want: `!line 4: the node "a" comes again`},
	{name: "a node in two", text: "run,node,label\nx,a,1\nx,a,2\n", options: asPartitions(input.Options{Split: "run"}), want: `!"a" is in both "1" and "2"`},
	{name: "a gap among unnamed", text: "1\n1\n\n2\n", options: partitions, want: "!blank row above line 4"},
	{name: "an edge list", text: "source,target\na,b\n", options: partitions, want: "!leave out --as partitions"},
	{name: "no rows", text: "node,x,y\n", options: partitions, want: "!no rows"},
}

const dated = "day,from,to\n2018-03-31,a,b\n2018-12-31T23:30:00-05:00,b,c\n2020-01,c,d\n"

func window(width string) input.Options { return input.Options{Split: "day", Window: width} }

var splitCases = []textCase{
	{name: "natural order", text: "t,team_a,team_b\nw10,a,b\nw2,b,c\nw10,c,a\n", options: input.Options{Split: "T"}, want: "w2=b-c; w10=a-b a-c"},
	{name: "numbers by value", text: "a b 0.5\nb c 0.25\n", options: input.Options{Split: "3"}, want: "0.25=b-c; 0.5=a-b"},
	{name: "windows", text: "160 1 2 A B\n100 1 3 A A\n159 2 3 B A\n400 1 2 A B\n", options: input.Options{Split: "1", Window: "1m"}, want: "100=1-3 2-3; 160=1-2; 400=1-2", notice: "3 empty windows"},
	{name: "fractional windows", text: "0 a b\n0.3 b c\n", options: input.Options{Split: "1", Window: "0.1"}, want: "0=a-b; 0.3=b-c"},
	{name: "dates", text: "day,from,to\n2024-03-08,a,b\n2024-03-01,b,c\n2024-03-07,c,a\n", options: input.Options{Split: "day", Window: "7d"}, want: "2024-03-01=a-c b-c; 2024-03-08=a-b"},
	{name: "years", text: dated, options: window("1y"), want: "2018=a-b b-c; 2020=c-d", notice: "1 empty window"},
	{name: "five years", text: dated, options: window("5y"), want: "2015=a-b b-c; 2020=c-d"},
	{name: "months", text: dated, options: window("1mo"), want: "2018-03=a-b; 2018-12=b-c; 2020-01=c-d", notice: "20 empty windows"},
	{name: "quarters", text: dated, options: window("3mo"), want: "2018-01=a-b; 2018-10=b-c; 2020-01=c-d"},
	{name: "part of a month", text: dated, options: window("1.5mo"), want: "!whole months or years"},
	{name: "years need dates", text: "day,from,to\n2018,a,b\n", options: window("5y"), want: "!--window 5 for five years"},
	{name: "dates need a unit", text: "day,from,to\n2024-03-08,a,b\n", options: input.Options{Split: "day", Window: "7"}, want: "!needs a unit"},
	{name: "day first", text: "day,from,to\n01/02/2024,a,b\n", options: input.Options{Split: "day", Window: "1d"}, want: "!year first"},
	{name: "perhaps a header", text: "month,person,friend\nMay,Ann,Bob\n", options: input.Options{Split: "1"}, want: "!give --split the column's name"},
	{name: "NA among years", text: "t,from,to\n2018,a,b\nNA,b,c\nNA,c,a\n", options: input.Options{Split: "t"}, want: `!line 3: column 1, which --split names, has "NA"`},
	{name: "NaN among dates", text: "t,from,to\nnan,a,b\n2018-03-01,b,c\n", options: input.Options{Split: "t"}, want: "!line 2: column 1"},
	{name: "NA among months, in partitions", text: "t,node,group\nJan,a,1\nFeb,a,1\nNA,a,2\n", options: asPartitions(input.Options{Split: "t"}), want: "!line 4: column 1"},
	{name: "NA among regions", text: "t,from,to\nEU,a,b\nNA,b,c\n", options: input.Options{Split: "t"}, want: "EU=a-b; NA=b-c"},
	{name: "NA alone", text: "t,from,to\nNA,b,c\n", options: input.Options{Split: "t"}, want: "b-c"},
	{name: "NaN as an end", text: "t,from,to\n1,a,NaN\n", options: input.Options{Split: "t"}, want: "NaN-a", notice: `in.csv "NaN" was read as a node's name`},
	{name: "missing ends set no window", text: "from,to,t\nNA,NA,NA\nNA,a,1\na,b,5\nb,c,7\nc,d,8\n", options: input.Options{Split: "t", Window: "3", Missing: []string{"NA"}}, want: "5=a-b b-c; 8=c-d", notice: "left out 2 rows"},
	{name: "missing ends", text: "t,from,to\n1,a,b\n2,a,NA\n2,b,c\nNA,NA,NA\n", options: input.Options{Split: "t", Missing: []string{"NA"}}, want: "1=a-b; 2=b-c", notice: "left out 2 rows"},
	{name: "no value", text: "t,from,to\n1,a,b\n,b,c\n", options: input.Options{Split: "t"}, want: "!line 3: column 1"},
}

func TestEdgeLists(t *testing.T)  { checkTexts(t, edgeCases) }
func TestMatrices(t *testing.T)   { checkTexts(t, matrixCases) }
func TestPartitions(t *testing.T) { checkTexts(t, partitionCases) }
func TestSplitting(t *testing.T)  { checkTexts(t, splitCases) }

func TestNoticesOfPartitions(t *testing.T) {
	const noise, turned, wide = "the label -1", "--transpose", "node,x,y\na,-1,-1.0\nb,0,1\n"
	const header = "{'descr': '|i1', 'fortran_order': False, 'shape': (2, 2)}\n"
	npy := fmt.Sprintf("\x93NUMPY\x01\x00%c\x00%s", len(header), header)
	for name, c := range map[string]struct {
		text, notice string
		options      input.Options
		times        int
	}{
		"wide":                     {text: wide, notice: noise, times: 1},
		"long":                     {text: "run,node,label\nx,a,-1\ny,a,-1\n", notice: noise, options: input.Options{Split: "run"}, times: 1},
		"array":                    {text: npy + "\xff\xff\x00\x01", notice: noise, times: 1},
		"array, other negatives":   {text: npy + "\xff\xff\x00\xfe", notice: noise},
		"other negatives":          {text: wide + "c,-2,0\n", notice: noise},
		"missing":                  {text: wide, notice: noise, options: missing("-1")},
		"alone":                    {text: wide, notice: noise, options: input.Options{Alone: []string{"-1.0"}}},
		"rows headed as the nodes": {text: "node,x,y,z\na,1,1,1\nb,1,2,2\n", notice: turned},
	} {
		t.Run(name, func(t *testing.T) {
			write(t, "in", c.text)
			if _, notices, err := readAll(t.Context(), asPartitions(c.options), "in"); err != nil || strings.Count(notices, c.notice) != c.times {
				t.Errorf("got %s, %v; want %q %d times", notices, err, c.notice, c.times)
			}
		})
	}
}

// Rows, quotes and characters that straddle the reader's buffers, and more links than stay in memory.
func TestLargeSplitFile(t *testing.T) {
	const rows = 2_700_000
	var text strings.Builder
	text.WriteString("t,source,target,weight\r\n")
	for i := range rows {
		if i%1000 == 0 {
			fmt.Fprintf(&text, "%d,\"é\n%d\",\"\"\"\",2\r\n", i%3, i)
		} else {
			fmt.Fprintf(&text, "%d,%d,%d,2\r\n", i%3, i%2000, 2000+i/2000)
		}
	}
	write(t, "in.csv", text.String())
	networks, _, err := readAll(t.Context(), input.Options{Split: "t"}, "in.csv")
	if err != nil || len(networks) != 3 {
		t.Fatal(len(networks), err)
	}
	for _, n := range networks {
		if weight, _ := n.Graph.TotalWeight(); n.Graph.LinkCount() != rows/3 || weight != 2*rows/3 || n.Nodes[0] != `"` {
			t.Errorf("%s has %d links of weight %v, from %q", n.Name, n.Graph.LinkCount(), weight, n.Nodes[0])
		}
	}
}
