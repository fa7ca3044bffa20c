package cli

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"example.org/holdfast/inclusivity"
	"example.org/holdfast/internal/input"
	"example.org/holdfast/internal/piecewise"
	"example.org/holdfast/internal/result"
	"example.org/holdfast/internal/words"
)

type consistencyOptions struct {
	detectOptions
	scoring     inclusivity.Options
	reference   string
	communityOf string
	template    string
	ordered     orderedOptions
}

func consistencyCommand() *cobra.Command {
	var o consistencyOptions
	return bind(&cobra.Command{
		Use:   "consistency INPUT...",
		Short: "Score how consistently each node stays in the same community",
		Long: `Find the communities of each network, or take the partitions given, and score how
consistently each node stays with the same others, from 0 to 1 (scaled inclusivity,
Steen et al. 2011). An INPUT is a file, a folder of files, or an earlier result.`,
		Example: `  holdfast consistency games.csv --split season --reference 2009 -o out
  holdfast consistency subjects/ --nodes regions.csv --template systems.csv -o out
  holdfast consistency clusterings.csv --as partitions --missing -1 -o out`,
		Args: needsInput,
	}, &o, readingFlags(&o.reading), detectingFlags(&o.detecting), o.scoringFlags(), o.flags("consistency").withSeed(&o.detecting.Seed), o.reportFlags())
}

func (o *consistencyOptions) scoringFlags() flagGroup {
	g, s := newGroup("Scoring"), &o.scoring
	s.Absent, s.Measure = inclusivity.Shared, inclusivity.Scaled
	g.Var(choice[inclusivity.Policy]{&s.Absent, inclusivity.Policies()}, "absent",
		"nodes that come and go: shared compares only common nodes, skip counts turnover as change, singleton is the paper's rule")
	g.Var(choice[inclusivity.Measure]{&s.Measure, inclusivity.Measures()}, "measure", "scaled, binary-exclusive or binary-inclusive")
	g.Float64Var(&s.Overlap, "overlap", 0, "for binary-inclusive, the scaled inclusivity `T` that counts as a match")
	g.StringVar(&o.reference, "reference", "", "the `NETWORK` whose communities the summary describes, or consensus (default the most typical)")
	g.StringVar(&o.communityOf, "community-of", "", "write the signed map of this `NODE`'s community in the reference, or else in the template")
	g.StringVar(&o.template, "template", "", "score each network against known systems: a `FILE` headed node,system, a list or vector in the nodes' order, or a NIfTI image")
	o.ordered.addFlags(g)
	return g
}

func (o *consistencyOptions) validate() error {
	if o.communityOf != "" && o.reference == "" && o.template == "" {
		return errors.New("--community-of needs --reference or --template, to say where to take the community")
	}
	return cmp.Or(o.detectOptions.validate(), asFlagError(o.scoring.Validate()))
}

func (o *consistencyOptions) run(command *cobra.Command, paths []string) error {
	return o.doWithInputs(command, paths, o.reading, o.score)
}

func (o *consistencyOptions) score(j *job, in *input.Inputs) (string, error) {
	if len(in.Names) < 2 {
		if _, err := in.Read(j.ctx, 0); err != nil {
			return "", err
		}
		return "", fmt.Errorf("%s: there is only one network, and %w; add more inputs, or use --split if a column tells networks apart", in.Origin(0), inclusivity.ErrTooFew)
	}
	reference, err := o.findReference(j, in.Names)
	if err != nil {
		return "", err
	}
	order, err := o.ordered.arrange(j, in.Names)
	if err != nil {
		return "", err
	}
	var template *input.Template
	if o.template != "" {
		if template, err = in.ReadTemplate(j.ctx, o.template, o.reading); err != nil {
			return "", err
		}
	}
	s, err := o.partition(j, in)
	if err != nil {
		return "", err
	}
	f := &findings{Study: s, measure: o.scoring.Measure, reference: reference}
	var tables []result.Table
	if template != nil {
		if f.template, err = o.scoreTemplate(j, s, template); err != nil {
			return "", err
		}
		tables = f.template.Tables(s)
	}
	if f.consensus, err = j.findConsensus(s, o.scoring); err != nil {
		return "", err
	}
	if o.communityOf != "" {
		if f.signed, err = o.signedMap(j, f); err != nil {
			return "", err
		}
		tables = append(tables, result.SignedTable(s.Nodes, f.signed.values))
	}
	if f.scores, err = j.score(s, o.scoring); err != nil {
		return "", explainScoring(err, s)
	}
	tables = append(tables, result.StudyTables(s, &result.Scores{Result: f.scores, Consensus: f.consensus})...)
	if f.history, err = j.follow(s, order, o.scoring.Absent); err != nil {
		return "", err
	}
	return f.describe(j), j.write(tables...)
}

func (j *job) score(s *piecewise.Study, o inclusivity.Options) (scores *inclusivity.Result, err error) {
	n := len(s.Partitions)
	err = j.step("scoring", n*(n-1)/2, func(advance func(int)) error {
		o.Threads, o.OnPairs = j.threads, advance
		scores, err = inclusivity.Score(j.ctx, s.Partitions, o)
		return err
	})
	return scores, err
}

func explainScoring(err error, s *piecewise.Study) error {
	if !errors.Is(err, inclusivity.ErrNoCommonNode) {
		return err
	}
	example := func(i int) string {
		return fmt.Sprintf("%s has %s", words.Quote(s.Networks[i].Name), words.Quote(s.Nodes[s.Partitions[i].Members()[0][0]]))
	}
	return fmt.Errorf("%w, so there is nothing to compare (%s, and %s); networks are joined by their nodes' names, so name them alike", err, example(0), example(1))
}
