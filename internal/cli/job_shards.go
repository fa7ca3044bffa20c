package cli

import (
	"encoding/csv"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"example.org/holdfast/internal/input"
	"example.org/holdfast/internal/report"
	"example.org/holdfast/internal/result"
	"example.org/holdfast/internal/words"
)

// joins says whose records each command can take in place of networks.
var joins = map[string]string{"detect": "detect", "consistency": "detect", "robustness": "robustness"}

type shardFlag struct{ shard **result.Shard }

func (f shardFlag) Type() string { return "I/N" }

func (f shardFlag) String() string { return (*f.shard).String() }

func (f shardFlag) Set(text string) error {
	i, n, _ := strings.Cut(text, "/")
	number, errNumber := strconv.Atoi(i)
	of, errOf := strconv.Atoi(n)
	if errNumber != nil || errOf != nil {
		return errors.New("give I/N, such as 3/10 for the third of ten shards")
	}
	*f.shard = &result.Shard{Number: number, Of: of}
	return (*f.shard).Check()
}

func (o *runOptions) withShard(g flagGroup) flagGroup {
	g.Var(shardFlag{&o.shard}, "shard", "do only part I of N of the networks, from 1; give all N results as inputs to join them")
	return g
}

func (j *job) describeShard(networks int) string {
	first, end := j.shard.Range(networks)
	joiner := "detect or consistency"
	if j.command == "robustness" {
		joiner = j.command
	}
	return fmt.Sprintf("Shard %s, with %s of the %s, is in %s.\nTo join the shards, give all their folders to %s.\n",
		j.shard, words.Number(end-first), words.Count(networks, "network"), j.output, joiner)
}

// findJoin returns the records that a command's inputs stand for, or nil if they are to be read as files.
func (o *runOptions) findJoin(command *cobra.Command, paths []string) (*result.Join, error) {
	for _, path := range paths {
		if err := result.CheckFinished(path); err != nil {
			return nil, err
		}
	}
	wanted, canJoin := joins[command.Name()]
	if !canJoin {
		return nil, nil
	}
	join, err := result.FindJoin(command.Context(), paths)
	if join == nil || err != nil {
		return nil, err
	}
	switch err := o.checkJoin(command, join, wanted); {
	case err == nil:
		return join, nil
	case join.Sharded():
		return nil, err
	}
	return nil, nil // a whole result can still give its partitions
}

func (o *runOptions) checkJoin(command *cobra.Command, join *result.Join, wanted string) error {
	first := join.Parts[0].Path
	switch {
	case join.Command != wanted:
		return fmt.Errorf("%s is a shard of %s, and %s joins only those of %s; give the shards to %[2]s", first, join.Command, command.Name(), wanted)
	case o.shard != nil:
		return fmt.Errorf("%s is a shard already; leave out --shard to join the shards", first)
	case command.Name() == "consistency" && len(join.Networks) < 2:
		return fmt.Errorf("%s: the shards hold only one network, and consistency needs two; run them again with more inputs", first)
	}
	output, _ := os.Stat(o.output)
	for _, part := range join.Parts {
		if info, err := os.Stat(part.Path); err == nil && os.SameFile(info, output) {
			return inputIsOutput(part.Path)
		}
	}
	var err error
	command.Flags().Visit(func(flag *pflag.Flag) {
		if err == nil {
			err = checkAgrees(command, flag, join)
		}
	})
	return err
}

func inputIsOutput(path string) error {
	return fmt.Errorf("the input %s is the folder to write to, and a new result there would replace it; choose another folder with -o", path)
}

// checkAgrees refuses a flag that asks for other than what the shards did.
func checkAgrees(command *cobra.Command, flag *pflag.Flag, join *result.Join) error {
	given := flag.Value.String()
	if theirs, has := join.Settings[flag.Name]; has && theirs != given && !readsTemplate(command, flag.Name) {
		return fmt.Errorf("--%s is %s here, but the shards, such as %s, were run with %s; leave it out, since a join takes their settings",
			flag.Name, words.Quote(given), join.Parts[0].Path, words.Quote(theirs))
	}
	if !slices.Contains(readingFileFlags, flag.Name) || given == "" {
		return nil
	}
	file, err := input.Digest(command.Context(), given)
	isTheirs := func(f input.File) bool { return f.Digest == file.Digest }
	named := join.Inputs[max(len(join.Inputs)-len(join.FileFlags), 0):] // they follow the networks' files
	if err == nil && (!slices.Contains(join.FileFlags, flag.Name) || !slices.ContainsFunc(named, isTheirs)) {
		return fmt.Errorf("the shards, such as %s, were not run with this --%s, and it acts as networks are read; leave it out, or give it to every shard", join.Parts[0].Path, flag.Name)
	}
	return err
}

// readsTemplate reports whether a reading flag still has a file to act on in a join.
func readsTemplate(command *cobra.Command, flag string) bool {
	return command.Flags().Changed("template") && slices.Contains([]string{"missing", "encoding"}, flag)
}

// restore sets a flag from the text that it gave. That of a list is a row of CSV in brackets.
func restore(value pflag.Value, text string) error {
	list, isList := value.(pflag.SliceValue)
	if !isList {
		return value.Set(text)
	}
	items, err := csv.NewReader(strings.NewReader(strings.TrimSuffix(strings.TrimPrefix(text, "["), "]"))).Read()
	if err != nil {
		return err
	}
	return list.Replace(items)
}

// joinTask is the work on networks that are finished already. The result is recorded as
// if one process had made it, from the shards' inputs and with their settings.
func joinTask(command *cobra.Command, join *result.Join, work func(*job, *input.Inputs) (string, error)) (task, error) {
	for name, value := range join.Settings {
		if flag := command.Flags().Lookup(name); flag != nil && !flag.Changed && flag.Value.String() != value {
			if err := restore(flag.Value, value); err != nil {
				return task{}, fmt.Errorf("%s: its --%s makes no sense here: %w; run it again with --force", join.Parts[0].Path, name, err)
			}
		}
	}
	identity, err := identify(command, join.Inputs, join.Networks, join.FileFlags)
	return task{identity, func(j *job) (string, error) {
		first := join.PartWith(0)
		j.join, j.inputs = join, join.Naming.Inputs(first.Space())
		if err := first.Err(); err != nil {
			return "", err
		}
		j.inputs.Names, j.inputs.Notices = join.Networks, join.Notices
		if first.Version != version() {
			j.notify([]input.Notice{{Text: "each network's communities were found by another version of holdfast, " + first.Version}})
		}
		return work(j, j.inputs)
	}}, err
}

// keepJoinedPlaces keeps what says where the nodes lie, but for their positions, which are joined.
func (j *job) keepJoinedPlaces() error {
	from := *j.join.PartWith(0)
	from.Files = maps.Clone(from.Files)
	delete(from.Files, result.PositionsName)
	if j.flags.Changed("outline") {
		delete(from.Files, report.OutlineName)
	}
	return j.keepPlaces(&from)
}
