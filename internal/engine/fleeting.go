package engine

import (
	"github.com/upstar/upstar/internal/canon"
	"github.com/upstar/upstar/internal/num"
)

// FleetingEvaluator is Evaluator for connected positions that will not be met
// again. Only their options enter the table, which then fits a cache far longer.
func (r *Rules[P]) FleetingEvaluator(w *Worker) func(P) canon.ID {
	s := searchOf(w, r)
	return func(p P) canon.ID {
		parts, path, seen := len(s.parts), len(s.path), len(s.seen)
		defer func() { s.parts, s.path, s.seen = s.parts[:parts], s.path[:path], s.seen[:seen] }()
		v, ok := s.shortcut(p)
		if !ok {
			w.CountPosition()
			v = s.expand(0, p)
		}
		if r.Impartial {
			return w.Nimber(num.I(v))
		}
		return canon.ID(v)
	}
}
