package cli

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"strconv"

	"github.com/spf13/cobra"

	"example.org/holdfast/generate"
	"example.org/holdfast/internal/natural"
	"example.org/holdfast/internal/parallel"
	"example.org/holdfast/internal/result"
	"example.org/holdfast/internal/words"
	"example.org/holdfast/partition"
)

func generateCommand() *cobra.Command {
	lfr, cities, gn, er, ba, ps := generate.DefaultLFR(), generate.DefaultCities(), generate.DefaultGN(), generate.DefaultER(), generate.DefaultBA(), generate.DefaultPS()
	gnFlags := sizeFlags(&gn.Size, &gn.MeanDegree)
	gnFlags.Float64Var(&gn.KOut, "k-out", gn.KOut, "a node's mean number `K` of links to other communities")
	psFlags := sizeFlags(&ps.Size, &ps.MeanDegree)
	degreeExponentFlag(psFlags, &ps.DegreeExponent)

	command := &cobra.Command{
		Use:   "generate MODEL",
		Short: "Draw benchmark networks from a random model",
		Long: `Draw benchmark networks, and write them to DIR/networks/NAME.csv, with any planted
communities in DIR/truth.csv. The folder can be given to the other commands.`,
		Example: `  holdfast generate lfr --size 10000 --mixing 0.4 --count 20 -o lfr
  holdfast generate cities -o cities`,
		Args:               cobra.ArbitraryArgs,
		FParseErrWhitelist: cobra.FParseErrWhitelist{UnknownFlags: true},
		RunE: func(*cobra.Command, []string) error {
			return errors.New("name a model: lfr, gn, er, ba, ps or cities")
		},
	}
	command.AddCommand(
		modelCommand("lfr", "Planted communities, with power laws of degree and size", "--size 10000 --mixing 0.4", &lfr, 1, lfrFlags(&lfr)),
		modelCommand("gn", "Girvan and Newman's four equal communities", "--k-out 6", &gn, 1, gnFlags),
		modelCommand("er", "Uniformly random links", "--size 10000 --mean-degree 3", &er, 1, sizeFlags(&er.Size, &er.MeanDegree)),
		modelCommand("ba", "Growth by preferential attachment", "--size 10000 --mean-degree 3", &ba, 1, sizeFlags(&ba.Size, &ba.MeanDegree)),
		modelCommand("ps", "Growth by popularity and similarity", "--size 10000 --mean-degree 3", &ps, 1, psFlags),
		modelCommand("cities", "Steen et al.'s LFR networks on the largest US cities", "--seed 2", &cities, generate.CitiesCount, lfrFlags(&cities.LFR)),
	)
	return command
}

func sizeFlags(size *int, meanDegree *float64) flagGroup {
	g := newGroup("Model")
	g.IntVar(size, "size", *size, "the number `N` of nodes")
	g.Float64Var(meanDegree, "mean-degree", *meanDegree, "a node's mean number `K` of links")
	return g
}

func degreeExponentFlag(g flagGroup, exponent *float64) {
	g.Float64Var(exponent, "degree-exponent", *exponent, "the exponent `X` of the degrees' power law")
}

func lfrFlags(m *generate.LFR) flagGroup {
	g := sizeFlags(&m.Size, &m.MeanDegree)
	g.IntVar(&m.MaxDegree, "max-degree", m.MaxDegree, "the most links `K` that a node may have")
	g.Float64Var(&m.Mixing, "mixing", m.Mixing, "the share `MU` of a node's links that leave its community")
	g.IntVar(&m.MinCommunity, "min-community", m.MinCommunity, "the least size `S` of a community")
	g.IntVar(&m.MaxCommunity, "max-community", m.MaxCommunity, "the greatest size `S` of a community")
	degreeExponentFlag(g, &m.DegreeExponent)
	g.Float64Var(&m.CommunityExponent, "community-exponent", m.CommunityExponent, "the exponent `X` of the community sizes' power law")
	return g
}

type generateOptions struct {
	runOptions
	model generate.Model
	batch generate.Batch
}

func modelCommand(name, short, example string, model generate.Model, count int, flags flagGroup) *cobra.Command {
	o := generateOptions{model: model}
	flags.IntVar(&o.batch.Count, "count", count, "the number `N` of networks")
	return bind(&cobra.Command{
		Use: name, Short: short, Args: cobra.NoArgs,
		Example: fmt.Sprintf("  holdfast generate %s %s -o %[1]s", name, example),
	}, &o, flags, o.flags(name).withSeed(&o.batch.Seed))
}

func (o *generateOptions) validate() error {
	return cmp.Or(o.runOptions.validate(), asFlagError(cmp.Or(o.batch.Validate(), o.model.Validate())))
}

func (o *generateOptions) run(command *cobra.Command, _ []string) error {
	defer limitThreads(o.threads)()
	return o.do(command, nil, func(j *job) (string, error) { return j.generate(o.model, o.batch, "") })
}

// generate writes a batch of networks to a folder within the result.
func (j *job) generate(model generate.Model, batch generate.Batch, folder string) (string, error) {
	var networks []string
	var planted []partition.Partition
	var links int
	nodes, tables, err := placesOf(model)
	if err != nil {
		return "", err
	}
	batch.Threads = j.threads
	err = j.step("generating", batch.Count, func(advance func(int)) error {
		return batch.Each(j.ctx, model, func(i int, n generate.Network) error {
			defer advance(1)
			for v := len(nodes); v < n.Graph.NodeCount(); v++ {
				nodes = append(nodes, strconv.Itoa(v+1))
			}
			networks, planted, links = append(networks, strconv.Itoa(i+1)), append(planted, n.Planted), n.Graph.LinkCount()
			return j.folder.WriteTable(j.ctx, parallel.NewPool(j.threads), result.LinksTable(path.Join(folder, "networks", networks[i]+".csv"), nodes, n.Graph))
		})
	})
	if _, isParameter := errors.AsType[*generate.ParameterError](err); isParameter {
		err = asFlagError(err)
	}
	if err != nil {
		return "", err
	}
	text := fmt.Sprintf("Wrote %s of %s and %s to %s.\n", words.Count(batch.Count, "network"),
		words.Count(len(nodes), "node"), words.Count(links, "link"), j.path(path.Join(folder, "networks")))
	if planted[0].Len() > 0 {
		sorted, places := natural.Sort(nodes)
		for i, p := range planted {
			planted[i] = p.Embed(len(nodes), places)
		}
		tables = append(tables, result.PartitionsTable("truth.csv", sorted, networks, planted...))
		text += fmt.Sprintf("The planted communities are in %s.\n", j.path(path.Join(folder, "truth.csv")))
	}
	for i := range tables {
		tables[i].Name = path.Join(folder, tables[i].Name)
	}
	return text, j.write(tables...)
}

// placesOf returns the names and the node table of a model whose nodes are places, and nothing for any other.
func placesOf(model generate.Model) (names []string, tables []result.Table, err error) {
	m, ok := model.(*generate.Cities)
	if !ok {
		return nil, nil, nil
	}
	cities, err := m.Nodes()
	for _, city := range cities {
		names = append(names, city.Name)
	}
	order := natural.Order(names)
	return names, []result.Table{{Name: "nodes.csv", Columns: []string{"node", "lon", "lat"}, Count: len(cities), Rows: func(i int, w *result.Row) {
		city := cities[order[i]]
		w.Text(city.Name).Exact(city.Longitude).Exact(city.Latitude).End()
	}}}, err
}
