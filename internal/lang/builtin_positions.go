package lang

import (
	"github.com/upstar/upstar/internal/arg"
	"github.com/upstar/upstar/internal/rulesets"
)

const positionsArea = "positions"

func init() {
	for _, r := range rulesets.All() {
		builtins[r.Name] = &builtin{Signature: r.Signature, area: positionsArea,
			call: func(e *evaluator, args arg.Arg) any { return r.Build(e.w, args) }}
	}
}
