package lang

import "testing"

// Game programs and textbooks often get these wrong. The values come from the
// definitions, by a short argument or a plain recursion, and not from upstar.
var pitfalls = map[string][][2]string{
	"a Conway product with a nimber is impartial": {
		{"conway_product(*, ^)", "*2"}, {"conway_product(v, *2)", "*3"},
	},
	"copies of a square board cancel in pairs": {
		{"outcome(domineering(5,5) + domineering(3,3) + domineering(5,5) + domineering(3,3))", "P"},
	},
	"book notation": {
		{`game("3/4^^*3") - 3/4 - ^ - ^`, "*3"}, {`game("{6/16|8/16}")`, "7/16"}, {`game("12/4")`, "3"}, {"{0,*|0}", "^*"},
	},
	"a stalk halves only after its first change of colour": {
		{`hackenbush("RRBR")`, "-7/4"}, {`hackenbush("BRBB")`, "7/8"},
	},
	"a green cycle fuses to its parity": {
		{`hackenbush([[0,1,"G"],[1,2,"G"],[2,3,"G"],[3,4,"G"],[4,1,"G"]])`, "*"},
		{`hackenbush([[0,1,"G"],[1,2,"G"],[2,3,"G"],[3,4,"G"],[4,2,"G"]])`, "*3"},
	},
	"no heaps and empty heaps": {
		{"nim([])", "0"}, {"kayles(0,0,4)", "*"}, {"kayles(3)", "*3"},
	},
	"nim products use the top bit of a word": {
		{"nim_product(2^63, 2^63)", "16017865340936038689"}, {"nim_product(2^64 - 2, 2^63 + 1)", "9223372033328807934"},
	},
	"a subtraction set with gaps is not Nim or Bash": {
		{"each(n, 0, 12, grundy(subtraction([3,7], n)))", "[0,0,0,1,1,1,0,2,2,1,0,0,0]"},
		{"compare(nim(6), subtraction([2,3,6], 6))", "||"},
	},
	"octal moves may split a heap": {
		{`[octal("0.07", 14), octal("0.07", 33), octal("0.77", 15), octal("0.77", 27)]`, "[*4,*7,*7,*8]"},
	},
	"misère Nim differs only with no large heap": {
		{"misere_outcome(nim(1,1,1))", "P"}, {"misere_outcome(nim(1,1,1,1))", "N"}, {"misere_outcome(nim(0,0))", "N"},
		{"misere_outcome(nim(1,1,1,5))", "N"}, {"misere_outcome(nim(2,2))", "P"},
	},
	"equal parts need not cancel in misère play": {
		{"misere_outcome(kayles(4) + kayles(4))", "N"}, {"misere_outcome(kayles(6) + kayles(6))", "P"},
	},
	"close fractions": {
		{"max(24/17, 17/12)", "17/12"},
		{"compare((2*omega - 1)/(5*omega), 2/5)", "<"}, {"compare((2*omega - 1)/(5*omega), 3/8)", ">"},
	},
	"options that are numbers in disguise": {
		{"{{1/2|2},3/4|}", "2"}, {"{{-2|2}|{0|1},5}", "1/4"},
	},
	"cooling at and past the temperature": {
		{"cool({7|1}, 3)", "4*"}, {"cool({7|1}, 25/8)", "4"}, {"freeze({3|-2})", "1/2*"}, {"freeze(-3/16)", "-3/16"},
	},
	"nimbers written out": {
		{"{0,*,*2,*3,*4|0,*,*2,*3,*4}", "*5"}, {"{0,*,*2,*4|0,*,*2,*4}", "*3"},
	},
	"negation exchanges the sides": {
		{"-{5|2}", "{-2|-5}"}, {"{6|3||-1} - {6|3||-1}", "0"}, {"-Miny(1/2)", "Tiny(1/2)"},
	},
	"reduction reaches every depth": {
		{`reduced(game("{5^|3*||-2v*}"))`, "{5|3||-2}"}, {"reduced({1,{2|1*}|-3})", "{2|1||-3}"},
	},
	"toads and frogs stay on the strip": {
		{`[toads_frogs("TTFF"), toads_frogs("T.."), toads_frogs(".F"), toads_frogs("F.T")]`, "[0,2,-1,0]"},
	},
	"Col on graphs with triangles": {
		{"col([[0,1],[1,2],[2,0],[2,3]])", "*"}, {"col([[0,1],[1,2],[2,0],[2,3],[3,4],[4,2]])", "0"},
	},
}

func TestPitfalls(t *testing.T) {
	for name, cases := range pitfalls {
		t.Run(name, func(t *testing.T) {
			for _, c := range cases {
				expect(t, testSession(), c[0], c[1])
			}
		})
	}
}
