package rulesets

import (
	"math/bits"
	"sync/atomic"

	"github.com/upstar/upstar/internal/canon"
	"github.com/upstar/upstar/internal/engine"
	"github.com/upstar/upstar/internal/memo"
)

// nogoTables are shared by the workers that search one layout.
type nogoTables struct {
	results *memo.Table[goban]
	// busy holds hashes of boards that some worker is searching.
	busy [1 << 12]atomic.Uint64
}

type nogoTablesKey struct{ layout }

// nogoSearch decides a board that is alone, without splitting it. Left is
// always to move, so a move ends by exchanging the colours.
type nogoSearch struct {
	layout
	*nogoTables
	w           *engine.Worker
	turns       []nogoTurn // a stack of the moves yet to try
	mirrorAbove int        // empty points
}

type nogoTurn struct {
	board goban
	legal uint64
	hash  uint64
	rank  int // the lower, the likelier that its mover loses
}

func (b goban) hash() uint64 { return memo.HashWord(memo.HashWord(b[0]) + b[1]) }

func newNogoSearch(w *engine.Worker, l layout) *nogoSearch {
	return &nogoSearch{layout: l, w: w, nogoTables: engine.Shared(w, nogoTablesKey{l}, func() *nogoTables {
		t := &nogoTables{results: memo.New(goban.hash, &w.Bytes)}
		t.results.Share = 0.4
		return t
	})}
}

// mirroredMoves is how deep symmetry is used. Later, few boards have an image in the table.
const mirroredMoves = 9

func (s *nogoSearch) firstWins(b goban, side canon.Side) bool {
	s.mirrorAbove = b.size() - mirroredMoves
	b = s.leastGoban(goban{b[side], b[side.Other()]})
	return s.search(nogoTurn{board: b, legal: s.legalPoints(b)[canon.Left], hash: b.hash()})
}

// leastGoban returns the least mirror image of b, with the colours kept.
func (s *nogoSearch) leastGoban(b goban) goban {
	least := s.leastUpright(b)
	if s.stride == squareStride {
		if turned := s.leastUpright(goban{transposeSquare(b[0]), transposeSquare(b[1])}); stones(turned).less(stones(least)) {
			return turned
		}
	}
	return least
}

// leastUpright leaves out the transposed images. It needs b
// to reach the first row and column, as a canonical part does.
func (s *nogoSearch) leastUpright(b goban) goban {
	var flipped goban
	var columns uint64
	rows := uint(0)
	for rest := b; rest != (goban{}); rest = (goban{rest[0] >> s.stride, rest[1] >> s.stride}) {
		flipped = goban{flipped[0]<<s.stride | rest[0]&s.firstRow, flipped[1]<<s.stride | rest[1]&s.firstRow}
		columns |= (rest[0] | rest[1]) & s.firstRow
		rows++
	}
	spare := 64 - (rows-1)*s.stride - uint(bits.Len64(columns))
	rotated := func(b goban) goban { return goban{bits.Reverse64(b[0]) >> spare, bits.Reverse64(b[1]) >> spare} }
	for _, image := range [...]goban{flipped, rotated(b), rotated(flipped)} {
		if stones(image).less(stones(b)) {
			b = image
		}
	}
	return b
}

func (s *nogoSearch) search(t nogoTurn) bool {
	if result, ok := s.results.Get(t.hash, t.board); ok {
		return result == 1
	}
	s.w.CountPosition()
	busy := &s.busy[t.hash%uint64(len(s.busy))]
	busy.Store(t.hash)
	base := len(s.turns)
	won := s.generate(t) || s.tryFrom(base)
	s.turns = s.turns[:base]
	busy.Store(0)
	var result uint32
	if won {
		result = 1
	}
	s.results.Put(s.w.Meter, t.hash, t.board, result)
	return won
}

// generate pushes the turns after t that need a search, the most promising
// first, or reports that some move is known to win.
func (s *nogoSearch) generate(t nogoTurn) bool {
	base, mirror := len(s.turns), t.board.size() > s.mirrorAbove
	for points := t.legal; points != 0; points &= points - 1 {
		point := points & -points
		b := goban{t.board[1] ^ point, t.board[0]}
		if mirror {
			b = s.leastGoban(b)
		}
		hash := b.hash()
		s.results.Prefetch(hash)
		legal := s.legalPoints(b)
		next, mover := s.countMoves(b, legal, canon.Left), s.countMoves(b, legal, canon.Right)
		if mover.sure >= next.most {
			return true
		}
		if next.sure > mover.most {
			continue
		}
		// A good move takes points from the other side, and stands in the open, away from its own stones.
		room, friends := bits.OnesCount64(s.neighbours(point)&t.board.free()), bits.OnesCount64(s.neighbours(point)&t.board[0]&^t.board[1])
		rank := 3*next.most - 2*mover.most - room + friends
		turn, at := nogoTurn{board: b, legal: legal[0], hash: hash, rank: rank}, len(s.turns)
		for s.turns = append(s.turns, turn); at > base && s.turns[at-1].rank > turn.rank; at-- {
			s.turns[at] = s.turns[at-1]
		}
		s.turns[at] = turn
	}
	open := s.turns[:base]
	for _, turn := range s.turns[base:] {
		if result, ok := s.results.Get(turn.hash, turn.board); !ok {
			open = append(open, turn)
		} else if result == 0 {
			return true
		}
	}
	s.turns = open
	return false
}

// tryFrom reports whether any turn from base up is lost by its mover. One that
// another worker is in is put off, so that they share the rest.
func (s *nogoSearch) tryFrom(base int) bool {
	for i, count := base, len(s.turns); i < len(s.turns); i++ {
		turn := s.turns[i]
		if i > base && i < count && s.busy[turn.hash%uint64(len(s.busy))].Load() == turn.hash {
			s.turns = append(s.turns, turn)
		} else if !s.search(turn) {
			return true
		}
	}
	return false
}
