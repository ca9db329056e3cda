package dense

import "github.com/upstar/upstar/internal/star/compile"

// markAll marks the value of each move as seen, or else makes the move wait.
func (s *Solver) markAll(moves compile.Moves) {
	words := moves.Words
	for _, run := range moves.Runs {
		size := run.Parts * s.arity
		if size == 0 {
			s.seen[0] = 1
			continue
		}
		rest := words[:run.Count*size]
		words = words[len(rest):]
		for {
			if rest = s.markInBox(rest, run.Parts); len(rest) == 0 {
				break
			}
			s.mark(rest[:size], run.Parts)
			rest = rest[size:]
		}
	}
}

// markInBox marks moves for as long as the box has their values, and returns the rest.
func (s *Solver) markInBox(words []int64, parts int) []int64 {
	switch {
	case s.arity == 1 && parts == 1:
		return words[markHeaps(words, s.axes[0].origin, s.box, s.seen):]
	case s.arity == 1 && parts == 2:
		return words[markPairs(words, s.axes[0].origin, s.box, s.seen):]
	}
	axes, box, seen := s.axes, s.box, s.seen
	for len(words) > 0 {
		rest, total := words, cell(0)
		for range parts {
			offset, inside := offsetIn(axes, rest)
			if !inside || box[offset] == 0 {
				return words
			}
			total ^= box[offset] - 1
			rest = rest[len(axes):]
		}
		seen[total], words = 1, rest
	}
	return nil
}

// markHeaps and markPairs are kept apart so that their loops run in registers.
// An unknown cell wraps round to a value beyond seen.
//
//go:noinline
func markHeaps(words []int64, origin int64, box []cell, seen []byte) (done int) {
	for i, heap := range words {
		at := uint64(heap - origin)
		if at >= uint64(len(box)) {
			return i
		}
		value := uint64(box[at]) - 1
		if value >= uint64(len(seen)) {
			return i
		}
		seen[value] = 1
	}
	return len(words)
}

//go:noinline
func markPairs(words []int64, origin int64, box []cell, seen []byte) (done int) {
	for i := 1; i < len(words); i += 2 {
		a, b := uint64(words[i-1]-origin), uint64(words[i]-origin)
		if a >= uint64(len(box)) || b >= uint64(len(box)) || box[a] == 0 || box[b] == 0 {
			return i - 1
		}
		seen[(box[a]-1)^(box[b]-1)] = 1
	}
	return len(words)
}

func (s *Solver) mark(words []int64, parts int) {
	value, unknown := s.sum(words)
	if unknown == nil {
		s.seen[value] = 1
		return
	}
	var weight int64 // only orders the search, so it may overflow
	for _, x := range words {
		weight += x
	}
	s.waiting = append(room(s.meter, s.waiting, 1), move{weight, len(s.words), parts})
	s.words = append(room(s.meter, s.words, len(words)), words...)
}

// sum returns the value of a sum of positions, or else one that is unknown.
func (s *Solver) sum(words []int64) (value uint32, unknown []int64) {
	for ; len(words) > 0; words = words[s.arity:] {
		c := s.get(words[:s.arity])
		if c == 0 {
			return 0, words[:s.arity]
		}
		value ^= c - 1
	}
	return value, nil
}
