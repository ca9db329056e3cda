package engine

import "sync/atomic"

// Busy holds the hashes of positions that some worker is searching. A search
// puts off a move that another worker is in, so that they share the rest.
// Marks may overwrite each other, so they must only order moves.
type Busy struct{ slots [busySlots]atomic.Uint64 }

const busySlots = 1 << 12

// Enter marks a position.
func (b *Busy) Enter(hash uint64) { b.slots[hash%busySlots].Store(hash) }

// Leave removes the mark.
func (b *Busy) Leave(hash uint64) { b.slots[hash%busySlots].Store(0) }

// Has reports whether a position is marked.
func (b *Busy) Has(hash uint64) bool { return b.slots[hash%busySlots].Load() == hash }
