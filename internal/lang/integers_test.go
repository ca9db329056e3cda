package lang

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"
)

// randomInt is positive, and often near the size at which machine words overflow.
func randomInt(r *rand.Rand) *big.Int {
	n := big.NewInt(1)
	for range []int{0, 3, 31, 61, 62, 63, 64, 150}[r.IntN(8)] {
		n.Lsh(n, 1).SetBit(n, 0, r.UintN(2))
	}
	return n
}

func TestIntegersAgainstMathBig(t *testing.T) {
	r, s := rand.New(rand.NewPCG(1, 2)), testSession()
	z := func() *big.Int { return new(big.Int) }
	for range 200 {
		a, b, m := randomInt(r), randomInt(r), randomInt(r)
		if r.IntN(2) == 0 {
			a.Neg(a)
		}
		expect(t, s, fmt.Sprintf("a = %v; b = %v; m = %v", a, b, m), "")
		gcd, ratio := z().GCD(nil, nil, a, b), new(big.Rat).SetFrac(a, b)
		for line, want := range map[string]any{
			"a + b": z().Add(a, b), "a - b": z().Sub(a, b), "a * b": z().Mul(a, b), "a / b": ratio.RatString(),
			"a // b": z().Div(a, b), "a % b": z().Mod(a, b), "floor(a / b)": z().Div(a, b), "a < b": a.Cmp(b) < 0,
			"a^3": z().Exp(a, big.NewInt(3), nil), "abs(a)": z().Abs(a), "isqrt(b)": z().Sqrt(b),
			"gcd(a, b)": gcd, "lcm(a, b)": z().Div(z().Abs(z().Mul(a, b)), gcd),
			"bit_and(a, b)": z().And(a, b), "bit_or(a, b)": z().Or(a, b), "nim_sum([b, m])": z().Xor(b, m),
			"bit_length(b)": b.BitLen(), "ctz(a)": a.TrailingZeroBits(), "popcount(b)": strings.Count(b.Text(2), "1"),
			"lowbit(a)": z().Lsh(big.NewInt(1), a.TrailingZeroBits()), "ilog(7, b)": len(b.Text(7)) - 1,
			"mod_pow(a, b, m)":      z().Exp(z().Mod(a, m), b, m),
			"max(a, b) - min(a, b)": z().Abs(z().Sub(a, b)),
			"gcd(a, m) > 1 or (a * mod_inverse(a, m) - 1) % m == 0": true,
		} {
			if got, err := s.Eval(t.Context(), line); got != fmt.Sprint(want) {
				t.Errorf("with a, b, m = %v, %v, %v: %s = %s (%v), want %v", a, b, m, line, got, err, want)
			}
		}
	}
}
