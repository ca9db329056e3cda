package upstar_test

import (
	"regexp"
	"testing"

	"github.com/upstar/upstar"
	"github.com/upstar/upstar/surreal"
)

// costly matches text that may ask for long work, on which the Parse functions set no limit.
var costly = regexp.MustCompile(`(?s)\p{Nd}{3}|\p{Nd}[eE]|.{48}`)

// FuzzParseReadsBack requires that what either Parse accepts prints as text with the same value.
func FuzzParseReadsBack(f *testing.F) {
	for _, text := range []string{
		"{3||2|1}", "1/2^*", "+-1 + Tiny(2)", "-2Miny(1/4)", "v<3>", "^[2]*3", "+-{0,{2|1}}", "｛０，＊｜１｝", `$\{0\mid\frac12\}$`,
		"omega^2 - 1/omega", "(ω+1)/(ω-1/3)", "omega^(1/omega)*2", "-0.75", `\omega^{\omega}`,
	} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if costly.MatchString(text) {
			t.Skip()
		}
		const longest = 4096
		if g, err := upstar.Parse(text); err == nil {
			if printed, err := g.MarshalText(); err == nil && len(printed) < longest {
				if again, err := upstar.Parse(string(printed)); err != nil || again != g {
					t.Errorf("the game %q prints %s, which reads back as %v (%v)", text, printed, again, err)
				}
			}
		}
		if x, err := surreal.Parse(text); err == nil {
			if printed, err := x.MarshalText(); err == nil && len(printed) < longest {
				if again, err := surreal.Parse(string(printed)); err != nil || again.String() != string(printed) {
					t.Errorf("the number %q prints %s, which reads back as %v (%v)", text, printed, again, err)
				}
			}
		}
	})
}
