package engine

import (
	"hash/maphash"
	"math"
	"math/bits"
	"slices"
	"strings"

	"github.com/upstar/upstar/internal/canon"
	"github.com/upstar/upstar/internal/fault"
	"github.com/upstar/upstar/internal/limit"
	"github.com/upstar/upstar/internal/memo"
	"github.com/upstar/upstar/internal/num"
)

// search is one worker's depth-first evaluation of a ruleset. Its results are
// Grundy values if the ruleset is impartial, and canon.IDs otherwise.
type search[P comparable] struct {
	*Rules[P]
	*known[P]
	w *Worker

	// Stacks that grow and shrink with the recursion.
	moves Options[P]
	split []P
	path  []P
	seen  []bool

	firstMove int // of the position whose moves are being generated
}

// known holds the results for connected, canonical positions.
type known[P comparable] struct {
	seed  maphash.Seed
	table *memo.Table[P]
}

func (k *known[P]) hash(p P) uint64 { return maphash.Comparable(k.seed, p) }

type tableKey struct{ rules any }

func searchOf[P comparable](w *Worker, r *Rules[P]) *search[P] {
	key := r.key()
	if s, ok := w.private[key]; ok {
		return s.(*search[P])
	}
	s := &search[P]{Rules: r, w: w, known: Shared(w, tableKey{key}, func() *known[P] {
		k := &known[P]{seed: maphash.MakeSeed()}
		k.table = memo.New(k.hash, &w.Bytes)
		return k
	})}
	s.moves = Options[P]{ends: []int{0}, full: func() {
		if s.moves.count()-s.firstMove > MaxMoves {
			limit.Exceeded(limit.Fixed, "a position has more than %d moves, which is too many to search", MaxMoves)
		}
		s.moves.reserve(w.Meter)
	}}
	w.private[key] = s
	return s
}

// worthOf evaluates one position of r, by a closed form of any size or by search.
func (r *Rules[P]) worthOf(w *Worker, p P) worth {
	if r.Grundy != nil {
		if n, ok := r.Grundy(w, p); ok {
			return worth{leaf: canon.Leaf{Star: n}}
		}
	}
	if r.Faster != nil {
		if q, ok := r.Faster(p); ok {
			return w.worth(q)
		}
	}
	var result uint32
	w.withHelpers(func(worker *Worker) {
		if v := searchOf(worker, r).enter(p); worker == w {
			result = v
		}
	})
	if r.Impartial {
		return worth{leaf: canon.Leaf{Star: num.I(result)}}
	}
	return w.worthOfID(canon.ID(result))
}

// enter evaluates p, and leaves the stacks as they were even if that fails.
func (s *search[P]) enter(p P) uint32 {
	moves, split, path, seen := s.moves.count(), len(s.split), len(s.path), len(s.seen)
	defer func() {
		s.moves.truncate(moves)
		s.split, s.path, s.seen = s.split[:split], s.path[:path], s.seen[:seen]
	}()
	return s.sum([]P{p})
}

func (s *search[P]) sum(positions []P) (total uint32) {
	base := len(s.split)
	if s.Split != nil {
		for _, p := range positions {
			s.split = s.Split(p, s.split)
		}
		positions = s.split[base:]
	}
	for _, p := range positions {
		if v := s.part(p); s.Impartial {
			total ^= v
		} else {
			total = uint32(s.w.Add(canon.ID(total), canon.ID(v)))
		}
	}
	s.split = s.split[:base]
	return total
}

func (s *search[P]) part(p P) uint32 {
	negated := false
	if s.Canonical != nil {
		p, negated = s.Canonical(p)
	}
	hash := s.hash(p)
	v, ok := s.table.Get(hash, p)
	if !ok {
		v = s.learn(hash, p)
	}
	if negated && !s.Impartial {
		return uint32(s.w.Neg(canon.ID(v)))
	}
	return v
}

