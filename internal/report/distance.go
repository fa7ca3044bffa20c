package report

import (
	"fmt"

	"example.org/holdfast/internal/pick"
	"example.org/holdfast/internal/words"
)

func composeDistance(d *draft) error { //nolint:unparam // composers share a signature
	count, distance := words.Count(len(d.Networks), "network"), decimals(d.number("mean_distance"), 3)
	d.page.Headline = fmt.Sprintf("In community structure, these %s are %s apart on average", count, distance)
	d.tile(distance, "mean distance", "in modularity; 0 is alike")
	d.tile(words.Number(len(d.Networks)), "networks", "which need share no node")
	d.section("distances", "Which networks are alike")
	d.showMatrix("distance", "Dark cells are networks that split in the same way as the resolution rises.", matrix{
		title: "Distances between networks", legend: "mean difference in modularity at the critical resolutions", file: "distance.csv", column: "distance", names: d.Networks,
	})
	const mostListed = 77 // their pairs fill a table
	if len(d.Networks) > mostListed {
		d.leaveOut("The table has the pairs of %d of the %s; distance.csv has all.", mostListed, count)
	}
	d.table("Pairs", d.Select("distance.csv", 2, pick.Spread(d.Networks, mostListed)))
	d.page.Methods = d.distanceMethods()
	return nil
}
