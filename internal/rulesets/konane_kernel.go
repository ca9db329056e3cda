package rulesets

import (
	"math/bits"

	"github.com/upstar/upstar/internal/canon"
	"github.com/upstar/upstar/internal/engine"
)

type konaneKey layout

func konaneKernel(l *layout) *engine.Rules[terrain] {
	return &engine.Rules[terrain]{
		Key:       konaneKey(*l),
		Moves:     l.konaneMoves,
		Split:     l.konaneParts,
		Canonical: l.leastTerrain,
		Search: &engine.Search[terrain]{
			Size: func(t terrain) int { return bits.OnesCount64(t[0] ^ t[1]) }, Small: 6,
			// Every move takes an enemy stone.
			Stops: func(t terrain) (lo, hi int) {
				return -bits.OnesCount64(t.of(canon.Left)), bits.OnesCount64(t.of(canon.Right))
			},
			Score: func(t terrain) int { return 8 * (l.jumpCount(t, canon.Left) - l.jumpCount(t, canon.Right)) },
		},
	}
}

// victims returns the cells of over that lie between a cell of from and one of
// into, for jumps to the east, west, south and north.
func (l *layout) victims(from, over, into uint64) (e, w, s, n uint64) {
	inner := over &^ (l.firstColumn | l.lastColumn)
	return inner & (from << 1) & (into >> 1), inner & (from >> 1) & (into << 1),
		over & (from << l.stride) & (into >> l.stride), over & (from >> l.stride) & (into << l.stride)
}

func (l *layout) jumpCount(t terrain, side canon.Side) int {
	e, w, s, n := l.victims(t.of(side), t.of(side.Other()), t.free())
	return bits.OnesCount64(e|w) + bits.OnesCount64(s|n)
}

func (l *layout) konaneMoves(t terrain, side canon.Side, to *engine.Options[terrain]) {
	own, enemy, free := t.of(side), t.of(side.Other()), t.free()
	first, again := [4]uint64{}, [4]uint64{}
	first[0], first[1], first[2], first[3] = l.victims(own, enemy, free)
	again[0], again[1], again[2], again[3] = l.victims(free, enemy, free)
	for way, step := range [4]int{1, -1, int(l.stride), -int(l.stride)} {
		for rest := first[way]; rest != 0; rest &= rest - 1 {
			next := t
			for victim := rest & -rest; victim != 0; {
				landing := bits.RotateLeft64(victim, step)
				next[side] |= victim
				next[side.Other()] ^= bits.RotateLeft64(victim, -step) | landing
				to.Add(next)
				victim = bits.RotateLeft64(landing, step) & again[way]
			}
		}
	}
}

// konaneParts finds every jump that might ever be made, by letting each cell
// hold at once all that it has held. A cell in no such jump is as good as a
// wall, and jumps that share no cell are independent.
func (l *layout) konaneParts(t terrain, parts []terrain) []terrain {
	x, o, free, stride := t.of(canon.Left), t.of(canon.Right), t.free(), l.stride
	var across, down uint64 // the cells that may be jumped over
	for range bits.OnesCount64(x|o) - 1 {
		e, w, s, n := l.victims(x, o, free)
		nextX := x | e<<1 | w>>1 | s<<stride | n>>stride
		oe, ow, os, on := l.victims(o, x, free)
		nextO := o | oe<<1 | ow>>1 | os<<stride | on>>stride
		across, down = e|w|oe|ow, s|n|os|on
		nextFree := free | across | across<<1 | across>>1 | down | down<<stride | down>>stride
		if nextX == x && nextO == o && nextFree == free {
			break
		}
		x, o, free = nextX, nextO, nextFree
	}
	for across|down != 0 {
		part := (across | down) & -(across | down)
		for {
			a, d := across&(part|part<<1|part>>1), down&(part|part<<stride|part>>stride)
			if a|d == 0 {
				break
			}
			part |= a | a<<1 | a>>1 | d | d<<stride | d>>stride
			across, down = across^a, down^d
		}
		parts = append(parts, t.within(part))
	}
	return parts
}
