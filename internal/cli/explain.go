package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/upstar/upstar/internal/explain"
	"github.com/upstar/upstar/internal/lang"
)

func (a *app) explainCommand() *cobra.Command {
	var options explain.Options
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "explain EXPRESSION",
		Short: "Show the work behind a value, a comparison or an outcome",
		Long: `Show the work: how a form simplifies, the strategy behind a comparison, the mex
and xor of impartial games, or why a sum is won.`,
		Example: `  upstar explain '{^|v}'
  upstar explain 'nim(3,4,5)'
  upstar explain --depth 2 '^ > 0'`,
		ValidArgsFunction: completeExpression,
		RunE: a.action(func(ctx context.Context, args []string) error {
			switch {
			case len(args) > 1:
				a.report(place{}, fmt.Errorf("expected one expression, but found %d arguments", len(args)))
				a.hint("%s", quoteHint)
				return nil
			case len(args) == 0 || lang.IsBlank(args[0]):
				return usageError("expected an expression, such as '{^|v}' or 'nim(3,4,5)'")
			case options.Depth < 1 || options.Depth > explain.MaxDepth:
				return usageError(fmt.Sprintf("--depth must be from 1 to %d", explain.MaxDepth))
			}
			session, err := a.settings.newSession()
			if err != nil {
				return err
			}
			bad, err := evaluator{app: a, session: session, asJSON: asJSON}.explain(ctx, args[0], options)
			if hint := shellHint(args, 0); bad && hint != "" {
				a.hint("%s", hint)
			}
			return err
		}),
	}
	cmd.Flags().IntVar(&options.Depth, "depth", 1, "explain `N` levels: each justifies what the one before states")
	cmd.Flags().BoolVar(&options.TeX, "tex", false, "write LaTeX")
	jsonFlag(cmd, &asJSON)
	return cmd
}

// explain answers for one expression, and says whether it was bad input.
func (e evaluator) explain(ctx context.Context, text string, options explain.Options) (bad bool, err error) {
	explanation, err := watch(ctx, e.progress, func(ctx context.Context) (*explain.Explanation, error) {
		return e.session.Explain(ctx, text, options)
	})
	defer printNotes(e.session.Notes())
	switch {
	case err != nil && ctx.Err() != nil:
		return false, err
	case err != nil:
		e.report(place{text: text}, err)
		return statusOf(err) == statusBadInput, nil
	case e.asJSON:
		return false, e.out.printJSON(explanation)
	}
	return false, e.out.print(explanation.String())
}
