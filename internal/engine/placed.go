package engine

import (
	"fmt"
	"slices"
	"strings"

	"github.com/upstar/upstar/internal/canon"
	"github.com/upstar/upstar/internal/fault"
	"github.com/upstar/upstar/internal/num"
)

// placed is a sum of positions of one ruleset, such as the heaps of a game of Nim.
type placed[P comparable] struct {
	remembered
	rules *Rules[P]
	parts []P
}

// Position returns the sum of parts. It keeps the slice.
func (r *Rules[P]) Position(parts ...P) Position {
	return Position{&placed[P]{rules: r, parts: parts}}
}

func (p *placed[P]) impartial() bool     { return p.rules.Impartial }
func (p *placed[P]) partCount() int      { return len(p.parts) }
func (p *placed[P]) text(*Worker) string { return p.rules.format(p.parts) }

func (p *placed[P]) evaluate(w *Worker) worth { return p.rules.worthOfSum(w, p.parts) }

func (r *Rules[P]) worthOfSum(w *Worker, parts []P) (total worth) {
	for _, part := range parts {
		w.Meter.Poll()
		total = w.plus(total, r.worthOf(w, part))
	}
	return total
}

func (p *placed[P]) moves(w *Worker, side canon.Side, g goal, yield func(Move) bool) bool {
	r := p.rules
	var others func(int) worth
	var stars []num.Int
	direct := false
	if g.winning {
		others = w.allBut(g.rest, len(p.parts), func(i int) worth { return r.worthOf(w, p.parts[i]) })
		if r.Impartial {
			stars, direct = w.winningStars(side, g.rest)
		}
	}
	if direct && len(stars) == 0 {
		return true
	}
	direct = direct && r.MovesTo != nil
	var part P
	var rest worth
	generate := func(to *Options[P]) {
		if !direct {
			r.Moves(part, side, to)
			return
		}
		for _, star := range stars {
			r.MovesTo(w, part, star.Xor(rest.leaf.Star), to)
		}
	}
	for i := range p.parts {
		if part = p.parts[i]; g.winning {
			rest = others(i)
		}
		if !Stream(w.Meter, generate, func(to []P) bool {
			if g.winning && !direct && !w.winsSecond(side, r.worthOfSum(w, to), rest) {
				return true
			}
			return yield(p.move(Step[P]{side, i, part, slices.Clone(to)}))
		}) {
			return false
		}
	}
	return true
}

func (p *placed[P]) move(step Step[P]) Move {
	r := p.rules
	return Move{
		Words: func() string {
			if r.Describe != nil {
				return r.Describe(step)
			}
			return "move from " + fault.Clip(r.format([]P{step.From})) + " to " + fault.Clip(r.format(step.To))
		},
		To: func() Position {
			return r.Position(slices.Concat(p.parts[:step.Part], step.To, p.parts[step.Part+1:])...)
		},
	}
}

func (r *Rules[P]) format(parts []P) string {
	if r.Format != nil {
		return r.Format(parts)
	}
	return EachOf(func(p P) string { return fmt.Sprint(p) })(parts)
}

// EachOf returns a Format that writes each part on its own, with + between.
func EachOf[P any](format func(P) string) func([]P) string {
	return func(parts []P) string {
		if len(parts) == 0 {
			return "0"
		}
		texts := make([]string, len(parts))
		for i, p := range parts {
			texts[i] = format(p)
		}
		return strings.Join(texts, " + ")
	}
}
