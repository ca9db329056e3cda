package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/upstar/upstar/internal/lang"
	"github.com/upstar/upstar/internal/table"
)

func (a *app) tableCommand() *cobra.Command {
	var options lang.TableOptions
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "table EXPRESSION RANGE...",
		Short: "Tabulate an expression, and find the pattern in it",
		RunE: a.action(func(ctx context.Context, args []string) error {
			if len(args) < 2 {
				return usageError("expected an expression and a range, as in 'kayles(n)' n=0..100")
			}
			session, err := a.settings.newSession()
			if err != nil {
				return err
			}
			r, err := session.Table(ctx, args[0], args[1:], options)
			if bad, ok := errors.AsType[lang.RangeError](err); ok {
				return usageError(bad)
			}
			if r != nil && asJSON {
				_ = r.WriteJSON(a.out)
			} else if r != nil {
				for i := range min(r.Len(), 200) {
					fmt.Fprint(a.out, table.Text(r.Cell(i)), " ")
				}
				for _, p := range r.Patterns {
					fmt.Fprintf(a.out, "\n%s: %s\n  %s", p.Of, p.Text, p.Formula)
				}
				fmt.Fprintln(a.out, "\n", r.NearMisses, r.At)
			}
			return err
		}),
	}
	cmd.Flags().BoolVar(&options.NoPatterns, "no-patterns", false, "do not look for a pattern")
	cmd.Flags().StringArrayVar(&options.At, "at", nil, "also give the value at a `point`, such as n=1e18")
	jsonFlag(cmd, &asJSON)
	return cmd
}