func (s *search[P]) learn(hash uint64, p P) uint32 {
	m := s.w.Meter
	v, ok := s.shortcut(p)
	if !ok {
		s.w.countPosition()
		s.checkForCycle(p)
		s.path = append(s.path, p)
		if m.Enter() {
			v = s.expandOnNewStack(hash, p)
		} else {
			v = s.expand(hash, p)
		}
		m.Leave()
		s.path = s.path[:len(s.path)-1]
	}
	return s.table.Put(m, hash, p, v)
}

func (s *search[P]) shortcut(p P) (uint32, bool) {
	w := s.w
	if s.Grundy != nil {
		if n, ok := s.Grundy(w, p); ok {
			return smallGrundy(n), true
		}
	}
	if s.Value != nil {
		if g, ok := s.Value(w, p); ok {
			return s.result(w.worthOfGame(g)), true
		}
	}
	if s.Faster != nil {
		if q, ok := s.Faster(p); ok {
			return s.result(w.worth(q)), true
		}
	}
	return 0, false
}

func (s *search[P]) result(v worth) uint32 {
	if !s.Impartial {
		return uint32(s.w.id(v))
	}
	if v.rest != 0 || !v.leaf.IsNimber() {
		fault.Failf("the rules are impartial, but gave a value that is not a nimber")
	}
	return smallGrundy(v.leaf.Star)
}

func smallGrundy(n num.Int) uint32 {
	small, ok := n.Within(0, math.MaxInt32)
	if !ok {
		limit.Exceeded(limit.Fixed, "a Grundy value inside a search is above %d", math.MaxInt32)
	}
	return uint32(small)
}

func (s *search[P]) expandOnNewStack(hash uint64, p P) uint32 {
	return limit.OnNewStack(func() uint32 { return s.expand(hash, p) })
}

// generate pushes the moves of side and returns how many there are.
func (s *search[P]) generate(p P, side canon.Side) int {
	s.firstMove = s.moves.count()
	s.Moves(p, side, &s.moves)
	return s.moves.count() - s.firstMove
}

func (s *search[P]) expand(hash uint64, p P) uint32 {
	if s.Impartial {
		return s.mex(hash, p)
	}
	base := s.moves.count()
	lefts := s.generate(p, canon.Left)
	count := lefts + s.generate(p, canon.Right)
	form := s.w.NewForm()
	i, step := s.w.order(hash, count)
	for range count {
		side := canon.Left
		if i >= lefts {
			side = canon.Right
		}
		form.Add(side, canon.ID(s.sum(s.moves.move(base+i))))
		if i += step; i >= count {
			i -= count
		}
	}
	s.moves.truncate(base)
	return uint32(form.Value())
}

func (s *search[P]) mex(hash uint64, p P) uint32 {
	base, seenBase := s.moves.count(), len(s.seen)
	count := s.generate(p, canon.Left)
	s.seen = append(s.seen, make([]bool, count+1)...)
	i, step := s.w.order(hash, count)
	for range count {
		if v := int(s.sum(s.moves.move(base + i))); v < count {
			s.seen[seenBase+v] = true
		}
		if i += step; i >= count {
			i -= count
		}
	}
	mex := slices.Index(s.seen[seenBase:], false)
	s.moves.truncate(base)
	s.seen = s.seen[:seenBase]
	return uint32(mex)
}

// checkForCycle is Brent's method. A search that meets a cycle goes round it
// for ever, so one comparison for each position is enough to notice.
func (s *search[P]) checkForCycle(p P) {
	if len(s.path) == 0 {
		return
	}
	mark := 1<<(bits.Len(uint(len(s.path)))-1) - 1
	if s.path[mark] != p {
		return
	}
	const shown = 6
	var steps []string
	for _, q := range s.path[mark:min(len(s.path), mark+shown)] {
		steps = append(steps, fault.Clip(s.format([]P{q})))
	}
	if len(s.path) > mark+shown {
		steps = append(steps, "…")
	}
	fault.Failf("play can go on for ever, so there is no value: %s → %s", strings.Join(steps, " → "), steps[0])
}
