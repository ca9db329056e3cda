package lang

import (
	"github.com/upstar/upstar/internal/arg"
	"github.com/upstar/upstar/internal/engine"
	"github.com/upstar/upstar/internal/num"
	"github.com/upstar/upstar/internal/syntax"
)

func (e *evaluator) unary(u *syntax.Unary) any {
	a := e.operand(u.Operand)
	if u.Op == syntax.Not {
		return !truth(a)
	}
	if x, ok := a.Value.(num.Rat); ok {
		return x.Neg()
	}
	return e.position(a).Neg()
}

func (e *evaluator) chain(c *syntax.Chain) any {
	switch op := c.Links[0].Op; {
	case op == syntax.And || op == syntax.Or:
		return e.logic(c, op == syntax.Or)
	case op == syntax.Plus || op == syntax.Minus:
		return e.sum(c)
	case op.IsComparison():
		return e.comparison(e.operand(c.First), op, e.operand(c.Links[0].Operand))
	}
	return e.product(c)
}

// logic stops at the first operand that equals decisive.
func (e *evaluator) logic(c *syntax.Chain, decisive bool) bool {
	result := truth(e.operand(c.First))
	for i := 0; i < len(c.Links) && result != decisive; i++ {
		result = truth(e.operand(c.Links[i].Operand))
	}
	return result
}

// sum adds numbers as it goes. From the first game on, it keeps the terms.
func (e *evaluator) sum(c *syntax.Chain) any {
	total, span := e.eval(c.First), c.First.Where()
	var terms []engine.Term
	for _, link := range c.Links {
		v := e.eval(link.Operand)
		// A number such as 1/3 is no game, so what it meets must equal a number.
		if isNonDyadic(v) || isNonDyadic(total) {
			if terms != nil {
				total, terms = engine.Sum(terms...), nil
			}
			total, v = e.Simplify(total), e.Simplify(v)
		}
		x, totalIsNumber := total.(num.Rat)
		if y, isNumber := v.(num.Rat); totalIsNumber && isNumber && terms == nil {
			total, span = e.arithmetic(x, link, y), span.To(link.Operand.Where())
			continue
		}
		if terms == nil {
			terms = append(terms, e.position(e.placed(total, span)).Term())
		}
		t := e.position(e.placed(v, link.Operand.Where())).Term()
		if link.Op == syntax.Minus {
			t.Times = num.I(-1)
		}
		terms = append(terms, t)
	}
	if terms == nil {
		return total
	}
	return engine.Sum(terms...)
}

func isNonDyadic(v any) bool {
	x, ok := v.(num.Rat)
	return ok && !x.IsDyadic()
}

func (e *evaluator) product(c *syntax.Chain) any {
	total, span := e.eval(c.First), c.First.Where()
	for _, link := range c.Links {
		a, b := e.placed(total, span), e.operand(link.Operand)
		if link.Op == syntax.Times {
			total = e.multiply(a, link, b)
		} else {
			total = e.arithmetic(a.Rat(), link, b.Rat())
		}
		span = span.To(link.Operand.Where())
	}
	return total
}

// multiply keeps an integer times a position unreduced, and evaluates a
// position only if it must turn out to be the number.
func (e *evaluator) multiply(a arg.Arg, link syntax.Link, b arg.Arg) any {
	for _, simplified := range [...]*arg.Arg{nil, &a, &b} {
		if simplified != nil {
			simplified.Value = e.Simplify(simplified.Value)
		}
		x, aIsNumber := a.Value.(num.Rat)
		y, bIsNumber := b.Value.(num.Rat)
		switch {
		case aIsNumber && bIsNumber:
			return e.arithmetic(x, link, y)
		case aIsNumber && x.IsInt():
			return e.position(b).Times(x.Num())
		case bIsNumber && y.IsInt():
			return e.position(a).Times(y.Num())
		}
	}
	for _, operand := range [...]arg.Arg{a, b} {
		if _, isNumber := operand.Value.(num.Rat); !isNumber {
			e.position(operand)
		}
	}
	e.fail(link.At, "a game that is not a number can be multiplied only by an integer; other products are norton(G, U) and conway_product(G, H)")
	return nil
}
