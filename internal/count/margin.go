package count

import (
	"slices"

	"github.com/upstar/upstar/internal/canon"
	"github.com/upstar/upstar/internal/num"
)

// A margin is a state's drift less its threshold, for each first player. Left
// wins if the kinds that were not listed bring it to 0 or more.
type margin struct {
	over [2]drift
	ways num.Int
}

// margins groups the states by their parities, with every negated copy taken.
func (c *census) margins(unlisted []*kind) [][]margin {
	var start drift
	for _, k := range unlisted {
		_, negated := k.counts()
		start = start.plus(-negated, k.drift)
	}
	margins := make([][]margin, 1<<len(c.deferred))
	thresholds := map[twist][2]drift{}
	for s, ways := range c.states {
		c.Poll()
		least, known := thresholds[s.twist]
		if !known {
			least = [2]drift{s.threshold(c.w, canon.Left), s.threshold(c.w, canon.Right)}
			thresholds[s.twist] = least
		}
		d := s.plus(1, start)
		margins[s.parities] = append(margins[s.parities], margin{[2]drift{d.plus(-1, least[0]), d.plus(-1, least[1])}, ways})
	}
	return margins
}

// scaleFor returns a linear map to integers that keeps the sign of every sum
// of a margin and copies of kinds.
func scaleFor(margins []margin, kinds []*kind) func(drift) num.Int {
	exp, ups := 0, num.I(1)
	for _, m := range margins {
		for _, d := range m.over {
			if exp = max(exp, d.number.Exp()); !d.ups.Abs().Less(ups) {
				ups = d.ups.Abs().Plus(1)
			}
		}
	}
	for _, k := range kinds {
		exp, ups = max(exp, k.number.Exp()), ups.Add(k.ups.Abs().Mul(k.copies))
	}
	unit := ups.Lsh(exp).Rat()
	return func(d drift) num.Int { return d.number.Mul(unit).Num().Add(d.ups) }
}

// leftWins counts the subsets that Left wins moving first, second, and either way.
func (c *census) leftWins() (first, second, both num.Int) {
	kinds := slices.Concat(c.deferred, c.plain)
	groups := c.margins(kinds)
	scale := scaleFor(slices.Concat(groups...), kinds)
	rows := make([][]num.Int, len(kinds))
	for i, k := range kinds {
		copies, _ := k.counts()
		rows[i] = c.binomials(copies)
	}
	var plain []factor
	for i, k := range c.plain {
		plain = append(plain, c.newFactor(scale(k.drift), rows[len(c.deferred)+i]))
	}
	for parities, margins := range groups {
		factors := slices.Clone(plain)
		for i, k := range c.deferred {
			_, negated := k.counts()
			ways := c.table(len(rows[i]))
			for j := (negated + parities>>i) % 2; j < len(ways); j += 2 {
				ways[j] = rows[i][j]
			}
			factors = append(factors, c.newFactor(scale(k.drift), ways))
		}
		slices.SortStableFunc(factors, func(a, b factor) int { return b.step.Cmp(a.step) })
		var terms [3][]term
		for _, m := range margins {
			worse := slices.MinFunc(m.over[:], drift.cmp)
			for i, d := range [...]drift{m.over[canon.Left], m.over[canon.Right], worse} {
				terms[i] = append(terms[i], term{scale(d), m.ways})
			}
		}
		for i, total := range [...]*num.Int{&first, &second, &both} {
			*total = c.add(*total, c.reaching(terms[i], factors))
		}
	}
	return first, second, both
}
