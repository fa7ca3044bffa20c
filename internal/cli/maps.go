package cli

import (
	"math"
	"slices"

	"example.org/holdfast/internal/format/nifti"
	"example.org/holdfast/internal/format/space"
	"example.org/holdfast/internal/report"
	"example.org/holdfast/internal/result"
)

// A mapKind says what a map holds where it has no value.
type mapKind struct {
	intent           nifti.Intent
	outside, missing float64 // in the voxels of no node, and of a node without a value
}

var (
	scoreMap = mapKind{nifti.Plain, 0, math.NaN()}
	labelMap = mapKind{nifti.Labels, 0, 0}
	// Some programs read NaN as 0, which as a p would be a finding.
	pMap = mapKind{nifti.PValue, 1, 1}
)

// A layer is the values of some nodes, which become one volume.
type layer struct {
	nodes  []string
	values []float64
}

// A nodeMap becomes the image maps/NAME.nii.gz.
type nodeMap struct {
	name   string
	kind   mapKind
	layers []layer
}

// writeMaps paints the scores in the tables written so far into the nodes' voxels, if they have any.
func (j *job) writeMaps() error {
	saved := j.folder.Drafted(j.summary)
	s, err := j.saveSpace(saved)
	if s == nil || err != nil {
		return err
	}
	maps := mapsOf(saved)
	if err := saved.Err(); err != nil {
		return err
	}
	numbers := make(map[string]int, len(s.Names))
	for number, name := range s.Names {
		numbers[name] = number
	}
	volumes := 0
	for _, m := range maps {
		volumes += len(m.layers)
	}
	return j.step("mapping", volumes, func(advance func(int)) error {
		for _, m := range maps {
			image := nifti.Image{Grid: s.Grid, Volumes: len(m.layers), Intent: m.kind.intent, Description: "holdfast: " + m.name}
			image.Fill = func(i int, volume []float64) error {
				s.Paint(volume, m.layers[i].byNumber(numbers, m.kind.missing), m.kind.outside)
				advance(1)
				return j.ctx.Err()
			}
			if err := j.folder.Write("maps/"+m.name+".nii.gz", image.Write); err != nil {
				return err
			}
		}
		return nil
	})
}

// saveSpace makes the nodes' space part of a result that is about nodes, and returns it, or nil if there is none.
func (j *job) saveSpace(saved *result.Saved) (*space.Space, error) {
	if saved.Has(space.ImageName) {
		return saved.Space(), saved.Err()
	}
	if j.inputs == nil || j.inputs.Space() == nil || saved.Command == "convert" || saved.Command == "distance" {
		return nil, nil
	}
	s := j.inputs.Space()
	if err := j.folder.Write(space.ImageName, s.WriteImage); err != nil {
		return nil, err
	}
	return s, j.write(result.Table{Name: space.TableName, Columns: []string{"number", "node"}, Count: len(s.Names), Rows: func(v int, w *result.Row) {
		w.Int(v + 1).Text(s.Names[v]).End()
	}})
}

// byNumber returns the value of each node that has a number.
func (l layer) byNumber(numbers map[string]int, missing float64) []float64 {
	values := slices.Repeat([]float64{missing}, len(numbers))
	for row, node := range l.nodes {
		if number, known := numbers[node]; known && !math.IsNaN(l.values[row]) {
			values[number] = l.values[row]
		}
	}
	return values
}

func layerOf(f *result.Frame, column string) layer {
	if f == nil {
		return layer{}
	}
	return layer{f.Texts("node"), f.Numbers(column)}
}

// mapsOf returns the maps that a result's tables give.
func mapsOf(saved *result.Saved) (maps []nodeMap) {
	switch {
	case saved.Has("nodes.csv"):
		maps = nodeMaps(saved, saved.Frame("nodes.csv"))
	case saved.Has("partitions.csv"):
		partitions, m := saved.Wide("partitions.csv", nil), nodeMap{name: "communities", kind: labelMap}
		for _, communities := range partitions.Values {
			m.layers = append(m.layers, layer{partitions.Nodes, communities})
		}
		maps = append(maps, m)
	}
	if saved.Has("signed.csv") {
		maps = append(maps, nodeMap{"signed", scoreMap, []layer{layerOf(saved.Frame("signed.csv"), "signed")}})
	}
	if saved.Has("template_nodes.csv") {
		scores := saved.Wide("template_nodes.csv", nil)
		maps = append(maps, nodeMap{"template", scoreMap, []layer{{scores.Nodes, scores.RowMeans()}}})
	}
	return maps
}

// nodeMaps returns those of nodes.csv, which has a row a node, or a row a node and test, or a node and network.
func nodeMaps(saved *result.Saved, nodes *result.Frame) (maps []nodeMap) {
	kinds := map[string]mapKind{"consensus": labelMap, "community": labelMap, "p_fwer": pMap, "p_fdr": pMap}
	add := func(prefix string, volumes []*result.Frame, columns ...string) {
		for _, column := range slices.DeleteFunc(columns, func(column string) bool { return !nodes.Has(column) }) {
			m := nodeMap{name: prefix + column, kind: scoreMap}
			if kind, known := kinds[column]; known {
				m.kind = kind
			}
			for _, f := range volumes {
				m.layers = append(m.layers, layerOf(f, column))
			}
			if slices.ContainsFunc(m.layers, layer.hasValue) {
				maps = append(maps, m)
			}
		}
	}
	switch {
	case nodes.Has("test"):
		tests, rows := nodes.By("test")
		for _, test := range tests {
			add(test+"_", []*result.Frame{rows[test]}, "statistic", "p_fwer", "p_fdr")
		}
	case nodes.Has("network"):
		var volumes []*result.Frame
		_, rows := nodes.By("network")
		for _, network := range saved.Frame("networks.csv").Texts("network") {
			volumes = append(volumes, rows[network])
		}
		add("", volumes, "stability", "community")
	default:
		add("", []*result.Frame{nodes}, "consistency", "adjusted", "chance", "repeatability", "consensus")
	}
	return maps
}

func (l layer) hasValue() bool {
	return slices.ContainsFunc(l.values, func(x float64) bool { return !math.IsNaN(x) })
}

// keepPlaces copies what says where the nodes lie from the result that this one is made from.
func (j *job) keepPlaces(from *result.Saved) error {
	names := []string{result.PositionsName, space.ImageName, space.TableName}
	if j.outline == nil {
		names = append(names, report.OutlineName)
	}
	return j.folder.Copy(from, names...)
}
