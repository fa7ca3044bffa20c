package robust

import (
	"context"
	"fmt"

	"example.org/holdfast/graph"
	"example.org/holdfast/internal/rewire"
	"example.org/holdfast/internal/seed"
)

// null returns the null network of that number, all of whose nodes have links.
func (o Options) null(ctx context.Context, g *graph.Graph, number int) (*graph.Graph, error) {
	if o.Null == nil {
		return rewire.Null(ctx, g, o.Seed, number)
	}
	null, err := o.Null(ctx, seed.Stream(o.Seed, subject(g, "null"), number))
	if err == nil {
		// A null of correlations can have negative links where the real network has none.
		null = null.Reweighted(func(w float64) float64 { return max(w, 0) })
		err = Check(null)
	}
	if err != nil {
		return nil, fmt.Errorf("null network %d: %w", number+1, err)
	}
	null, _ = studiedPart(null, o.AllComponents)
	return null, nil
}
