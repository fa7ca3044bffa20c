package cli

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"example.org/holdfast/grouptest"
	"example.org/holdfast/inclusivity"
	"example.org/holdfast/internal/input"
	"example.org/holdfast/internal/natural"
	"example.org/holdfast/internal/result"
	"example.org/holdfast/internal/subjects"
	"example.org/holdfast/internal/words"
	"example.org/holdfast/partition"
)

type groupsOptions struct {
	runOptions
	table   string
	reading input.Options
	columns subjects.Columns
	testing grouptest.Options
}

func groupsCommand() *cobra.Command {
	var o groupsOptions
	return bind(&cobra.Command{
		Use:   "groups RESULT --table FILE --by COLUMN",
		Short: "Test whether groups of networks differ",
		Long: `Test whether groups of networks differ in their communities, or whether communities
go with a measurement: overall, in each system of a template, and at each node. RESULT
is a result of consistency or detect. The tests permute whole networks.`,
		Example: `  holdfast groups out --table subjects.csv --by group -o out-groups
  holdfast groups out --table subjects.csv --by group --adjust mean_fd,sex --within site
  holdfast groups out --table scans.csv --by session --paired subject
  holdfast groups out --table subjects.xlsx --with age`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 1 {
				return errors.New("name one result folder, as written by holdfast consistency or holdfast detect")
			}
			return nil
		},
	}, &o, o.tableFlags(), o.testingFlags(), o.flags("groups").withSeed(&o.testing.Seed), o.reportFlags())
}

func (o *groupsOptions) tableFlags() flagGroup {
	g, reading := newGroup("Reading"), readingFlags(&o.reading)
	g.StringVar(&o.table, "table", "", "a `FILE` with a header and a row a network, as CSV or .xlsx")
	g.StringVar(&o.columns.ID, "id", "", "the `COLUMN` that names the networks (default the one that does)")
	for _, name := range []string{"missing", "sheet", "encoding"} {
		g.AddFlag(reading.Lookup(name))
	}
	return g
}

func (o *groupsOptions) testingFlags() flagGroup {
	g, c := newGroup("Testing"), &o.columns
	g.StringVar(&c.By, "by", "", "the `COLUMN` of groups to compare")
	g.StringVar(&c.With, "with", "", "a `COLUMN` of numbers, such as age, to relate the communities to")
	g.StringSliceVar(&c.Adjust, "adjust", nil, "nuisance `COLUMNS` to adjust for, such as head motion: numbers or categories")
	g.StringVar(&c.Within, "within", "", "permute only networks that agree in this `COLUMN`, such as site")
	g.StringVar(&c.Paired, "paired", "", "the `COLUMN` of subjects, where each has several networks; permute only within one")
	g.IntVar(&o.testing.Permutations, "permutations", grouptest.DefaultPermutations, "draw `P` permutations, or try them all if there are no more")
	o.testing.Score = grouptest.Adjusted
	g.Var(choice[grouptest.Score]{&o.testing.Score, grouptest.Scores()}, "score", "scaled inclusivity adjusted for chance, or raw")
	return g
}

func (o *groupsOptions) validate() error {
	switch {
	case o.table == "":
		return errors.New("name the table of subjects with --table FILE")
	case o.columns.By == "" && o.columns.With == "":
		return errors.New("say what to test: --by COLUMN for groups, --with COLUMN for a measurement, or both")
	case o.testing.Permutations < 1:
		return fmt.Errorf("--permutations must be at least 1, not %d", o.testing.Permutations)
	}
	return cmp.Or(o.runOptions.validate(), asFlagError(o.testing.Validate()))
}

func (o *groupsOptions) run(command *cobra.Command, args []string) error {
	defer limitThreads(o.threads)()
	saved, err := result.Read(args[0])
	if err != nil {
		return err
	}
	if saved.Shard != nil {
		return fmt.Errorf("%s is only shard %s of a study; join the shards with holdfast consistency, and test that result", saved.Path, saved.Shard)
	}
	if from, to := absolute(saved.Path), absolute(o.output); from == to {
		return fmt.Errorf("%s is the result to be tested; write the tests to another folder with -o", o.output)
	}
	o.testing.Absent = inclusivity.Policy(cmp.Or(saved.Settings["absent"], string(inclusivity.Shared)))
	command.Flags().String("absent", string(o.testing.Absent), "") // so that it is among the settings that decide this result
	return o.doOnResult(command, saved, func(saved *result.Saved) (task, error) { return o.task(command, saved) })
}

func (o *groupsOptions) task(command *cobra.Command, saved *result.Saved) (task, error) {
	if !saved.Has("partitions.csv") {
		return task{}, fmt.Errorf("%s is a result of %s, which has no partitions to compare; name one of consistency or detect", saved.Path, saved.Command)
	}
	// The summary holds the checksums of the tables, but also timings, which decide nothing.
	var paths []string
	for _, name := range slices.Sorted(maps.Keys(saved.Files)) {
		if name == "partitions.csv" || name == systemsName || name == result.PositionsName {
			paths = append(paths, filepath.Join(saved.Path, name))
		}
	}
	files, err := digests(command.Context(), paths...)
	if err != nil {
		return task{}, err
	}
	identity, err := identify(command, files, saved.Networks, nil)
	return task{identity, func(j *job) (string, error) { return o.test(j, saved) }}, err
}

