// Package count counts sums of games by outcome or by Grundy value, modulo any
// integer m ≥ 1. Nothing here divides by a number that may share a factor with m.
package count

import (
	"math/big"
	"math/bits"

	"github.com/upstar/upstar/internal/limit"
	"github.com/upstar/upstar/internal/num"
)

// maxTable bounds the length of any table of residues.
const maxTable = 1 << 24

// ring is arithmetic on the residues from 0 to modulus - 1, under a meter.
type ring struct {
	*limit.Meter
	modulus num.Int
	word    uint64 // the modulus if it fits 63 bits, and otherwise 0
	long    *big.Int
}

func newRing(m *limit.Meter, modulus num.Int) *ring {
	r := &ring{Meter: m, modulus: modulus, long: modulus.Big()}
	if word, ok := modulus.Int64(); ok {
		r.word = uint64(word)
	}
	return r
}

func (r *ring) of(n int) num.Int { return num.I(n).Mod(r.modulus) }

func (r *ring) add(a, b num.Int) num.Int {
	if r.word == 0 {
		if a = a.Add(b); a.Less(r.modulus) {
			return a
		}
		return a.Sub(r.modulus)
	}
	x, _ := a.Int64()
	y, _ := b.Int64()
	sum := uint64(x) + uint64(y)
	return num.I(int64(min(sum, sum-r.word)))
}

func (r *ring) sub(a, b num.Int) num.Int {
	if a = a.Sub(b); a.Sign() < 0 {
		return a.Add(r.modulus)
	}
	return a
}

// mul takes any a, b ≥ 0, and polls.
func (r *ring) mul(a, b num.Int) num.Int {
	r.Poll()
	x, xFits := a.Int64()
	y, yFits := b.Int64()
	if r.word != 0 && xFits && yFits {
		return num.I(int64(mulMod(uint64(x), uint64(y), r.word)))
	}
	return limit.Arithmetic(r.Meter, r.modulus.BitLen(), func() num.Int {
		z := a.Big()
		return num.FromBig(z.Rem(z.Mul(z, b.Big()), r.long))
	})
}

func mulMod(a, b, m uint64) uint64 {
	high, low := bits.Mul64(a, b)
	if high == 0 {
		return low % m
	}
	return bits.Rem64(high, low, m)
}

// pow takes a negative exponent only if a is coprime to the modulus.
func (r *ring) pow(a, exponent num.Int) num.Int {
	r.Poll()
	if r.word == 1 {
		return num.Int{}
	}
	return limit.Arithmetic(r.Meter, max(r.modulus.BitLen(), exponent.BitLen()), func() num.Int {
		return num.FromBig(new(big.Int).Exp(a.Mod(r.modulus).Big(), exponent.Big(), r.long))
	})
}

// reserve makes room for n entries that each hold a residue and extra bytes.
func (r *ring) reserve(n, extra int) {
	if n > maxTable {
		limit.Exceeded(limit.Fixed, "this count needs a table of more than %d partial sums; use fewer copies, or fewer different values", maxTable)
	}
	size := 24 + extra
	if r.word == 0 {
		size += r.modulus.BitLen()/8 + 16
	}
	if bytes := int64(n) * int64(size); bytes > 1<<16 {
		r.Reserve(bytes)
	}
}

func (r *ring) table(n int) []num.Int {
	r.reserve(n, 0)
	return make([]num.Int, n)
}

// binomials returns row n of Pascal's triangle in O(n) products. The primes that
// divide the modulus are kept apart, exactly, and the other factors have inverses.
func (r *ring) binomials(n int) []num.Int {
	row, coprime := r.table(n+1), r.coprimeParts(n)
	half := n / 2
	numerator, denominator, shared := r.of(1), r.of(1), num.I(1)
	row[0] = numerator
	for j := 1; j <= half; j++ {
		above, below := coprime[n-j+1], coprime[j]
		numerator, denominator = r.mul(numerator, num.I(above)), r.mul(denominator, num.I(below))
		shared = shared.Mul(num.I(int32(n-j+1) / above)).Div(num.I(int32(j) / below))
		row[j] = r.mul(numerator, shared)
	}
	inverse := r.pow(denominator, num.I(-1))
	for j := half; j >= 0; j-- {
		row[j] = r.mul(row[j], inverse)
		row[n-j] = row[j]
		inverse = r.mul(inverse, num.I(coprime[j]))
	}
	return row
}

// coprimeParts returns the greatest divisor, coprime to the modulus, of each number to n.
func (r *ring) coprimeParts(n int) []int32 {
	parts := make([]int32, n+1)
	for i := range parts {
		parts[i] = int32(i)
	}
	for p := 2; p <= n; p++ {
		r.Poll()
		// A composite divisor has already lost its factors.
		if int(parts[p]) != p || !r.modulus.Mod(num.I(p)).IsZero() {
			continue
		}
		for i := p; i <= n; i += p {
			for parts[i]%int32(p) == 0 {
				parts[i] /= int32(p)
			}
		}
	}
	return parts
}
