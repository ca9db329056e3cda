package cli

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/mattn/go-runewidth"
	"github.com/spf13/cobra"

	"github.com/upstar/upstar/internal/canon"
	"github.com/upstar/upstar/internal/lang"
)

func (a *app) solveCommand() *cobra.Command {
	var options lang.SolveOptions
	var file string
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "solve POSITION",
		Short: "Say who wins a position, its value and the winning moves",
		Long: `Say who wins a position, its exact value, and each player's winning moves.
A position is any sum of games; 'upstar games' lists the rulesets.`,
		Example: `  upstar solve 'nim(3,4,5)'
  upstar solve 'domineering(4,5) + toads_frogs("TT.FF") - 1'`,
		ValidArgsFunction: completeExpression,
		RunE: a.action(func(ctx context.Context, args []string) error {
			if len(args) > 1 {
				a.report(place{}, fmt.Errorf("expected one position, but found %d arguments", len(args)))
				a.hint("%s", quoteHint)
				return nil
			}
			if given := len(args) == 1 && !lang.IsBlank(args[0]); given == (file != "") {
				return usageError("expected a position, such as 'nim(3,4,5)', or -f FILE")
			}
			session, err := a.settings.newSession()
			if err != nil {
				return err
			}
			e := evaluator{a, session, asJSON}
			if file != "" {
				return e.solveFile(ctx, file, options)
			}
			bad, err := e.solve(ctx, args[0], options)
			if hint := shellHint(args, 0); bad && hint != "" {
				a.hint("%s", hint)
			}
			return err
		}),
	}
	cmd.Flags().StringVarP(&file, "file", "f", "", "solve each line of a `file`; - is standard input")
	cmd.Flags().BoolVar(&options.OutcomeOnly, "outcome-only", false, "find who wins and how, but leave out the value")
	cmd.Flags().BoolVar(&options.Misere, "misere", false, "play by the misère rule: whoever cannot move wins")
	jsonFlag(cmd, &asJSON)
	return cmd
}

func (e evaluator) solveFile(ctx context.Context, name string, options lang.SolveOptions) error {
	return e.eachLine(name, func(at place) (err error) {
		if !lang.IsBlank(at.text) {
			_, err = e.solveAt(ctx, at, options)
		}
		return err
	})
}

// solve answers for one position, and says whether it was bad input.
func (e evaluator) solve(ctx context.Context, position string, options lang.SolveOptions) (bad bool, err error) {
	return e.solveAt(ctx, place{text: position}, options)
}

func (e evaluator) solveAt(ctx context.Context, at place, options lang.SolveOptions) (bad bool, err error) {
	shown := false
	if !e.asJSON {
		options.Early = func(s *lang.Solution) {
			e.progress.end()
			shown = e.out.print(solutionText(s, isTerminal(e.out.file))) == nil
		}
	}
	s, err := watch(ctx, e.progress, func(ctx context.Context) (*lang.Solution, error) {
		return e.session.Solve(ctx, at.text, options)
	})
	switch {
	case err != nil && ctx.Err() != nil:
		return false, err
	case err != nil:
		e.report(at, err)
		return statusOf(err) == statusBadInput, nil
	case e.asJSON:
		err = e.out.printJSON(s)
	case !shown:
		err = e.out.print(solutionText(s, isTerminal(e.out.file)))
	case s.Value != "":
		err = e.out.print("\nValue: " + s.Value + "\n")
	}
	printNotes(s.Notes)
	return false, err
}

var verdicts = map[canon.Outcome]string{
	canon.L: "Left wins, whoever moves first",
	canon.R: "Right wins, whoever moves first",
	canon.N: "Whoever moves first wins",
	canon.P: "Whoever moves second wins",
	canon.D: "Neither player can force a win",
}

const (
	screenWidth     = 80
	movesOnAScreen  = 20  // more would push the verdict out of sight
	longestPosition = 120 // beyond it, the words of a move are the better guide
)

func solutionText(s *lang.Solution, onScreen bool) string {
	var b strings.Builder
	verdict, left, right := verdicts[s.Outcome], s.WinningMoves.Left, s.WinningMoves.Right
	if s.Outcome == canon.D && len(left)+len(right) > 0 {
		verdict = "One player wins by moving first, and the other can only draw"
	}
	if s.Misere {
		verdict += " in misère play"
	}
	fmt.Fprintf(&b, "%s (outcome %v).\n", verdict, s.Outcome)
	if s.Value != "" {
		fmt.Fprintf(&b, "Value: %s\n", s.Value)
	}
	wins := func(side canon.Side, moves []lang.Move) bool { return s.Outcome.WinsFirst(side) || len(moves) > 0 }
	switch {
	case s.Outcome == canon.P:
		b.WriteString("\nThe first player has no winning move.\n")
	case s.Impartial:
		writeMoves(&b, "The first player", wins(canon.Left, left), left, s.Truncated, onScreen)
	case s.Outcome == canon.L: // the loser first, since the winner's list may be long
		writeMoves(&b, "Right", false, right, s.Truncated, onScreen)
		writeMoves(&b, "Left", true, left, s.Truncated, onScreen)
	default:
		writeMoves(&b, "Left", wins(canon.Left, left), left, s.Truncated, onScreen)
		writeMoves(&b, "Right", wins(canon.Right, right), right, s.Truncated, onScreen)
	}
	if s.Truncated {
		b.WriteString("The list is cut short: there may be more winning moves.\n")
	}
	return b.String()
}

func writeMoves(b *strings.Builder, player string, wins bool, moves []lang.Move, truncated, onScreen bool) {
	switch {
	case !wins:
		fmt.Fprintf(b, "\n%s has no winning move.\n", player)
		return
	case len(moves) == 0 && truncated:
		fmt.Fprintf(b, "\n%s has a winning move, but it is not listed.\n", player)
		return
	case len(moves) == 0:
		fmt.Fprintf(b, "\n%s has no move, and so wins.\n", player)
		return
	case len(moves) == 1:
		fmt.Fprintf(b, "\n%s wins with this move:\n", player)
	case len(moves) == 2:
		fmt.Fprintf(b, "\n%s wins with either of these moves:\n", player)
	default:
		fmt.Fprintf(b, "\n%s wins with any of these %s moves:\n", player, humanize.Comma(int64(len(moves))))
	}
	shown := moves
	if onScreen {
		shown = moves[:min(len(moves), movesOnAScreen)]
	}
	const arrow = "  ->  "
	width := 0
	for _, m := range shown {
		width = max(width, runewidth.StringWidth(m.Move))
	}
	stacked := slices.ContainsFunc(shown, func(m lang.Move) bool { return 2+width+len(arrow)+len(m.To) > screenWidth })
	for _, m := range shown {
		switch {
		case m.To == "" || len(m.To) > longestPosition:
			fmt.Fprintf(b, "  %s\n", m.Move)
		case stacked:
			fmt.Fprintf(b, "  %s\n    -> %s\n", m.Move, m.To)
		default:
			fmt.Fprintf(b, "  %s%s%s\n", runewidth.FillRight(m.Move, width), arrow, m.To)
		}
	}
	if hidden := len(moves) - len(shown); hidden > 0 {
		fmt.Fprintf(b, "  and %d more, which 'upstar solve' lists in a pipe or with --json\n", hidden)
	}
}
