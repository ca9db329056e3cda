// Package digraph solves games given as explicit graphs, cycles and all.
//
// Nothing here recurses. Repeated moves are harmless, and a move from a vertex
// to itself is a cycle. Work stops by [limit.Fail].
package digraph

import (
	"unsafe"

	"github.com/upstar/upstar/internal/limit"
)

// Graph is compressed rows: the moves of v are To[Start[v]:Start[v+1]].
// The zero value has no vertices.
type Graph struct {
	Start []int32
	To    []int32
}

// Len returns the number of vertices.
func (g Graph) Len() int { return max(len(g.Start)-1, 0) }

// Moves returns the vertices that v leads to. The slice belongs to g.
func (g Graph) Moves(v int32) []int32 { return g.To[g.Start[v]:g.Start[v+1]] }

// Make returns a slice of n zeros, or fails if it would not fit in memory.
func Make[T any](m *limit.Meter, n int) []T {
	m.Reserve(int64(n) * int64(unsafe.Sizeof(*new(T))))
	return make([]T, n)
}

// reversed turns round every move of the given vertices, and drops the rest.
func (g Graph) reversed(m *limit.Meter, keep func(from int32) bool) Graph {
	n := int32(g.Len())
	start := Make[int32](m, int(n)+1)
	for v := range n {
		if m.Poll(); keep(v) {
			for _, w := range g.Moves(v) {
				start[w]++
			}
		}
	}
	for v := range n {
		start[v+1] += start[v]
	}
	from := Make[int32](m, int(start[n]))
	for v := range n {
		if m.Poll(); keep(v) {
			for _, w := range g.Moves(v) {
				start[w]--
				from[start[w]] = v
			}
		}
	}
	return Graph{start, from}
}

// BottomUp calls visit for each vertex that reaches no cycle, after all the
// vertices that it leads to. It takes linear time.
func BottomUp(m *limit.Meter, g Graph, visit func(v int32)) {
	const (
		unseen = iota
		done
		endless // reaches a cycle, or is on the stack, where meeting it closes one
	)
	type frame struct{ vertex, next, end int32 }
	state := Make[uint8](m, g.Len())
	var stack []frame
	for root := range int32(len(state)) {
		if state[root] != unseen {
			continue
		}
		state[root] = endless
		top := frame{root, g.Start[root], g.Start[root+1]}
		for {
			for top.next < top.end && state[g.To[top.next]] == done {
				top.next++
			}
			if top.next == top.end {
				m.Poll()
				state[top.vertex] = done
				visit(top.vertex)
				if len(stack) == 0 {
					break
				}
				top, stack = stack[len(stack)-1], stack[:len(stack)-1]
				continue
			}
			w := g.To[top.next]
			if state[w] == endless { // and so is the whole stack
				stack = stack[:0]
				break
			}
			if len(stack) == cap(stack) {
				stack = append(Make[frame](m, 2*len(stack)+64)[:0], stack...)
			}
			top.next++
			stack = append(stack, top)
			state[w] = endless
			top = frame{w, g.Start[w], g.Start[w+1]}
		}
	}
}
