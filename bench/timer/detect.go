package main

import (
	"context"
	"runtime"

	"example.org/holdfast/detect"
)

func init() {
	tasks["detect"] = timeDetect
}

// timeDetect times single runs, each with its modularity.
func timeDetect(ctx context.Context, args []string) any {
	runtime.GOMAXPROCS(1)
	var path string
	var runs, turn int
	o := detect.Defaults()
	scan(args, &path, &o.Method, &runs, &turn)
	g := readGraph(ctx, path)
	o.Runs = 1
	answers := make([]map[string]float64, runs)
	for i := range answers {
		var found detect.Result
		o.Seed = uint64(turn*runs + i)
		taken := seconds(func() { found = must(detect.Best(ctx, g, o)) })
		answers[i] = map[string]float64{"seconds": taken, "modularity": found.Modularity}
	}
	return answers
}
