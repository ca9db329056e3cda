package star

import (
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/upstar/upstar/internal/limit"
)

// The interpreter has no budget for memory, and checks nothing inside one
// operation. This file guards the operations that can make much from little.

const (
	// maxItems bounds a list that is made in one step.
	maxItems = 1 << 28
	// itemSize is the bytes of one starlark.Value.
	itemSize = 16
	// shortLength is too few items to need a guard.
	shortLength = 1 << 16
)

// reserve fails unless count more items of the given size would fit.
func reserve(thread *starlark.Thread, count float64, size int64) {
	if count < shortLength {
		return
	}
	r := runnerOf(thread)
	r.noteLineIfStopped(func() {
		if count > maxItems {
			limit.Exceeded(limit.Fixed, "a list would have more than %d items, which is the limit", maxItems)
		}
		r.meter.Reserve(int64(count) * size)
	})
}

// collecting guards a standard function that copies its shortest argument.
func collecting(name string, size int64) *starlark.Builtin {
	standard := starlark.Universe[name].(*starlark.Builtin)
	return starlark.NewBuiltin(name, func(thread *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
		shortest := -1
		for _, v := range args {
			if n := starlark.Len(v); n >= 0 && (shortest < 0 || n < shortest) {
				shortest = n
			}
		}
		reserve(thread, float64(shortest), size)
		return standard.CallInternal(thread, args, kwargs)
	})
}

type standardRange interface {
	starlark.Sliceable
	starlark.Sequence
	starlark.Comparable
	starlark.Container
}

// longRange is a range that meets the limits even when the interpreter walks
// it in one step, as for max(r) or f(*r).
type longRange struct {
	standardRange
	meter *limit.Meter
	// owner is the runner that made the range, until that is frozen.
	owner *runner
}

func guardedRange(thread *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	v, err := starlark.Universe["range"].(*starlark.Builtin).CallInternal(thread, args, kwargs)
	if err != nil || starlark.Len(v) <= maxUnwatchedRange {
		return v, err
	}
	r := runnerOf(thread)
	return &longRange{v.(standardRange), r.meter, r}, nil
}

// maxUnwatchedRange takes under a second and 100 MiB to walk and copy.
const maxUnwatchedRange = 1 << 21

// Type differs from a range's, whose comparison would take r for one of its own.
func (r *longRange) Type() string { return "long range" }

// Freeze lets go of limits that end with loading.
func (r *longRange) Freeze() { r.meter, r.owner = nil, nil }

func (r *longRange) CompareSameType(op syntax.Token, y starlark.Value, depth int) (bool, error) {
	return r.standardRange.CompareSameType(op, y.(*longRange).standardRange, depth)
}

func (r *longRange) Iterate() starlark.Iterator {
	if r.meter == nil {
		return r.standardRange.Iterate()
	}
	return &watchedIterator{Iterator: r.standardRange.Iterate(), of: r}
}

type watchedIterator struct {
	starlark.Iterator
	of    *longRange
	count uint64
}

func (it *watchedIterator) Next(v *starlark.Value) bool {
	if it.count++; it.count%shortLength == 0 {
		m := it.of.meter
		check := func() {
			if m.Poll(); it.count > maxSteps && m.Timeout == 0 {
				tooManySteps()
			}
		}
		it.of.owner.noteLineIfStopped(check)
	}
	return it.Iterator.Next(v)
}

// repeatGuard is a name that no script can spell.
const repeatGuard = "<repeat>"

// guardRepeats rewrites [a, b] * n as [a, b] * repeatGuard(n, 2).
func guardRepeats(file *syntax.File) {
	walk(file, func(n syntax.Node) {
		product, ok := n.(*syntax.BinaryExpr)
		if !ok || product.Op != syntax.STAR {
			return
		}
		guard := func(list syntax.Expr, count *syntax.Expr) {
			if items, ok := list.(*syntax.ListExpr); ok {
				length := &syntax.Literal{Token: syntax.INT, TokenPos: product.OpPos, Value: int64(len(items.List))}
				*count = &syntax.CallExpr{Fn: &syntax.Ident{NamePos: product.OpPos, Name: repeatGuard},
					Lparen: product.OpPos, Args: []syntax.Expr{*count, length}, Rparen: product.OpPos}
			}
		}
		guard(product.X, &product.Y)
		guard(product.Y, &product.X)
	})
}

func reserveRepeat(thread *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, _ []starlark.Tuple) (starlark.Value, error) {
	if count, ok := args[0].(starlark.Int); ok {
		reserve(thread, float64(count.Float()*args[1].(starlark.Int).Float()), itemSize)
	}
	return args[0], nil
}
