package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"example.org/holdfast/detect"
	"example.org/holdfast/internal/input"
)

// A flagGroup is the flags on one topic. Each flag is defined in one place, so it
// means the same in every command.
type flagGroup struct {
	title string
	*pflag.FlagSet
	with []flagGroup // those that every command with this one has too
}

func newGroup(title string) flagGroup {
	flags := pflag.NewFlagSet(title, pflag.ContinueOnError)
	flags.SortFlags = false
	return flagGroup{title: title, FlagSet: flags}
}

const helpWidth = 100

func addGroups(command *cobra.Command, given []flagGroup) {
	var groups []flagGroup
	for _, group := range given {
		groups = append(append(groups, group), group.with...)
	}
	for _, group := range groups {
		command.Flags().AddFlagSet(group.FlagSet)
		group.VisitAll(func(flag *pflag.Flag) {
			if c, ok := flag.Value.(interface{ choices() []string }); ok {
				// This fails only for a flag that is not there, or has been registered.
				_ = command.RegisterFlagCompletionFunc(flag.Name, cobra.FixedCompletions(c.choices(), cobra.ShellCompDirectiveNoFileComp))
			}
		})
	}
	command.SetUsageFunc(func(command *cobra.Command) error {
		out := command.OutOrStderr()
		fmt.Fprintf(out, "Usage:\n  %s\n\nExamples:\n%s\n", command.UseLine(), command.Example)
		for _, group := range groups {
			fmt.Fprintf(out, "\n%s:\n%s", group.title, group.FlagUsagesWrapped(helpWidth))
		}
		return nil
	})
}

// A choice is a flag that takes one of a few words.
type choice[T ~string] struct {
	value *T
	among []T
}

func (c choice[T]) choices() (words []string) {
	for _, word := range c.among {
		words = append(words, string(word))
	}
	return words
}

func (c choice[T]) String() string { return string(*c.value) }

func (c choice[T]) Type() string { return "WORD" }

func (c choice[T]) Set(word string) error {
	if !slices.Contains(c.among, T(word)) {
		return fmt.Errorf("choose %s", strings.Join(c.choices(), ", "))
	}
	*c.value = T(word)
	return nil
}

// joined is a flag whose repeats add to a list with commas.
type joined struct{ list *string }

func (j joined) String() string { return *j.list }

func (j joined) Type() string { return "string" }

func (j joined) Set(text string) error {
	if *j.list != "" && *j.list != text {
		text = *j.list + "," + text
	}
	*j.list = text
	return nil
}

func readingFlags(o *input.Options) flagGroup {
	g := newGroup("Reading")
	g.Var(choice[input.Kind]{&o.As, input.Kinds()}, "as", "what the files hold: edges, matrix, series or partitions (the last two need this in tables and arrays)")
	g.StringVar(&o.Split, "split", "", "the `COLUMN` that tells one table's networks apart, by name or position")
	g.StringVar(&o.Window, "window", "", "cut the times in the --split column into spans of this `WIDTH`, such as 3600, 1h, 7d, 3mo or 1y")
	g.StringSliceVar(&o.Columns, "columns", nil, "the columns `A,B[,C]` of source, target and weight, or of node and communities; by name, or by position as in 1,4-9")
	g.StringVar(&o.Nodes, "nodes", "", "a `FILE` that lists the nodes; unnamed rows take their names from it, in order")
	g.Var(joined{&o.Variable}, "variable", "the `NAME` of the array to read from a MATLAB or NumPy file, or several with commas between")
	g.StringVar(&o.Sheet, "sheet", "", "the `NAME` or position of the sheet to read from a workbook")
	g.BoolVar(&o.Transpose, "transpose", false, "series have a row a node, partitions a column a node, or an array of links a column a link")
	g.Var(choice[input.Axis]{&o.Stack, input.Axes()}, "stack", "the axis, first or last, along which a 3-D array of series holds its networks")
	g.StringVar(&o.Encoding, "encoding", "", "the `NAME` of the text's encoding, if it is not UTF-8, such as windows-1252")
	g.StringArrayVar(&o.Alone, "alone", nil, "a `LABEL` whose nodes are each a community of their own; can be repeated")
	g.StringArrayVar(&o.Missing, "missing", nil, "a `LABEL` that means no value, as empty, NA and NaN do for a community; links to it are left out; can be repeated")
	g.BoolVar(&o.Rules.CountRepeats, "count-repeats", false, "make the number of times an unweighted link is listed its weight")
	g.BoolVar(&o.Rules.KeepLoops, "keep-loops", false, "keep self-loops; each counts twice in its node's degree")
	g.with = []flagGroup{buildingFlags(o)}
	return g
}

func detectingFlags(o *detect.Options) flagGroup {
	g := newGroup("Detecting")
	*o = detect.Defaults()
	g.Var(choice[detect.Method]{&o.Method, detect.Methods()}, "method", "how to find communities: leiden, louvain or qcut")
	g.IntVar(&o.Runs, "runs", o.Runs, "search each network `G` times, and keep the best")
	g.Float64Var(&o.Resolution, "resolution", o.Resolution, "a higher `X` gives more and smaller communities")
	g.Var(choice[detect.Pick]{&o.Pick, detect.Picks()}, "pick", "keep the run of highest modularity, or by jaccard the one most like the others")
	return g
}

func (g flagGroup) withSeed(seed *uint64) flagGroup {
	g.Uint64Var(seed, "seed", 1, "the same `N` gives the same result")
	return g
}

// asFlagError is for libraries' errors that start with an option's name.
func asFlagError(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("--%w", err)
}
