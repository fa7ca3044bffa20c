package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"strconv"

	"github.com/spf13/cobra"

	"example.org/holdfast/internal/input"
	"example.org/holdfast/internal/parallel"
	"example.org/holdfast/internal/result"
)

type inspectOptions struct {
	reading input.Options
	json    bool
}

func inspectCommand() *cobra.Command {
	var o inspectOptions
	running := newGroup("Running")
	running.BoolVar(&o.json, "json", false, "print JSON, for programs")
	threadsFlag(running, &o.reading.Threads)
	return bind(&cobra.Command{
		Use:   "inspect INPUT...",
		Short: "Say how each input is read, and what is dropped or merged",
		Long:  "Read the inputs as the other commands would, and say what was found. Nothing is written.",
		Example: `  holdfast inspect games.csv --split season
  holdfast inspect subjects/ --json`,
		Args: needsInput,
	}, &o, readingFlags(&o.reading), running)
}

func (o *inspectOptions) validate() error {
	return cmp.Or(validateThreads(o.reading.Threads), o.reading.Validate())
}

type inspection struct {
	Networks []inspected    `json:"networks"`
	Notices  []input.Notice `json:"notices"` // about files, and about the networks together
}

type inspected struct {
	Name        string      `json:"name"`
	Value       json.Number `json:"value,omitempty"` // of the flag that has a list
	Kind        input.Kind  `json:"kind"`
	Nodes       int         `json:"nodes"`
	Links       int         `json:"links"`
	TotalWeight float64     `json:"total_weight"`
	Communities int         `json:"communities,omitempty"`
	Notices     []string    `json:"notices"`
}

func (o *inspectOptions) run(command *cobra.Command, paths []string) error {
	defer limitThreads(o.reading.Threads)()
	if sweeps, err := result.FindSweeps(paths); err != nil {
		return err
	} else if sweeps != nil {
		return sweeps[0].NotOneResult()
	}
	in, err := input.Open(command.Context(), paths, o.reading)
	if err != nil {
		return err
	}
	defer in.Close()
	sweep := sweepOf(command.Flags())
	found, err := o.inspectEach(command, in, sweep)
	if err != nil {
		return err
	}
	c := newConsole(command, false)
	if o.json {
		c.notices(found.Notices)
		encoder := json.NewEncoder(c.out)
		encoder.SetIndent("", "  ")
		return encoder.Encode(found)
	}
	rows, notices := found.table()
	defer c.notices(notices)
	header := []string{"network", "value", "kind", "nodes", "links", "total weight", "communities"}
	if sweep != nil {
		header[1] = sweep.Flag
	}
	return c.print(columns(header, rows))
}

// inspectEach lists the networks once for each value of a sweep, which may be nil.
func (o *inspectOptions) inspectEach(command *cobra.Command, in *input.Inputs, sweep *result.Sweep) (*inspection, error) {
	if sweep == nil {
		return inspect(command.Context(), in, o.reading.Threads)
	}
	all := &inspection{Notices: []input.Notice{}}
	for i, value := range sweep.Values {
		if err := rebuild(command.Flags(), in, sweep, i); err != nil {
			return nil, err
		}
		found, err := inspect(command.Context(), in, o.reading.Threads)
		if err != nil {
			return nil, fmt.Errorf("with --%s %s: %w", sweep.Flag, value, err)
		}
		for _, n := range found.Networks {
			n.Value = json.Number(value)
			all.Networks = append(all.Networks, n)
		}
		all.Notices = appendNew(all.Notices, found.Notices...)
	}
	return all, nil
}

func inspect(ctx context.Context, in *input.Inputs, threads int) (*inspection, error) {
	found := &inspection{Networks: make([]inspected, len(in.Names)), Notices: append([]input.Notice{}, in.Notices...)}
	roster, mismatched := in.NewRoster(), false
	err := parallel.Ordered(ctx, parallel.NewPool(threads), len(in.Names), func(i int) (*input.Network, error) {
		n, err := in.Read(ctx, i)
		if err != nil {
			return nil, err
		}
		found.Networks[i] = describeNetwork(n)
		return n.Outline(), nil
	}, func(_ int, n *input.Network) error {
		if _, err := roster.Add(n); err != nil && !mismatched {
			found.Notices, mismatched = append(found.Notices, input.Notice{About: n.Name, Text: err.Error()}), true
		}
		return nil
	})
	found.Notices = append(found.Notices, roster.Lookalikes()...)
	return found, err
}

func describeNetwork(n *input.Network) inspected {
	one := inspected{Name: n.Name, Kind: n.Kind, Nodes: n.Declared, Communities: n.Partition.Count(), Notices: append([]string{}, n.Notices...)}
	if n.Graph != nil {
		positive, negative := n.Graph.TotalWeight()
		one.Links, one.TotalWeight = n.Graph.LinkCount(), positive-negative
	}
	return one
}

func (found *inspection) table() (rows [][]any, notices []input.Notice) {
	notices = found.Notices
	for _, n := range found.Networks {
		row := []any{n.Name, numeral{string(n.Value)}, string(n.Kind), n.Nodes, n.Links, numeral{strconv.FormatFloat(n.TotalWeight, 'g', 10, 64)}, numeral{}}
		if n.Kind == input.Partitions {
			row[4], row[5], row[6] = numeral{}, numeral{}, numeral{fmt.Sprint(n.Communities)}
		}
		rows = append(rows, row)
		for _, text := range n.Notices {
			if n.Value != "" {
				text = fmt.Sprintf("at %s, %s", n.Value, text)
			}
			notices = append(notices, input.Notice{About: n.Name, Text: text})
		}
	}
	return rows, notices
}
