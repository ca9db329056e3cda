package pattern

import (
	"cmp"
	"slices"
	"time"

	"github.com/upstar/upstar/internal/limit"
)

const (
	// maxFitted bounds the cells that methods see. The rest of a larger table tests them.
	maxFitted = 1 << 20
	// Patience bounds the time spent on the rules beyond the table.
	Patience = 2 * time.Second
	// shownPerQuantity is the best pattern, and an alternative of another kind.
	shownPerQuantity = 2
)

// Find proposes patterns for the table and tests them.
func Find(m *limit.Meter, source Source) Report {
	f := &finder{m: m, Source: source}
	fitted := shrunk(source.Variables, maxFitted)
	cells := f.cellsOf(fitted)
	if len(cells) == 0 {
		return Report{}
	}
	views := viewsOf(cells, source.IsGrundy)
	trials := f.propose(fitted, cells, views)
	ev := f.gather(trials)
	f.judge(trials, ev)
	// What the rules gave beyond the table may show a pattern that the table
	// was too short for. Half of it is held back to test that.
	if wider := ev.half(source.Variables); wider != nil {
		again := f.propose(wider, f.cellsOf(wider), slices.DeleteFunc(slices.Clone(views), func(v view) bool {
			return slices.ContainsFunc(trials, func(t *trial) bool { return t.miss == nil && (t.of == v.of || t.of == Grundy) })
		}))
		// A tail that begins beyond the table may only be a long step.
		again = slices.DeleteFunc(again, func(t *trial) bool { return t.Period == nil || t.startsAfter(source.Variables[0].Last()) })
		f.judge(again, ev)
		trials = append(trials, slices.DeleteFunc(again, func(t *trial) bool { return t.miss != nil })...)
	}
	return f.report(trials, views, ev)
}

type finder struct {
	m *limit.Meter
	Source
}

// trial is a conjecture under test.
type trial struct {
	Conjecture
	view
	formula func(point []int64) Cell
	miss    *miss
}

// shrunk halves the longest ranges until they have at most so many cells.
func shrunk(variables []Variable, cells int) []Variable {
	variables = slices.Clone(variables)
	for cellCount(variables) > cells {
		longest := slices.Index(variables, slices.MaxFunc(variables, func(a, b Variable) int { return a.Count - b.Count }))
		variables[longest].Count /= 2
	}
	return variables
}

func (f *finder) cellsOf(variables []Variable) []Cell {
	cells := make([]Cell, cellCount(variables))
	for i := range cells {
		f.m.Poll()
		cells[i] = f.Cell(pointAt(variables, i))
	}
	return cells
}

func (f *finder) propose(variables []Variable, cells []Cell, views []view) (trials []*trial) {
	for _, v := range views {
		s := newSeries(variables, cells, v)
		if s == nil {
			continue
		}
		for _, find := range methods {
			for _, c := range find(f.m, s) {
				if c.Size == 0 {
					c.Size = len(c.Formula)
				}
				trials = append(trials, &trial{Conjecture: c, view: v, formula: f.Formula(c.Formula)})
			}
		}
	}
	slices.SortStableFunc(trials, func(a, b *trial) int { return a.Size - b.Size })
	return trials
}

func (t *trial) startsAfter(last int64) bool {
	start, _ := t.Period.Preperiod.Num().Int64()
	return start > last/2
}

func (f *finder) report(trials []*trial, views []view, ev *evidence) (r Report) {
	var simplest *trial
	for _, v := range views {
		var shown []*trial
		for _, t := range trials {
			if t.of == v.of && t.miss == nil && t.addsTo(shown, simplest) {
				shown = append(shown, t)
			}
		}
		for _, t := range shown {
			simplest = cmp.Or(simplest, t)
			r.Patterns = append(r.Patterns, Pattern{t.Kind, Conjectured, t.Words + "; conjectured, " + ev.words(f.Variables), t.of, t.Formula, t.Period})
		}
		if i := slices.IndexFunc(trials, func(t *trial) bool { return t.of == v.of && t.miss != nil && t.miss.beyond }); i >= 0 && simplest == nil {
			r.NearMisses = append(r.NearMisses, trials[i].Words+"; but only until "+trials[i].miss.words(f.Variables))
		}
	}
	return r
}

// addsTo reports whether t is worth a reader's time after those already shown
// for its quantity, and the simplest for a more telling one. A period always
// is, since people look for it.
func (t *trial) addsTo(shown []*trial, simplest *trial) bool {
	if len(shown) == 0 {
		return simplest == nil || t.Size <= 2*simplest.Size
	}
	repeats := slices.ContainsFunc(shown, func(s *trial) bool { return s.Kind == t.Kind || s.Formula == t.Formula })
	return !repeats && simplest == nil && (t.Period != nil || len(shown) < shownPerQuantity && t.Size <= 2*shown[0].Size && shown[0].Size > 24)
}
