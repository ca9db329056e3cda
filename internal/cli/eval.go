package cli

import (
	"context"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/upstar/upstar/internal/lang"
	"github.com/upstar/upstar/internal/notation"
	"github.com/upstar/upstar/internal/textfile"
)

func (a *app) evalCommand() *cobra.Command {
	var files []string
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "eval [EXPRESSION...]",
		Short: "Print the value of each expression",
		Long: `Print the value of each expression, one to a line, carrying on after an error.
Files are read first, then the arguments, and all share their variables.
An expression may begin with a minus sign. Quote it to keep it from the shell.`,
		Example: `  upstar eval '{0|*} + ^' -1/2 'domineering(3,3)'
  upstar eval 'g = {2|-1}' 'g + g'
  upstar eval --json -f positions.txt`,
		ValidArgsFunction: completeExpression,
		RunE: a.action(func(ctx context.Context, args []string) error {
			if len(files) == 0 && !slices.ContainsFunc(args, func(arg string) bool { return !lang.IsBlank(arg) }) {
				return usageError("expected an expression, or -f FILE")
			}
			return a.eval(ctx, files, args, asJSON)
		}),
	}
	cmd.Flags().StringArrayVarP(&files, "file", "f", nil, "evaluate each line of a `file`; - is standard input")
	a.styleFlags(cmd)
	jsonFlag(cmd, &asJSON)
	return cmd
}

func (a *app) styleFlags(cmd *cobra.Command) {
	add := func(name, usage string, style notation.Style) {
		cmd.Flags().BoolFunc(name, usage, func(text string) error {
			on, err := strconv.ParseBool(text)
			if on {
				a.style = style
			}
			return err
		})
	}
	add("unicode", "print values with symbols such as ↑, ∗ and ω", notation.Unicode)
	add("tex", "print values as TeX, for mathematics mode", notation.TeX)
	cmd.MarkFlagsMutuallyExclusive("unicode", "tex")
}

// evaluator answers lines of input. Its methods report a line's own faults and
// go on; they return only errors that end the run.
type evaluator struct {
	*app
	session *lang.Session
	asJSON  bool
}

func (a *app) eval(ctx context.Context, files, args []string, asJSON bool) error {
	session, err := a.settings.newSession()
	if err != nil {
		return err
	}
	e := evaluator{a, session, asJSON}
	for _, name := range files {
		if err := e.file(ctx, name); err != nil {
			return err
		}
	}
	return e.arguments(ctx, args)
}

func (e evaluator) file(ctx context.Context, name string) error {
	return e.eachLine(name, func(at place) error {
		_, err := e.line(ctx, at)
		return err
	})
}

func (e evaluator) eachLine(name string, use func(place) error) error {
	in, name, err := openInput(name)
	if err != nil {
		return err
	}
	defer in.Close()
	for lines := textfile.NewReader(in); ; {
		line, err := lines.Next()
		at := place{string(line), name, lines.Number()}
		switch err {
		case nil:
			err = use(at)
		case textfile.ErrTooLong:
			err = e.refuse(at, err)
		case io.EOF:
			return nil
		default:
			return cannotRead(name, err)
		}
		if err != nil {
			return err
		}
	}
}

// openInput opens a file, or standard input for "-", and names it for messages.
func openInput(name string) (in io.ReadCloser, shown string, err error) {
	if name == "-" {
		return io.NopCloser(os.Stdin), "<stdin>", nil
	}
	if in, err = os.Open(name); err != nil {
		return nil, name, cannotRead(name, err)
	}
	return in, name, nil
}

func cannotRead(name string, err error) error {
	return fmt.Errorf("cannot read %s: %w", shorten(name, longestFileName), withoutPath(err))
}

func (e evaluator) arguments(ctx context.Context, args []string) error {
	hint := ""
	for i, arg := range args {
		if hint == fileHint && !e.asJSON && isFile(arg) {
			continue // one message is enough for a whole directory
		}
		at := place{text: arg}
		if len(args) > 1 {
			at.line = i + 1
		}
		bad, err := e.line(ctx, at)
		if err != nil {
			return err
		}
		if bad && hint == "" {
			hint = shellHint(args, i)
		}
	}
	if hint != "" {
		e.hint("%s", hint)
	}
	return nil
}

// line answers one line, and says whether it was bad input.
func (e evaluator) line(ctx context.Context, at place) (bad bool, err error) {
	if lang.IsBlank(at.text) {
		return false, nil
	}
	result, err := watch(ctx, e.progress, func(ctx context.Context) (string, error) {
		result, err := e.session.Eval(ctx, at.text)
		return notation.Restyle(result, e.style), err
	})
	if err == nil {
		defer printNotes(e.session.Notes())
	}
	switch {
	case err != nil && ctx.Err() != nil:
		return false, err
	case err != nil:
		return statusOf(err) == statusBadInput, e.refuse(at, err)
	case e.asJSON:
		return false, e.out.printJSON(struct {
			Input  string `json:"input"`
			Result string `json:"result"`
		}{at.text, result})
	case result != "":
		return false, e.out.print(result + "\n")
	}
	return false, nil
}

func printNotes(notes []string) {
	for _, note := range notes {
		fmt.Fprintln(os.Stderr, "note:", escape(note))
	}
}

func (e evaluator) refuse(at place, err error) error {
	if !e.asJSON {
		e.report(at, err)
		return nil
	}
	e.raiseStatus(statusOf(err))
	return e.out.printJSON(struct {
		Input string `json:"input"`
		Error string `json:"error"`
	}{at.text, describe(at, err)})
}
