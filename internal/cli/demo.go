package cli

import (
	"cmp"
	"path/filepath"

	"github.com/spf13/cobra"

	"example.org/holdfast/detect"
	"example.org/holdfast/generate"
	"example.org/holdfast/internal/input"
)

// demoNetworks is the folder, within the demo's result, of what generate cities would write.
const demoNetworks = "cities"

type demoOptions struct {
	runOptions
	detecting detect.Options
}

func demoCommand() *cobra.Command {
	var o demoOptions
	return bind(&cobra.Command{
		Use:   "demo",
		Short: "Try holdfast on simulated networks of US cities",
		Long: `Repeat the simulation of Steen et al. 2011: draw 30 networks of the 256 largest US
cities, as generate cities does, and score them, as consistency does. The networks
are in the result's folder "cities".`,
		Example: `  holdfast demo
  holdfast demo --method qcut -o out`,
		Args: cobra.NoArgs,
	}, &o, detectingFlags(&o.detecting), o.flags("demo").withSeed(&o.detecting.Seed), o.reportFlags())
}

func (o *demoOptions) validate() error {
	return cmp.Or(o.runOptions.validate(), asFlagError(o.detecting.Validate()))
}

func (o *demoOptions) run(command *cobra.Command, _ []string) error {
	defer limitThreads(o.threads)()
	return o.do(command, nil, func(j *job) (string, error) {
		generated, err := j.generate(new(generate.DefaultCities()), generate.Batch{Count: generate.CitiesCount, Seed: o.detecting.Seed}, demoNetworks)
		if err != nil {
			return "", err
		}
		draft := j.folder.Draft(demoNetworks)
		in, err := input.Open(j.ctx, []string{filepath.Join(draft, "networks")}, input.Options{Nodes: filepath.Join(draft, "nodes.csv"), Threads: j.threads})
		if err != nil {
			return "", err
		}
		defer in.Close()
		scoring := consistencyOptions{detecting: o.detecting}
		scored, err := scoring.score(j, in)
		return generated + "\n" + scored, err
	})
}
