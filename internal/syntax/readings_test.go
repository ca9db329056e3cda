package syntax

import (
	"strings"
	"testing"
)

// shared are read alike in the calculator and in book notation.
var shared = [][2]string{
	{"5", "5"}, {"007", "7"}, {"0.75", "3/4"}, {".5", "1/2"}, {"1e18", "1000000000000000000"},
	{"2.5E+1", "25"}, {"25e-2", "1/4"}, {"0e999999999999999999999", "0"}, {"-3", "(- 3)"},
	{"*", "<0 star=1>"}, {"*7", "<0 star=7>"}, {"*(7)", "<0 star=7>"},
	{"*18446744073709551616", "<0 star=18446744073709551616>"},
	{"^", "<0 ups=1>"}, {"^^", "<0 ups=2>"}, {"^3", "<0 ups=3>"}, {"^^^*", "<0 ups=3 star=1>"},
	{"v", "<0 ups=-1>"}, {"vv*", "<0 ups=-2 star=1>"}, {"v3*2", "<0 ups=-3 star=2>"},
	{"^[2]", "<0 series=2>"}, {"v[2]*", "<0 series=-2 star=1>"}, {"v<3>", "<0 power=-3>"},
	{"1^[2]", "<1 series=2>"}, {"1/2^<2>*", "<1/2 power=2 star=1>"},
	{"1*", "<1 star=1>"}, {"1^*2", "<1 ups=1 star=2>"}, {"1/2^*", "<1/2 ups=1 star=1>"},
	{"73/16v9*8", "<73/16 ups=-9 star=8>"}, {"-1^", "<-1 ups=1>"}, {"-(1^)", "(- <1 ups=1>)"},
	{"-^", "(- <0 ups=1>)"}, {"-1/2v", "<-1/2 ups=-1>"}, {"1* + 1^ - 1", "(<1 star=1> + <1 ups=1> - 1)"},
	{"1+*2", "(1 + <0 star=2>)"}, {"1+^3", "(1 + <0 ups=3>)"},
	{"Tiny(2)", "<0 tiny=2>"}, {"-2Tiny(1)", "<-2 tiny=1>"}, {"2miny({2|1})", "<2 miny={2|1}>"},
	{"{|}", "{|}"}, {"{0,*|1}", "{0,<0 star=1>|1}"}, {"{ 1 | }", "{1|}"}, {"{1*|1^}", "{<1 star=1>|<1 ups=1>}"},
	{"{3||2|1}", "{3|{2|1}}"}, {"{4|3||2|1}", "{{4|3}|{2|1}}"}, {"{5|||4,3||2|1}", "{5|{4,3|{2|1}}}"},
	{"{|| |}", "{|{|}}"}, {"{1" + strings.Repeat("|", 1000) + "0}", "{1|0}"},
	{"+-1", "±{1}"}, {"+-(1*)", "±{<1 star=1>}"}, {"+-{0,{2|1}}", "±{0,{2|1}}"}, {"+-{2|1}", "±{{2|1}}"},
	{"3+-1", "(3 + ±{1})"}, {"3 + -1", "(3 + (- 1))"}, {"+-1+-2", "(±{1} + ±{2})"}, {"+1", "1"},

	{"｛０，＊｜１｝", "{0,<0 star=1>|1}"}, {"−1", "(- 1)"}, {"–1", "(- 1)"}, {"±1", "±{1}"},
	{"⇑∗", "<0 ups=2 star=1>"}, {"↓↓↓", "<0 ups=-3>"}, {"1↑3", "<1 ups=3>"}, {"1∗", "<1 star=1>"},
	{"{0∣1}", "{0|1}"}, {"{3‖2|1}", "{3|{2|1}}"}, {"↑²", "<0 power=2>"}, {"∗₂", "<0 star=2>"},
	{"\ufeff{\u00a00\u2009|\u30001\u200b}\r\n", "{0|1}"},
	{`$\{0 \mid \ast\}$`, "{0|<0 star=1>}"}, {`\left\{0\middle|1\right\}`, "{0|1}"},
	{`\frac12`, "1/2"}, {`\frac{1}{2}\uparrow \ast`, "<1/2 ups=1 star=1>"}, {`-\tfrac{3}{4}\downarrow`, "<-3/4 ups=-1>"},
	{`\ast_2`, "<0 star=2>"}, {`\ast_{12}`, "<0 star=12>"}, {`\ast 2`, "<0 star=2>"}, {`\pm 1`, "±{1}"},
	{`\uparrow^2`, "<0 power=2>"}, {`\downarrow^{[3]}`, "<0 series=-3>"}, {`\operatorname{Tiny}(1)`, "<0 tiny=1>"},
}

