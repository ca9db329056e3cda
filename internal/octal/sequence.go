// Package octal computes the Grundy sequences of octal games and of Grundy's game.
package octal

import (
	"math"

	"github.com/upstar/upstar/internal/limit"
)

// Code is the rule of a game. Bit j of Digits[k] says that taking k counters
// from a heap may leave j non-empty heaps; only bit 2 of Digits[0] counts.
// With Unequal, two heaps that are left must differ: Grundy's game is
// {Digits: {4}, Unequal: true}.
type Code struct {
	Digits  []uint8
	Unequal bool
}

// Sequence holds the first Grundy values of a game.
type Sequence struct {
	code   Code
	values []uint16
	bound  int
	mask   uint16
	rare   []int
	review int
}

// NewSequence returns a sequence with no values yet.
func NewSequence(code Code) *Sequence { return &Sequence{code: code, bound: 2} }

// Values returns G(0), G(1), …, valid until the next Extend.
func (s *Sequence) Values() []uint16 { return s.values }

// Extend makes at least count values known.
func (s *Sequence) Extend(m *limit.Meter, count int) {
	seen := make([]bool, 1<<16+1)
	for n := len(s.values); n < count; n++ {
		m.Poll()
		if n == cap(s.values) {
			m.Reserve(4 * int64(n))
		}
		if n >= s.review {
			s.chooseMask()
		}
		v := s.mex(seen[:s.bound+1], n)
		if v > math.MaxUint16 {
			limit.Exceeded(limit.Fixed, "the Grundy value of heap %d is above %d", n, math.MaxUint16)
		}
		if v == s.bound {
			s.bound *= 2
		}
		if n > 0 && s.isRare(v) {
			s.rare = append(s.rare, n)
		}
		s.values = append(s.values, uint16(v))
		m.Progress.Positions.Add(1)
	}
}
