package cli

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"example.org/holdfast/internal/result"
	"example.org/holdfast/internal/words"
	"example.org/holdfast/robust"
)

// splits are the different partitions at a network's critical resolutions.
type splits []robust.Critical

func splitsOf(a result.Analysis) (found splits) {
	for i, c := range a.Critical {
		// Where numbers are skipped, several lead to one partition. The last is nearest its own.
		if c.Found > 0 && (i+1 == len(a.Critical) || a.Critical[i+1].Found != c.Found) {
			found = append(found, c)
		}
	}
	return found
}

func (s splits) with(verdict robust.Verdict) splits {
	return slices.DeleteFunc(slices.Clone(s), func(c robust.Critical) bool { return c.Verdict != verdict })
}

// distinct returns the distinct splits as their large communities see them: counted
// without small groups, and lasting while more of those detach.
func (s splits) distinct() (found splits) {
	for i, c := range s {
		if last := len(found) - 1; c.Verdict == robust.Distinct {
			c.Found = c.Bulk
			found = append(found, c)
		} else if last >= 0 && c.Bulk == found[last].Bulk && s[i-1].Until == c.Gamma && found[last].Until == c.Gamma {
			found[last].Until = c.Until
		}
	}
	return found
}

// counts lists the numbers of communities, as in "2 to 5 and 12".
func (s splits) counts() string {
	var items []string
	for first := 0; first < len(s); {
		last := first
		for last+1 < len(s) && s[last+1].Found == s[last].Found+1 {
			last++
		}
		if last == first+1 {
			last = first
		}
		items, first = append(items, words.Span(words.Number(s[first].Found), words.Number(s[last].Found))), last+1
	}
	return words.List(items, 8)
}

// steadiest returns the split that holds over the widest range. There must be one.
func (s splits) steadiest() robust.Critical {
	return slices.MaxFunc(s, func(a, b robust.Critical) int { return cmp.Compare(a.Until-a.Gamma, b.Until-b.Gamma) })
}

// resolution writes three decimals, or two significant digits where those say more.
func resolution(gamma float64) numeral {
	switch {
	case math.IsInf(gamma, 1):
		return numeral{"any"}
	case gamma > 0 && gamma < 0.01:
		return numeral{strconv.FormatFloat(gamma, 'g', 2, 64)}
	}
	return numeral{score(gamma)}
}

func (s splits) table() string {
	if len(s) == 0 {
		return ""
	}
	var rows [][]any
	for _, c := range s {
		share, random := numeral{fmt.Sprintf("%.0f%%", min(100*c.LargestShare, 99))}, c.NullBulk
		if c.Verdict == robust.Detached {
			random = c.NullMean
		}
		rows = append(rows, []any{c.Found, c.Bulk, resolution(c.Gamma), resolution(c.Until), resolution(random), share, c.SmallestSize, string(c.Verdict)})
	}
	return "It splits as the resolution γ rises. The sooner a split comes, the more robust it is:\n" +
		columns([]string{"communities", "large", "from γ", "to γ", "random from", "largest", "smallest", "verdict"}, rows)
}

func (s splits) describe(a result.Analysis) (text string) {
	distinct, detached := s.distinct(), s.with(robust.Detached)
	switch {
	case a.NullsKeepCommunities:
		text = "Its weights keep these communities even in the random networks, so they can't be tested.\nUse --binary to test the links without their weights.\n"
	case len(distinct) > 0:
		best := distinct.steadiest()
		text = fmt.Sprintf("It has structure that %s lack, at %s communities.\n", randomNetworks(a), distinct.counts())
		if len(distinct) > 1 {
			text += fmt.Sprintf("The split into %s holds longest, from γ = %s to %s.\n", words.Number(best.Found), resolution(best.Gamma), resolution(best.Until))
		}
		if slices.ContainsFunc(distinct, func(c robust.Critical) bool { return c.Partition.Count() > c.Bulk }) {
			text += "That counts the large communities, and not the small groups beside them.\n"
		}
	case len(s.with(robust.Untested)) > 0:
		text = "There are too few random networks to judge the splits by; raise --nulls.\n"
	case len(s) > 0 && a.Perturbation.P <= significant:
		text = "No one split comes clearly sooner than in " + randomNetworks(a) + ". Since the\ncommunities do pass the test below, the evidence for them is mixed.\n"
	case len(s) > 0:
		text = "No split comes clearly sooner than in " + randomNetworks(a) + ", so these\nresolutions show no community structure.\n"
	}
	if len(detached) > 0 {
		text += fmt.Sprintf("At %s communities, small groups merely detach.\n", detached.counts())
	}
	return text
}
