package takebreak

import (
	"math/bits"

	"github.com/upstar/upstar/internal/limit"
	"github.com/upstar/upstar/internal/octal"
)

// octalTable holds the values of a code that leaves at most two heaps.
type octalTable struct {
	code     Code
	sequence *octal.Sequence // made on first use
	census   []int           // at 2v + parity, how many heaps of that parity have the value v
	counted  int
}

func newOctalTable(c Code) *octalTable { return &octalTable{code: c} }

func (t *octalTable) extend(m *limit.Meter, count int) {
	if t.sequence == nil {
		t.sequence = octal.NewSequence(octal.Code{Digits: t.code.digits, Unequal: t.code.unequal})
	}
	t.sequence.Extend(m, count)
}

func (t *octalTable) values() column {
	if t.sequence == nil {
		return cells[uint16]{}
	}
	return cells[uint16](t.sequence.Values())
}

func (t *octalTable) prove(m *limit.Meter, count int) *proof {
	return provePeriod(m, t.sequence.Values()[:count], t.code)
}

// The steps that the kernels take for a heap, for each rare heap that it is
// split against, and for each split where there is no sparse space.
const (
	stepsPerHeap  = 30
	stepsPerRare  = 0.4
	stepsPerSplit = 0.5
)

func (t *octalTable) cost(count int) func(float64) float64 {
	splits, takes := float64(len(t.code.takes(2))), float64(len(t.code.takes(1)))
	rare := t.rareHeaps(count)
	return func(heaps float64) float64 {
		each := stepsPerRare * float64(rare)
		if rare > count/12 {
			each = stepsPerSplit * heaps / 4
		}
		return heaps * (stepsPerHeap + takes + splits*each)
	}
}

// rareHeaps returns how many of the first count heaps lie in the best sparse
// space, which a Walsh–Hadamard transform of the census finds.
func (t *octalTable) rareHeaps(count int) int {
	if count == 0 {
		return 0
	}
	for values := t.sequence.Values(); t.counted < count; t.counted++ {
		key := 2*int(values[t.counted]) + t.counted&1
		if key >= len(t.census) {
			t.census = append(t.census, make([]int, 1<<bits.Len(uint(key))-len(t.census))...)
		}
		t.census[key]++
	}
	bias := append([]int(nil), t.census...)
	for bit := 1; bit < len(bias); bit *= 2 {
		for i := range bias {
			if i&bit == 0 {
				bias[i], bias[i|bit] = bias[i]+bias[i|bit], bias[i]-bias[i|bit]
			}
		}
	}
	rare := count
	for mask, b := range bias {
		if mask&1 != 0 { // either parity of heap may be the one that is flipped
			b = min(b, -b)
		}
		rare = min(rare, (count+b)/2)
	}
	return rare
}
