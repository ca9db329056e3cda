package rulesets

import (
	"fmt"
	"strings"

	"github.com/upstar/upstar/internal/arg"
	"github.com/upstar/upstar/internal/engine"
	"github.com/upstar/upstar/internal/num"
)

// heapsFrom reads the heaps that make up the arguments from i on.
func heapsFrom(args arg.Arg, i int) []num.Int { return arg.Map(args.From(i), arg.Arg.Natural) }

// formatHeaps returns a Format that writes name(parameters…, heaps…).
func formatHeaps(name string, parameters ...string) func([]num.Int) string {
	return func(heaps []num.Int) string {
		var out strings.Builder
		out.WriteString(name + "(" + strings.Join(parameters, ","))
		for i, heap := range heaps {
			if i > 0 || len(parameters) > 0 {
				out.WriteByte(',')
			}
			out.WriteString(heap.String())
		}
		return out.String() + ")"
	}
}

// describeTake names a move that makes one heap smaller.
func describeTake(step engine.Step[num.Int]) string {
	return fmt.Sprintf("take %v from heap %d", step.From.Sub(step.To[0]), step.Part+1)
}
