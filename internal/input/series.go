package input

import (
	"context"
	"errors"
	"fmt"
	"math"

	"example.org/holdfast/connect"
	"example.org/holdfast/graph"
	"example.org/holdfast/internal/format"
	"example.org/holdfast/internal/memory"
	"example.org/holdfast/internal/parallel"
	"example.org/holdfast/internal/words"
)

const (
	// maxComplete is the most series whose correlations are all kept, unless that is asked for.
	maxComplete = 5000
	keepFlags   = "--density, --mean-degree, --size-exponent or --threshold"
)

func errTooManyPairs(nodes int, what string) error {
	return fmt.Errorf("a link for every pair of %s would be %s links; say which to keep with %s, as in --size-exponent 2.5",
		words.Count(nodes, what), words.Number(nodes*(nodes-1)/2), keepFlags)
}

// samplesOf returns the number of time points in some series.
func samplesOf(c *format.Content) int {
	if c.ByNode && len(c.Series) > 0 {
		return len(c.Series[0])
	}
	return len(c.Series)
}

// correlate builds the network of some series, whose nodes go to the places given.
func (in *Inputs) correlate(ctx context.Context, n *Network, c *format.Content, names []string, places []int32) error {
	rule := in.options.rule()
	switch samples := samplesOf(c); {
	case samples < connect.MinSamples || c.Nodes < 2:
		return fmt.Errorf("it has %s of %s, and correlations need at least 2 series of %d; a row is a time point, unless --transpose is given",
			words.Count(c.Nodes, "series", "series"), words.Count(samples, "time point"), connect.MinSamples)
	case samples == c.Nodes && isSymmetric(c.Series):
		return errors.New("this is a symmetric matrix, and not series; leave out --as series")
	case !rule.Selects() && in.options.Mask != "":
		return errTooManyPairs(c.Nodes, "voxel")
	case !rule.Selects() && c.Nodes > maxComplete:
		return fmt.Errorf("%w; or add --transpose, if a column is a time point", errTooManyPairs(c.Nodes, "node"))
	}
	series := byNode(c, places)
	c.Series = nil
	threads := max(parallel.NewPool(in.options.Threads).Threads()/int(in.reading.Load()), 1)
	g, outcome, err := connect.Correlate(ctx, series, rule, threads)
	if bad, ok := errors.AsType[*connect.ValueError](err); ok {
		return fmt.Errorf("node %s is %v or empty at time point %d; remove that time point or fill it in, or make the node NaN throughout if it is absent",
			words.Quote(names[bad.Node]), bad.Value, bad.Sample+1)
	} else if err != nil {
		return err
	}
	if len(outcome.Absent) > 0 {
		absent := make([]string, len(outcome.Absent))
		for i, v := range outcome.Absent {
			absent[i] = names[v]
		}
		c.Notef("%s absent, since the series is constant or NaN throughout: %s", words.Count(len(absent), "node is", "nodes are"), words.Quotes(absent, 8))
	}
	n.Null = linkedOnly(connect.SeriesNull(series, rule))
	n.keep(c, g, names, outcome)
	return nil
}

func isSymmetric(rows [][]float64) bool {
	for v, row := range rows {
		for u, x := range row[:v] {
			if x != rows[u][v] && !(math.Abs(x-rows[u][v]) <= 1e-6*math.Abs(x)) && (!math.IsNaN(x) || !math.IsNaN(rows[u][v])) {
				return false
			}
		}
	}
	return true
}

// byNode lays series out node by node, each at its place.
func byNode(c *format.Content, places []int32) connect.Series {
	samples := samplesOf(c)
	values := memory.Make[float64](c.Nodes*samples, c.Nodes*samples)
	if c.ByNode {
		for v, row := range c.Series {
			copy(values[int(places[v])*samples:], row)
		}
		return connect.Series{Nodes: c.Nodes, Samples: samples, Values: values}
	}
	const tile = 16 // time points, so that whole cache lines are written at once
	for first := 0; first < samples; first += tile {
		rows := c.Series[first:min(first+tile, samples)]
		for v, place := range places {
			run := values[int(place)*samples+first:][:len(rows)]
			for t, row := range rows {
				run[t] = row[v]
			}
		}
	}
	return connect.Series{Nodes: c.Nodes, Samples: samples, Values: values}
}

// noteIfTurned gives a notice of series that look as if their nodes were time points: there are
// more of them, and no smoothness in time says otherwise, or each is most like the very next.
func noteIfTurned(c *format.Content, transposed bool) {
	samples := samplesOf(c)
	if min(c.Nodes, samples) < 4 {
		return
	}
	roughness := func(laterNodes, laterSamples int) float64 {
		down, right := laterSamples, laterNodes
		if c.ByNode {
			down, right = right, down
		}
		const most = 200 // rows and columns
		var sum, count float64
		for i, row := range c.Series[:min(len(c.Series)-down, most)] {
			for j, x := range row[:min(len(row)-right, most)] {
				if step := math.Abs(x - c.Series[i+down][j+right]); !math.IsNaN(step) {
					sum, count = sum+step, count+1
				}
			}
		}
		return sum / count
	}
	inTime, nextNode := roughness(0, 1), roughness(1, 0)
	size, remedy := words.Count(c.Nodes, "node")+" and "+words.Count(samples, "time point"), "add --transpose"
	if transposed {
		remedy = "leave out --transpose"
	}
	if nextNode < 0.75*inTime && nextNode < 0.8*roughness(3, 0) {
		c.Notef("read as %s, but it looks the other way round; if it is, %s", size, remedy)
	} else if c.Nodes > samples && inTime > 0.8*nextNode {
		c.Notef("read as %s; if it is the other way round, %s", size, remedy)
	}
}

// turnedHint is for an error about the number of nodes, where the other axis has the number wanted.
func turnedHint(c *format.Content, wanted int) string {
	if c.Kind == Series && samplesOf(c) == wanted {
		return "\n  it has that many time points, so it may lie the other way round: see --transpose"
	}
	return ""
}

// diagonalOf returns what a weighted matrix lists on its diagonal.
func diagonalOf(c *format.Content) (diagonal []float64) {
	if weights := c.Links.Weights; c.Kind == Matrix {
		rows, columns := c.Links.From[:len(weights)], c.Links.To[:len(weights)]
		for i, row := range rows {
			if row == columns[i] {
				diagonal = append(diagonal, weights[i])
			}
		}
	}
	return diagonal
}

// matrixNull returns the null of a graph that was read from a matrix of correlations or of
// their Fisher transforms, and nil for any other.
func matrixNull(c *format.Content, diagonal []float64, g *graph.Graph, changes graph.Changes, rule connect.Rule) connect.Null {
	if c.Kind != Matrix || c.Links.Weights == nil || changes.TwoWay > 0 && !changes.Averaged {
		return nil
	}
	// The transform of 1 is infinite, and so dropped, or after rounding or clipping merely large.
	const leastFisherDiagonal = 3.5
	isUnit, isFisher := true, true
	for _, w := range diagonal {
		isOne := math.Abs(w-1) <= 1e-4
		isUnit, isFisher = isUnit && isOne, isFisher && (isOne || w >= leastFisherDiagonal)
	}
	switch {
	case isUnit && connect.IsCorrelation(g):
		return linkedOnly(connect.MatrixNull(g, rule))
	case isFisher && connect.IsFisherZ(g):
		return linkedOnly(connect.FisherNull(g, rule))
	}
	return nil
}
