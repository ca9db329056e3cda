package impartial_test

import (
	"context"
	"errors"
	"math"
	"slices"
	"testing"

	"github.com/upstar/upstar/impartial"
)

func second[T any](_ T, err error) error { return err }

func TestRefusals(t *testing.T) {
	ctx := t.Context()
	var none impartial.Game
	for i, err := range []error{
		second(impartial.NimInverse(0)), second(impartial.CountGrundy(ctx, nil, 1, 0)), second(none.Sequence(ctx, -1)),
		second(impartial.Octal("0.7x")), second(impartial.Subtraction()), second(impartial.Subtraction(2, 0)),
	} {
		if err == nil || errors.Is(err, impartial.ErrLimit) {
			t.Errorf("bad input %d gave %v", i, err)
		}
	}
	for i, err := range []error{second(impartial.CountGrundy(ctx, []uint64{1 << 20}, 1, 2)), second(none.Sequence(ctx, math.MaxInt))} {
		if !errors.Is(err, impartial.ErrLimit) {
			t.Errorf("large input %d gave %v", i, err)
		}
	}
	ended, cancel := context.WithCancel(ctx)
	cancel()
	if _, err := none.Grundy(ended, 1); !errors.Is(err, context.Canceled) {
		t.Errorf("an ended context gave %v", err)
	}
}

func TestWholeWords(t *testing.T) {
	// 2^64 is 1 modulo 2^64 - 1, so the 2^(2^64 - 2) choices for each sum are 2^62.
	counts, err := impartial.CountGrundy(t.Context(), []uint64{0, 1}, math.MaxUint64, math.MaxUint64)
	if !slices.Equal(counts, []uint64{1 << 62, 1 << 62}) {
		t.Errorf("got %v, %v", counts, err)
	}
	game, _ := impartial.Subtraction(1, 2, 3)
	if g, err := game.Grundy(t.Context(), math.MaxUint64); g != 3 {
		t.Errorf("got %v, %v; want 3", g, err)
	}
}

func TestTheZeroGameHasNoMoves(t *testing.T) {
	if values, err := (impartial.Game{}).Sequence(t.Context(), 3); !slices.Equal(values, []uint64{0, 0, 0}) {
		t.Errorf("got %v, %v", values, err)
	}
}

func TestAnUnprovedPeriodIsNil(t *testing.T) {
	for _, heaps := range []int{-1, 0, 100} {
		kayles, _ := impartial.Octal("0.77")
		if p, err := kayles.Period(t.Context(), heaps); p != nil || err != nil {
			t.Errorf("%d heaps gave %v, %v", heaps, p, err)
		}
	}
}
