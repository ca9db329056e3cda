package games_test

import (
	"context"
	"fmt"
	"log"
	"math/big"
	"slices"
	"testing"

	"github.com/upstar/upstar"
	"github.com/upstar/upstar/games"
)

func ExampleNew() {
	heaps, err := games.New("nim", 3, 4, 5)
	if err != nil {
		log.Fatal(err)
	}
	var solver upstar.Solver
	moves, err := solver.WinningMoves(context.Background(), heaps, upstar.Left, 10)
	if err != nil {
		log.Fatal(err)
	}
	for _, m := range moves {
		fmt.Println(m.Words, "→", m.To)
	}
	// Output: take 2 from heap 1 → nim(1,4,5)
}

func TestArguments(t *testing.T) {
	for _, c := range []struct {
		name string
		args []any
		want string
	}{
		{"nim", nil, "nim()"},
		{"NIM", []any{[]uint8{1, 2}}, "nim(1,2)"},
		{"nim", []any{uint64(1 << 63), new(big.Int).Lsh(big.NewInt(1), 64)}, "nim(9223372036854775808,18446744073709551616)"},
		{"domineering", []any{2, 1}, `domineering(".|.")`},
		{"nim", []any{1, -1}, "nim, argument 2: expected a whole number, 0 or more, but found -1"},
		{"nim", []any{1.5}, "nim, argument 1: expected a whole number, 0 or more, but found a float64"},
		{"nim", []any{nil}, "nim, argument 1: expected a whole number, 0 or more, but found a <nil>"},
		{"toads_frogs", nil, `toads_frogs: expected toads_frogs("TT.FF"), but found 0 arguments`},
		{"chess", nil, `no ruleset is named "chess"`},
	} {
		p, err := games.New(c.name, c.args...)
		got := p.String()
		if err != nil {
			got = err.Error()
		}
		if got != c.want {
			t.Errorf("New(%q, %v) gives %s, want %s", c.name, c.args, got, c.want)
		}
	}
}

func TestNames(t *testing.T) {
	if names := games.Names(); !slices.IsSorted(names) || !slices.Contains(names, "domineering") {
		t.Errorf("Names() = %v", names)
	}
}
