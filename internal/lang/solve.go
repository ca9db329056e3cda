package lang

import (
	"context"

	"github.com/upstar/upstar/internal/canon"
	"github.com/upstar/upstar/internal/engine"
	"github.com/upstar/upstar/internal/fault"
	"github.com/upstar/upstar/internal/syntax"
)

const (
	// MaxListedMoves bounds each player's list of winning moves.
	MaxListedMoves = 1000
	// listedTexts is how many printed results' worth of text one list may hold.
	listedTexts = 16
)

// SolveOptions say what Solve is to find.
type SolveOptions struct {
	OutcomeOnly bool // leave out the value
}

// Solution says who wins a position, and how.
type Solution struct {
	Outcome      canon.Outcome `json:"outcome"`
	Value        string        `json:"value,omitempty"`
	WinningMoves struct {
		Left  []Move `json:"left"`
		Right []Move `json:"right"`
	} `json:"winning_moves"`
	Truncated bool `json:"truncated"`

	Impartial bool     `json:"-"`
	Notes     []string `json:"-"` // why something is missing
}

// Move is a move in words, with an expression for the whole position after it.
type Move struct {
	Move string `json:"move"`
	To   string `json:"to"`
}

// Solve solves the position that a line ends with.
func (s *Session) Solve(ctx context.Context, line string, options SolveOptions) (*Solution, error) {
	solution := new(Solution)
	err := s.run(ctx, line, func(e *evaluator, result any, last syntax.Expr) {
		if result == nil {
			fault.Failf("expected a position to solve, such as nim(3,4,5)")
		}
		e.solve(e.position(e.placed(result, last.Where())), options, solution)
	})
	if err != nil {
		return nil, err
	}
	return solution, nil
}

func (e *evaluator) solve(p engine.Position, options SolveOptions, s *Solution) {
	s.Outcome, s.Impartial = e.w.Outcome(p), e.w.IsImpartial(p)
	s.WinningMoves.Left = e.listWinningMoves(p, canon.Left, s)
	s.WinningMoves.Right = s.WinningMoves.Left
	if !s.Impartial {
		s.WinningMoves.Right = e.listWinningMoves(p, canon.Right, s)
	}
	if options.OutcomeOnly {
		return
	}
	if refusal := e.w.Meter.Try(func() { s.Value = e.format(p) }); refusal != nil {
		s.Notes = append(s.Notes, "no value is shown: "+refusal.Message)
	}
}

func (e *evaluator) listWinningMoves(p engine.Position, side canon.Side, s *Solution) []Move {
	moves := []Move{}
	if !s.Outcome.WinsFirst(side) {
		return moves
	}
	length := 0
	for m := range e.w.WinningMoves(p, side) {
		if len(moves) == MaxListedMoves || length/listedTexts > e.w.Meter.Text {
			s.Truncated = true
			break
		}
		move := Move{m.Words(), e.w.Text(m.To())}
		moves, length = append(moves, move), length+len(move.To)
	}
	return moves
}
