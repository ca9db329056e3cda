package octal

import (
	"math"

	"github.com/upstar/upstar/internal/limit"
)

// A target holds the loads that find which heaps of a block have an option of
// one value. Those for lanes where the value is common are complete: they try
// every move of the plan on every row. The others are a sample of the splits.
type target struct {
	commonLanes, rareLanes laneSet
	complete               []batch
	early, late            []batch // the early ones can run a block ahead
}

// A batch is loads that are worth running while enough lanes are open.
type batch struct {
	loads
	enough int
}

// ahead is the least back whose loads for one block read no byte that the
// block before it writes.
const ahead = lanes + 8*loadBytes

func runBatches(open *laneSet, rows []byte, batches []batch) {
	for i := range batches {
		if open.count() < batches[i].enough {
			return
		}
		cover(open, rows, &batches[i].loads)
	}
}

// A planner writes targets.
type planner struct {
	*window
	*census
	places  []int // of the batch being filled
	batches []batch
}

func (s *Sequence) newTargets(m *limit.Meter, p *plan, c *census) []target {
	n := len(s.values)
	// Each of these lists backs by the value of the move.
	moves, early, late := make([][]int, s.bound), make([][]int, s.bound), make([][]int, s.bound)
	for _, mv := range p.moves {
		moves[mv.value] = append(moves[mv.value], mv.back)
	}
	for a := 1; a <= min(s.smallerPart(n-s.longest), p.reach-s.longest); a++ {
		v := s.values[a]
		for _, k := range s.leaveTwo {
			backs := &late[v]
			if a+k >= ahead {
				backs = &early[v]
			}
			if len(*backs) < mostSamples {
				*backs = append(*backs, a+k)
			}
		}
	}
	var byParity [2]laneSet
	for j := range lanes {
		byParity[j%2][j/64] |= 1 << (j % 64)
	}

	m.Reserve(4 * int64(len(p.moves)*len(c.frequent)+(c.top+1)*mostSamples))
	pl := planner{window: &p.window, census: c}
	targets := make([]target, c.top+1)
	for v := range targets {
		m.Poll()
		t := &targets[v]
		for parity := range byParity {
			class := &t.commonLanes
			if s.space.isRare(n+parity, v) {
				class = &t.rareLanes
			}
			for i, word := range byParity[parity] {
				class[i] |= word
			}
		}
		if t.commonLanes != (laneSet{}) {
			t.complete = pl.complete(v, moves)
		}
		if t.rareLanes != (laneSet{}) {
			t.early, t.late = pl.sample(v, early), pl.sample(v, late)
		}
	}
	return targets
}

// complete returns every load that can show an option of value v, likeliest first.
func (pl *planner) complete(v int, backs [][]int) []batch {
	// Lanes whose heap has the value stay open, so there is then no stopping early.
	mayStop := pl.share[v]*lanes < 2
	hits, goal := 0.0, math.Log(lanes)
	for _, u := range pl.frequent {
		for _, back := range backs[u^v] {
			pl.places = append(pl.places, pl.place(u, back))
			hits += pl.share[u]
		}
		if mayStop && hits >= goal && len(pl.places) >= leastBatch {
			pl.flush(1)
			goal = hits + 1
		}
	}
	return pl.finish(1)
}

// The costs, in cycles, and the bounds that shape a sample.
const (
	loadCycles    = 6
	searchCycles  = 150 // to start hasOption
	pairsPerCycle = 8
	leastBatch    = 32
	mostSamples   = 4096
	// In a nearly periodic game one row may never serve some lanes, so a
	// sample moves on to the next after this many expected hits a lane.
	hitsPerRow = 8
	mostHits   = 60
)

// sample returns loads that are likely to show an option of value v, for as
// long as they are cheaper than a search for each lane that is left.
func (pl *planner) sample(v int, backs [][]int) []batch {
	chance := 1e-6 // that a split has the value
	for _, u := range pl.frequent {
		chance += pl.share[u] * pl.share[u^v]
	}
	saving := pl.above[v] * (searchCycles + 1/(chance*pairsPerCycle))
	var hits, goal float64
	total, enough := 0, 0
	for _, u := range pl.frequent {
		breakEven := loadCycles / (saving * pl.share[u])
		if breakEven > lanes || hits > mostHits {
			break
		}
		useful := min(len(backs[u^v]), int(hitsPerRow/pl.share[u]), mostSamples-total)
		total += useful
		for _, back := range backs[u^v][:useful] {
			if len(pl.places) == 0 {
				enough = int(breakEven) + 1
				goal = max(hits+1, math.Log(lanes/max(breakEven, 1)))
			}
			pl.places = append(pl.places, pl.place(u, back))
			if hits += pl.share[u]; hits >= goal && len(pl.places) >= leastBatch {
				pl.flush(enough)
			}
		}
	}
	return pl.finish(enough)
}

// flush ends a batch.
func (pl *planner) flush(enough int) {
	b := batch{loads{offsets: make([]uint32, len(pl.places))}, enough}
	for _, place := range pl.places {
		b.counts[place&7]++
	}
	var next [8]uint32
	for shift := 1; shift < len(next); shift++ {
		next[shift] = next[shift-1] + b.counts[shift-1]
	}
	for _, place := range pl.places {
		b.offsets[next[place&7]] = uint32(place >> 3)
		next[place&7]++
	}
	pl.batches, pl.places = append(pl.batches, b), pl.places[:0]
}

// finish ends a list of batches.
func (pl *planner) finish(enough int) []batch {
	if len(pl.places) > 0 {
		pl.flush(enough)
	}
	batches := pl.batches
	pl.batches = nil
	return batches
}
