package octal

import "github.com/upstar/upstar/internal/limit"

// planCycles is the rough cost of a review, apart from reading the values.
const planCycles = 20_000_000

// extendByBlocks computes whole blocks until it reaches end or the plan is stale.
func (s *Sequence) extendByBlocks(m *limit.Meter, end int) {
	p, n, reviewAt := s.plan, len(s.values), s.reviewAt
	s.reviewAt = 0 // a plan that is stopped within a block is of no more use
	team := startTeam(min(m.Threads, (end-n)/lanes))
	defer team.dismiss()

	rare, nextRare := p.rare[0], p.rare[1]
	team.start(len(p.targets), p.earlyWork(n, rare))
	for {
		p.openCommon(n)
		team.finish()
		team.start(len(p.targets), p.lateWork(n, rare))
		team.finish()
		p.slide(n)
		stale := p.waste > planCycles+8*n
		last := stale || n+lanes >= end
		if !last {
			team.start(len(p.targets), p.earlyWork(n+lanes, nextRare))
		}
		s.settleBlock(m, rare)
		m.Progress.Positions.Add(lanes)
		if last {
			if !stale {
				s.reviewAt = reviewAt
			}
			return
		}
		n, rare, nextRare = n+lanes, nextRare, rare
	}
}

// earlyWork returns the part of the work on a target, for the block at heap
// n, that does not need the block before.
func (p *plan) earlyWork(n int, rare []laneSet) func(value int) {
	rows := p.behind(n)
	return func(v int) {
		if t := &p.targets[v]; t.rareLanes != (laneSet{}) {
			rare[v] = t.rareLanes
			runBatches(&rare[v], rows, t.early)
		}
	}
}

// lateWork returns the rest of that work.
func (p *plan) lateWork(n int, rare []laneSet) func(value int) {
	rows := p.behind(n)
	return func(v int) {
		runBatches(&p.common[v], rows, p.targets[v].complete)
		runBatches(&rare[v], rows, p.targets[v].late)
	}
}

// openCommon resets p.common for the block at heap n, to the lanes that get
// no option from a stray.
func (p *plan) openCommon(n int) {
	common, moves := p.common, p.moves
	for v := range common {
		common[v] = p.targets[v].commonLanes
	}
	kept := p.strays[:0]
	for _, st := range p.strays {
		for ; st.next < len(moves); st.next++ {
			mv := moves[st.next]
			lane, v := st.heap+mv.back-n, st.value^mv.value
			if lane >= lanes {
				kept = append(kept, st)
				break
			}
			if lane >= 0 && v < len(common) {
				common[v][lane>>6] &^= 1 << (lane & 63)
			}
		}
	}
	p.strays = kept
}

// settleBlock appends the values of a block, given the lanes in which the
// loads found no option of each value.
func (s *Sequence) settleBlock(m *limit.Meter, rare []laneSet) {
	p := s.plan
	var values [mostTargets]uint16
	var open [mostTargets]uint64
	for word := range len(laneSet{}) {
		count := 0
		for v := range p.common {
			values[count], open[count] = uint16(v), p.common[v][word]|rare[v][word]
			if open[count] != 0 {
				count++
			}
		}
		for lane := 64 * word; lane < min(64*word+64, lanes); lane++ {
			m.Poll()
			value, bit := -1, uint64(1)<<(lane&63)
			for i, set := range open[:count] {
				if set&bit != 0 && !s.hasOverlooked(int(values[i]), lane) {
					value = int(values[i])
					break
				}
			}
			if value < 0 {
				value = s.mex()
				p.waste += 2*len(s.space.moves) + 16*s.bound
			}
			p.enter(len(s.values), value)
			s.add(value)
		}
	}
}

// hasOverlooked reports whether the next heap has an option of the value,
// given that the loads found none for its lane.
func (s *Sequence) hasOverlooked(value, lane int) bool {
	g, n, p := s.values, len(s.values), s.plan
	if s.space.isRare(n, value) {
		return s.hasOption(g, value, 0, n/2)
	}
	// The loads missed only the options that leave a heap of this block, and
	// the moves outside the plan.
	near := min(lane, p.farthest)
	unplanned := s.space.moves[p.planned:]
	p.waste += 2 * len(unplanned)
	return s.hasOption(g, value, 0, near+-near&(pairStep-1)) ||
		anyGives(p.distant, g, value) || anyGives(unplanned, g, value)
}

// anyGives reports whether a move gives the heap after g an option of the value.
func anyGives(moves []move, g []uint16, value int) bool {
	for _, mv := range moves {
		if rest := len(g) - mv.back; rest > 0 && int(g[rest])^mv.value == value {
			return true
		}
	}
	return false
}
