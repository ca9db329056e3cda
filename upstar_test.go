package upstar_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/upstar/upstar"
)

func TestGameMethods(t *testing.T) {
	for text, want := range map[string]string{
		"0":        "0 P 0 true true [] [] 0/1 0",
		"-3/4":     "3/4 R 3 false false [-1] [-1/2] -3/4 <nil>",
		"*2":       "*2 N 2 true true [0 *] [0 *] <nil> 2",
		"Tiny(1)":  "Miny(1) L 3 true false [0] [{0|-1}] <nil> <nil>",
		"{1*2|-1}": "{1|-1+*2} N 4 false false [1+*2] [-1] <nil> <nil>",
	} {
		g := must(upstar.Parse(text))
		number, _ := g.Number()
		grundy, _ := g.Grundy()
		got := fmt.Sprintln(g.Neg(), g.Outcome(), g.Birthday(), g.IsInfinitesimal(), g.IsAllSmall(),
			slices.Collect(g.Options(upstar.Left)), slices.Collect(g.Options(upstar.Right)), describe(number), grundy)
		if got != want+"\n" {
			t.Errorf("%s: got %swant %s", text, got, want)
		}
	}
}

func describe(x *big.Rat) string {
	if x == nil {
		return "<nil>"
	}
	return x.String()
}

func TestConstructors(t *testing.T) {
	half := must(upstar.Number(big.NewRat(2, 4)))
	if g := must(upstar.FromOptions([]upstar.Game{{}}, []upstar.Game{upstar.Int(1)})); g != half {
		t.Errorf("{0|1} = %v, want %v", g, half)
	}
	if g, err := upstar.Number(big.NewRat(1, 3)); err == nil {
		t.Errorf("1/3 became %v", g)
	}
	if g, err := upstar.Parse("{1|"); err == nil || errors.Is(err, upstar.ErrLimit) {
		t.Errorf("Parse gave %v, %v; want bad input", g, err)
	}
}

func TestEqualValuesAreEqualAcrossGoroutines(t *testing.T) {
	games := make([]upstar.Game, 8)
	var running sync.WaitGroup
	for i := range games {
		running.Go(func() { games[i] = must(upstar.Parse([]string{"+-1 + +-2", "{3|1||-1|-3}"}[i%2])) })
	}
	running.Wait()
	if len(slices.Compact(games)) != 1 {
		t.Errorf("got different values: %v", games)
	}
}

func TestJSON(t *testing.T) {
	var games []upstar.Game
	if err := json.Unmarshal([]byte(`["{0|*}","1*2"]`), &games); err != nil {
		t.Fatal(err)
	}
	if got := string(must(json.Marshal(games))); got != `["^","1+*2"]` {
		t.Errorf("got %s", got)
	}
}

func TestTooLongToPrint(t *testing.T) {
	var switches []upstar.Game
	for n := range 24 {
		switches = append(switches, must(upstar.Parse(fmt.Sprint("+-", n+1))))
	}
	g := must(upstar.Sum(switches...))
	if _, err := g.MarshalText(); !errors.Is(err, upstar.ErrLimit) {
		t.Errorf("MarshalText gave %v, want a limit", err)
	}
	if _, err := upstar.Parse(g.String()); err == nil {
		t.Errorf("%v reads back as a value", g)
	}
}

func stepBy(step func(int) int) *upstar.Rules[int] {
	return &upstar.Rules[int]{Impartial: true, Moves: func(n int, _ upstar.Player, to *upstar.Options[int]) { to.Add(step(n)) }}
}

func TestSolverErrors(t *testing.T) {
	solver := upstar.Solver{Memory: 128 << 20}
	endless := stepBy(func(n int) int { return n + 1 }).Position(0)
	if _, err := solver.Value(t.Context(), endless); !errors.Is(err, upstar.ErrLimit) {
		t.Errorf("endless play gave %v, want a limit", err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), time.Millisecond)
	defer cancel()
	if _, err := new(upstar.Solver).Value(ctx, endless); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("a deadline gave %v", err)
	}
	cycle := stepBy(func(n int) int { return (n + 1) % 3 }).Position(0)
	if _, err := solver.Value(t.Context(), cycle); err == nil || !strings.Contains(err.Error(), "0 → 1 → 2 → 0") {
		t.Errorf("a cycle gave %v", err)
	}
	if _, err := solver.Value(t.Context(), new(upstar.Rules[int]).Position(0)); err == nil {
		t.Error("rules with no Moves have a value")
	}
}

func TestHooksAndSums(t *testing.T) {
	// A heap of Nim whose sign does not matter, with a formula for small heaps.
	rules := &upstar.Rules[int]{
		Impartial: true,
		Moves: func(n int, _ upstar.Player, to *upstar.Options[int]) {
			for k := range max(n, -n) {
				to.Add(-k)
			}
		},
		Canonical: func(n int) int { return max(n, -n) },
		Value:     func(n int) (upstar.Game, bool) { return upstar.Nimber(uint64(n)), n < 3 },
	}
	p := rules.Position(5, -6).Times(3).Add(upstar.Int(2).Position().Neg())
	if g := must(new(upstar.Solver).Value(t.Context(), p)); g.String() != "-2+*3" {
		t.Errorf("%v = %v, want -2+*3", p, g)
	}
}