var calculatorOnly = [][2]string{
	{"", ""}, {" # nothing", ""}, {"1;;2; # two", "1; 2"},
	{"2*3", "(2 * 3)"}, {"10^18", "(10 ** 18)"}, {"10**18", "(10 ** 18)"}, {"2^-1", "(2 ** (- 1))"},
	{"2*-1", "(2 * (- 1))"}, {"2 * -1", "(2 * (- 1))"}, {"3 * ^", "(3 * <0 ups=1>)"}, {"3*^", "(3 * <0 ups=1>)"},
	{"3 * *", "(3 * <0 star=1>)"}, {"2*n", "(2 * n)"}, {"2^n", "(2 ** n)"}, {"2*(3)", "(2 * 3)"},
	{"2^3^2", "(2 ** (3 ** 2))"}, {"-2^2", "(- (2 ** 2))"}, {"1/2^3", "(1 / (2 ** 3))"}, {"1/3", "(1 / 3)"},
	{"1+2*3-4", "(1 + (2 * 3) - 4)"}, {"7//2%3", "(7 // 2 % 3)"}, {"+-1/2", "±{(1 / 2)}"},
	{"*(n+1)", "<0 star=(n + 1)>"}, {"*n", "<0 star=n>"}, {"* + *", "(<0 star=1> + <0 star=1>)"},
	{"{1 * 2|10**18}", "{(1 * 2)|(10 ** 18)}"}, {"{f(10^18)|0}", "{f((10 ** 18))|0}"},
	{"omega^2 - 1/omega", "((omega ** 2) - (1 / omega))"}, {"ω×2", "(omega * 2)"}, {"ω²", "(omega ** 2)"},
	{"2²", "(2 ** 2)"}, {"2⁻¹", "(2 ** -1)"}, {`\omega^{n+1}`, "(omega ** (n + 1))"}, {`\frac{1}{\omega}`, "(1 / omega)"},
	{"^<2>==0", "(<0 power=2> == 0)"}, {"^<2", "(<0 ups=1> < 2)"}, {"^>0", "(<0 ups=1> > 0)"}, {"1*<2", "(<1 star=1> < 2)"},
	{"a≤b or not c≠d and e", "((a <= b) or ((not (c != d)) and e))"},
	{"[]", "[]"}, {"[a, [b],][0][1]", "[a,[b]][0][1]"}, {"f()", "f()"}, {"nim（1，2）", "nim(1,2)"},
	{"value + v2x + tiny", "(value + v2x + tiny)"},
	{`f("a#b\", 'c')`, `f("a#b\","c")`}, {"f(“xo”)", `f("xo")`},
	{"x = 1; f(a, b) = a; g() = 2", "x := 1; f(a,b) := a; g() := 2"}, {"f(a) == 1", "(f(a) == 1)"},
}

var bookOnly = [][2]string{
	{"1/2", "1/2"}, {"+-1/2", "±{1/2}"}, {"1 ^ *", "<1 ups=1 star=1>"},
	{"{1*2|0}", "{<1 star=2>|0}"}, {"{10^18|0}", "{<10 ups=18>|0}"}, {"-1/2^3*2", "<-1/2 ups=3 star=2>"},
}

func checkReadings(t *testing.T, read func(string) (string, error), tables ...[][2]string) {
	for _, table := range tables {
		for _, c := range table {
			if got, err := read(c[0]); err != nil || got != c[1] {
				t.Errorf("%.60s: got %s (%v), want %s", c[0], got, err, c[1])
			}
		}
	}
}

func TestCalculatorReadings(t *testing.T) { checkReadings(t, new(shower).line, shared, calculatorOnly) }

func TestBookReadings(t *testing.T) { checkReadings(t, new(shower).value, shared, bookOnly) }

func TestLongInputThatIsNotTooDeep(t *testing.T) {
	braces := strings.Repeat("{", MaxNesting) + "0" + strings.Repeat("|}", MaxNesting)
	parentheses := strings.Repeat("(", MaxNesting) + "0" + strings.Repeat(")", MaxNesting)
	const terms = 5 * MaxNesting
	checkReadings(t, new(shower).line, [][2]string{
		{braces, braces},
		{parentheses, "0"},
		{strings.Repeat("(-1)+", terms) + "1", "(" + strings.Repeat("(- 1) + ", terms) + "1)"},
		{strings.Repeat("^", terms), "<0 ups=50000>"},
	})
}
