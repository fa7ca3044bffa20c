package cli

import (
	"fmt"
	"strings"
	"testing"

	"example.org/holdfast/internal/result"
)

func TestEachKindOfTableGivesItsMaps(t *testing.T) {
	for _, c := range []struct {
		tables map[string]string
		want   string // each map's value outside, and then at the nodes a, b and c
	}{
		{
			map[string]string{"nodes.csv": "node,test,statistic,p,p_fwer,p_fdr\na,structure,-2,0.1,0.3,0.2\na,level,,,,\nb,structure,,,,\nb,level,,,,\n"},
			"structure_statistic 0 [-2 NaN NaN]; structure_p_fwer 1 [0.3 1 1]; structure_p_fdr 1 [0.2 1 1]; ",
		},
		{
			map[string]string{"nodes.csv": "node,consistency,repeatability,consensus\nb,0.5,,2\nz,1,,1\n", "template_nodes.csv": "node,x,y\na,0.5,1\nb,,0.25\nc,,\n"},
			"consistency 0 [NaN 0.5 NaN]; consensus 0 [0 2 0]; template 0 [0.75 0.25 NaN]; ",
		},
	} {
		folder, err := result.Open(t.TempDir(), result.Job{}, false)
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(folder.Close)
		for name, text := range c.tables {
			if err := folder.WriteBytes(name, []byte(text)); err != nil {
				t.Fatal(err)
			}
		}
		var got strings.Builder
		for _, m := range mapsOf(folder.Drafted(result.Summary{})) {
			fmt.Fprintf(&got, "%s %v %v; ", m.name, m.kind.outside, m.layers[0].byNumber(map[string]int{"a": 0, "b": 1, "c": 2}, m.kind.missing))
		}
		if got.String() != c.want {
			t.Errorf("got  %s\nwant %s", &got, c.want)
		}
	}
}