const systemsName = "template_systems.csv"

// A comparison is a study's group tests.
type comparison struct {
	*subjects.Study
	*grouptest.Result
	options        *groupsOptions
	nodes, systems []string
	doubts         map[grouptest.Name]string // about the findings
}

func (o *groupsOptions) test(j *job, saved *result.Saved) (string, error) {
	nodes, networks, all := saved.Partitions("partitions.csv")
	c := &comparison{options: o, nodes: nodes}
	if saved.Has(systemsName) {
		c.systems, o.testing.Systems = numberSystems(saved.Frame(systemsName).Texts("system"))
	}
	if err := saved.Err(); err != nil {
		return "", err
	}
	o.columns.Missing = o.reading.Missing
	table, err := input.ReadTable(j.ctx, o.table, o.reading, o.columns.Used()...)
	if err != nil {
		return "", err
	}
	if c.Study, err = subjects.New(table, networks, o.columns); err != nil {
		return "", err
	}
	j.notify(c.Notices)
	if measure := saved.Settings["measure"]; measure != "" && measure != string(inclusivity.Scaled) {
		j.notify([]input.Notice{{About: saved.Path, Text: "the tests use scaled inclusivity, not the measure " + measure}})
	}
	if err := o.checkDesign(j, c.Design); err != nil {
		return "", err
	}
	partitions := make([]partition.Partition, len(c.Kept))
	for i, kept := range c.Kept {
		partitions[i] = all[kept]
	}
	if c.Result, err = runTests(j, "testing", partitions, c.Design, o.testing); err == nil {
		err = c.checkAbsences(j, partitions)
	}
	if err != nil {
		return "", fmt.Errorf("%s: %w", saved.Path, err)
	}
	return c.describe(j), cmp.Or(j.write(c.tables()...), j.keepPlaces(saved))
}

func runTests(j *job, step string, partitions []partition.Partition, d grouptest.Design, o grouptest.Options) (r *grouptest.Result, err error) {
	err = j.step(step, partitions[0].Len(), func(advance func(int)) error {
		o.Threads, o.OnNodes = j.threads, advance
		r, err = grouptest.Run(j.ctx, partitions, d, o)
		return err
	})
	return r, err
}

// numberSystems returns the systems in natural order, and each node's number among them, or -1.
func numberSystems(ofNodes []string) (systems []string, numbers []int) {
	systems = words.NonEmpty(natural.Distinct(ofNodes)...)
	for _, name := range ofNodes {
		numbers = append(numbers, slices.Index(systems, name))
	}
	return systems, numbers
}

// checkDesign tells of the tests that are left out. It fails if they are all that --by or --with asks for.
func (o *groupsOptions) checkDesign(j *job, d grouptest.Design) error {
	for _, asked := range []struct {
		column        string
		first, second grouptest.Name
	}{{o.columns.By, grouptest.Structure, grouptest.Level}, {o.columns.With, grouptest.Association, grouptest.Trend}} {
		first, second := d.Allows(asked.first), d.Allows(asked.second)
		switch {
		case asked.column == "":
		case first != nil && second != nil:
			return fmt.Errorf("%s: column %q can't be tested, since %s", o.table, asked.column, o.explainDesign(second))
		case first != nil:
			j.notify([]input.Notice{{Text: fmt.Sprintf("the %s test is left out, since it can't be adjusted; run without --adjust to have it", asked.first)}})
		case second != nil:
			j.notify([]input.Notice{{Text: fmt.Sprintf("the %s test is left out, since %v", asked.second, second)}})
		}
	}
	return nil
}

func (o *groupsOptions) explainDesign(err error) string {
	switch {
	case errors.Is(err, grouptest.ErrFixed) && o.columns.Paired != "":
		return "it never differs within a subject, so --paired leaves nothing to permute; to compare subjects, keep one network of each"
	case errors.Is(err, grouptest.ErrFixed):
		return fmt.Sprintf("it never differs within one %q, so the two can't be told apart; leave out --within, and say so in your report", o.columns.Within)
	case errors.Is(err, grouptest.ErrNotTwoGroups):
		return "only the level test can be adjusted, and it compares two groups; leave the other groups out with --missing, or use --within for a category"
	case errors.Is(err, grouptest.ErrConfounded):
		return "the columns of --adjust determine it, so nothing is left to test; adjust for fewer"
	case errors.Is(err, grouptest.ErrSaturated):
		return "there are too few networks to adjust for so much; adjust for fewer columns or categories"
	}
	return err.Error()
}
