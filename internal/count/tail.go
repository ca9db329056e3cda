package count

import (
	"cmp"
	"slices"

	"github.com/upstar/upstar/internal/num"
)

// A term is a number of ways to reach a sum.
type term struct{ sum, ways num.Int }

// A factor adds j × step to a sum in ways[j] ways, where step > 0.
type factor struct {
	step    num.Int
	ways    []num.Int
	atLeast []num.Int // the sum of ways[j:]
}

func (r *ring) newFactor(step num.Int, ways []num.Int) factor {
	atLeast := r.table(len(ways) + 1)
	for j, n := range slices.Backward(ways) {
		atLeast[j] = r.add(atLeast[j+1], n)
	}
	return factor{step, ways, atLeast}
}

// reaching counts the ways to take a term and a choice from each factor with a
// sum of 0 or more. The factors come by falling step. A partial sum is kept only
// while the later factors can still decide it; prefix sums count the others.
func (r *ring) reaching(terms []term, factors []factor) (reached num.Int) {
	var reach num.Int
	for _, f := range factors {
		reach = reach.Add(f.step.Mul(num.I(len(f.ways) - 1)))
	}
	for _, f := range factors {
		reach = reach.Sub(f.step.Mul(num.I(len(f.ways) - 1)))
		reached = r.mul(reached, f.atLeast[0])
		for _, t := range terms {
			needed := clamp(t.sum.Div(f.step).Neg(), len(f.ways))
			reached = r.add(reached, r.mul(t.ways, f.atLeast[needed]))
		}
		if reach.IsZero() {
			return reached
		}
		terms = r.undecided(terms, f, reach)
	}
	for _, t := range terms {
		if t.sum.Sign() >= 0 {
			reached = r.add(reached, t.ways)
		}
	}
	return reached
}

// clamp returns the integer from 0 to most that is nearest to n.
func clamp(n num.Int, most int) int {
	if i, ok := n.Within(0, most); ok {
		return i
	}
	return most * max(n.Sign(), 0)
}

// undecided multiplies terms by f, and keeps the sums from -reach to -1.
func (r *ring) undecided(terms []term, f factor, reach num.Int) (kept []term) {
	slices.SortFunc(terms, func(a, b term) int {
		r.Poll()
		return cmp.Or(a.sum.Mod(f.step).Cmp(b.sum.Mod(f.step)), a.sum.Cmp(b.sum))
	})
	// A run is terms whose products overlap, as a polynomial in the step.
	var run []num.Int
	var start num.Int
	for _, t := range terms {
		steps, off := t.sum.Sub(start).DivMod(f.step)
		i, near := steps.Within(0, len(run)+len(f.ways)-2)
		if len(run) == 0 || !near || !off.IsZero() {
			kept = r.appendProduct(kept, start, run, f, reach)
			run, start, i = run[:0], t.sum, 0
		}
		if i >= cap(run) {
			r.reserve(i+1, 24)
		}
		run = append(run, make([]num.Int, i+1-len(run))...)
		run[i] = r.add(run[i], t.ways)
	}
	return r.appendProduct(kept, start, run, f, reach)
}

// directProducts is the number of products per coefficient that a transform is worth.
const directProducts = 24

func (r *ring) appendProduct(kept []term, start num.Int, run []num.Int, f factor, reach num.Int) []term {
	if len(run) == 0 {
		return kept
	}
	length := len(run) + len(f.ways) - 1
	from, to := clamp(start.Add(reach).Div(f.step).Neg(), length), clamp(start.Div(f.step).Neg(), length)
	if n := len(kept) + to - from; n > cap(kept) {
		r.reserve(n, 48)
		kept = slices.Grow(kept, to-from)
	}
	coefficient := func(k int) (ways num.Int) {
		for i := max(0, k-len(f.ways)+1); i <= min(k, len(run)-1); i++ {
			ways = r.add(ways, r.mul(run[i], f.ways[k-i]))
		}
		return ways
	}
	if int64(to-from)*int64(min(len(run), len(f.ways))) > directProducts*int64(length) {
		product := r.convolve(run, f.ways)
		coefficient = func(k int) num.Int { return product[k] }
	}
	for k := from; k < to; k++ {
		if ways := coefficient(k); !ways.IsZero() {
			kept = append(kept, term{start.Add(f.step.Mul(num.I(k))), ways})
		}
	}
	return kept
}
