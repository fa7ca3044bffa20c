package subjects

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"example.org/holdfast/internal/natural"
	"example.org/holdfast/internal/words"
)

func (s *Study) readDesign(c Columns) (err error) {
	if c.By != "" {
		if err := s.readGroups(c.By); err != nil {
			return err
		}
	}
	if c.With != "" {
		if s.Values, err = s.numbers(c.With); err != nil {
			return err
		}
		if slices.Min(s.Values) == slices.Max(s.Values) {
			return fmt.Errorf("column %s is %g for every network; choose another for --with", s.title(c.With), s.Values[0])
		}
	}
	for _, name := range c.Adjust {
		if err := s.readNuisance(name); err != nil {
			return err
		}
	}
	if cmp.Or(c.Within, c.Paired) != "" {
		return s.readStrata(c)
	}
	return nil
}

// categories numbers a column's different cells in natural order.
func (s *Study) categories(name string) (numbers []int, names []string, members [][]string) {
	cells := s.cells(name)
	names = natural.Distinct(cells)
	members = make([][]string, len(names))
	for i, cell := range cells {
		number := slices.Index(names, cell)
		numbers, members[number] = append(numbers, number), append(members[number], s.Names[i])
	}
	for i, a := range names {
		if at := slices.IndexFunc(names[:i], func(b string) bool { return strings.EqualFold(a, b) }); at >= 0 {
			s.notef("column %s has both %s and %s, which were taken to differ", s.title(name), words.Quote(names[at]), words.Quote(a))
			break
		}
	}
	return numbers, names, members
}

func (s *Study) readGroups(name string) error {
	var members [][]string
	if s.Groups, s.GroupNames, members = s.categories(name); len(members) == 1 {
		return fmt.Errorf("column %s is %s for every network; --by needs at least two groups", s.title(name), words.Quote(s.GroupNames[0]))
	}
	alone := slices.IndexFunc(members, func(networks []string) bool { return len(networks) == 1 })
	if alone < 0 {
		return nil
	}
	remedy := "correct it, or leave that network out with --missing"
	if _, err := s.numbers(name); err == nil && len(members) > fewCodes {
		remedy = "for a measurement, use --with instead of --by"
	}
	return fmt.Errorf("line %d: %s is the only network with %s in column %s, and a group needs at least two; %s",
		s.table.Lines[s.rows[slices.Index(s.Groups, alone)]], words.Quote(members[alone][0]), words.Quote(s.GroupNames[alone]), s.title(name), remedy)
}

// readNuisance takes a column that is mostly numbers as a measurement, and any other as categories. So it does
// a few whole numbers: categories adjust rightly for a measurement, but a line through sites' codes does not.
func (s *Study) readNuisance(name string) error {
	numbers, err := s.numbers(name)
	if valid := slices.DeleteFunc(slices.Clone(numbers), math.IsNaN); 2*len(valid) > len(numbers) {
		if err != nil {
			return err
		}
		different := slices.Compact(slices.Sorted(slices.Values(valid)))
		whole := len(different) > 2 && !slices.ContainsFunc(different, func(x float64) bool { return x != math.Trunc(x) })
		switch {
		case len(different) == 1:
			s.notef("column %s is the same for every network, so adjusting for it changes nothing", s.title(name))
		case whole && len(different) <= max(min(fewCodes, len(numbers)/3), min(manyCodes, len(numbers)/5)):
			s.notef("column %s has only %d different whole numbers, which were taken as categories", s.title(name), len(different))
			s.adjustForCategories(name)
			return nil
		case whole && 2*len(different) <= len(numbers):
			s.notef("column %s was taken as a measurement; if its numbers stand for categories, write them as words, or use --within", s.title(name))
		}
		s.Nuisance = append(s.Nuisance, numbers)
		return nil
	}
	if different := natural.Distinct(s.cells(name)); 2*len(different) > len(numbers) && len(different) > fewCodes {
		return err // too many for categories: these are numbers with units, say
	}
	s.adjustForCategories(name)
	return nil
}

func (s *Study) adjustForCategories(name string) {
	categories, names, _ := s.categories(name)
	for category := range names {
		column := make([]float64, len(categories))
		for i := range column {
			if categories[i] == category {
				column[i] = 1
			}
		}
		s.Nuisance = append(s.Nuisance, column)
	}
}

// readStrata lets networks change places only where they agree in both columns.
func (s *Study) readStrata(c Columns) error {
	s.Strata = make([]int, len(s.Kept))
	for _, name := range words.NonEmpty(c.Within, c.Paired) {
		numbers, names, members := s.categories(name)
		for i, number := range numbers {
			s.Strata[i] = s.Strata[i]*len(names) + number
		}
		alone := slices.Concat(slices.DeleteFunc(members, func(networks []string) bool { return len(networks) > 1 })...)
		if len(alone) == len(s.Kept) {
			return fmt.Errorf("no two networks have the same %s, so none can change places; choose a column that they share", s.title(name))
		} else if len(alone) > 0 {
			s.notef("no other network has the same %s as %s, which no permutation therefore moves", s.title(name), words.Quotes(alone, maxListed))
		}
	}
	return nil
}
