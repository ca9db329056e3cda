package octal

import "math/bits"

func (s *Sequence) isRare(v int) bool { return bits.OnesCount16(uint16(v)&s.mask)&1 == 0 }

func (s *Sequence) chooseMask() {
	w := make([]int, s.bound)
	for _, v := range s.values {
		w[v]++
	}
	for h := 1; h < len(w); h *= 2 {
		for i := range w {
			if i&h == 0 {
				w[i], w[i+h] = w[i]+w[i+h], w[i]-w[i+h]
			}
		}
	}
	s.mask, s.rare, s.review = 0, nil, 2*len(s.values)
	for mask := range w {
		if w[mask] < w[s.mask] {
			s.mask = uint16(mask)
		}
	}
	for n, v := range s.values {
		if n > 0 && s.isRare(int(v)) {
			s.rare = append(s.rare, n)
		}
	}
}

func (s *Sequence) mex(seen []bool, n int) int {
	clear(seen)
	g := s.values
	for k, d := range s.code.Digits {
		if k > 0 && (k == n && d&1 != 0 || k < n && d&2 != 0) {
			seen[g[n-k]] = true
		}
		for _, a := range s.rare {
			if d&4 == 0 || a >= n-k {
				break
			}
			if !s.code.Unequal || 2*a != n-k {
				seen[g[a]^g[n-k-a]] = true
			}
		}
	}
	for a, v := 1, 0; ; a++ {
		for seen[v] {
			v++
		}
		if !s.isRare(v) || 2*a > n {
			return v
		}
		for k, d := range s.code.Digits {
			if b := n - k - a; d&4 != 0 && (a < b || a == b && !s.code.Unequal) {
				seen[g[a]^g[b]] = true
			}
		}
	}
}
