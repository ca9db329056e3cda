package shortest

import (
	"strconv"
	"strings"
)

// How tightly each form binds.
const (
	disjunction = iota
	conjunction
	comparison
	sum
	product
	atom
)

var spellings = [...]struct {
	text  string
	binds int
}{
	add: {"+", sum}, sub: {"-", sum}, mul: {"*", product}, div: {"//", product}, mod: {"%", product},
	xor: {"xor", atom}, least: {"min", atom}, most: {"max", atom}, bitAnd: {"bit_and", atom}, bitOr: {"bit_or", atom},
	gcd: {"gcd", atom}, abs: {"abs", atom}, lowbit: {"lowbit", atom}, ctz: {"ctz", atom},
	popcount: {"popcount", atom}, bitLength: {"bit_length", atom}, isqrt: {"isqrt", atom},
	equal: {"==", comparison}, unequal: {"!=", comparison}, less: {"<", comparison}, atMost: {"<=", comparison},
	greater: {">", comparison}, atLeast: {">=", comparison}, and: {"and", conjunction}, or: {"or", disjunction},
}

// Format writes e for the calculator. A variable's name may be a product or a remainder.
func (e *Expr) Format(names []string) string { return e.format(names, disjunction) }

// format brackets e unless it binds at least so tightly.
func (e *Expr) format(names []string, tightly int) string {
	text, binds := spellings[e.op].text, spellings[e.op].binds
	switch {
	case e.op == constant:
		return strconv.FormatInt(e.number, 10)
	case e.op == variable:
		if text, binds = names[e.number], atom; strings.Contains(text, " ") {
			binds = product
		}
	case e.y == nil:
		text += "(" + e.x.Format(names) + ")"
	case binds == atom:
		text += "(" + e.x.Format(names) + ", " + e.y.Format(names) + ")"
	case e.op == mul && e.y.op == constant:
		text = e.y.Format(names) + " * " + e.x.format(names, atom)
	case e.op == add:
		text = e.x.format(names, sum) + " + " + e.y.format(names, sum)
	default:
		text = e.x.format(names, binds) + " " + text + " " + e.y.format(names, binds+1)
	}
	if binds < tightly {
		return "(" + text + ")"
	}
	return text
}
