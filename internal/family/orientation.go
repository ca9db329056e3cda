package family

import "slices"

// box bounds a shape on the lattice, where the top row is always 1, and sums its cells' coordinates.
type box struct {
	left, right, bottom int16
	rows, columns       int16
}

var noCells = box{left: latticeWidth}

func (b box) with(cell uint16) box {
	row, column := int16(cell/latticeWidth), int16(cell%latticeWidth)
	return box{min(b.left, column), max(b.right, column), max(b.bottom, row), b.rows + row, b.columns + column}
}

func (b box) height() int { return int(b.bottom) }
func (b box) width() int  { return int(b.right-b.left) + 1 }

// place returns where a cell of the lattice lies in the box.
func (b box) place(cell uint16) (row, column int) {
	return int(cell/latticeWidth) - 1, int(cell%latticeWidth) - int(b.left)
}

// represents reports whether s is the chosen one of its eight images. That one
// is no taller than wide, and its centre of mass is neither right of nor below
// the middle of its box. In a square box, the centre is at least as far left as
// up. This leaves a choice for few shapes, and only they are compared cell by cell.
func (s *shape) represents() bool {
	b := &s.box
	wider := b.width() - b.height()
	leftward := s.size*int(b.left+b.right) - 2*int(b.columns)
	upward := s.size*int(1+b.bottom) - 2*int(b.rows)
	if wider|leftward|upward < 0 || wider == 0 && leftward < upward {
		return false
	}
	s.diagonal = false
	mayTranspose := wider == 0 && leftward == upward
	return leftward > 0 && upward > 0 && !mayTranspose || s.isLeast(leftward == 0, upward == 0, mayTranspose)
}

// The reflections that make up an image, in the order in which they apply.
const (
	leftRight = 1 << iota
	upDown
	transpose
)

// isLeast compares s with its images under the given reflections, and sets diagonal.
func (s *shape) isLeast(mayLeftRight, mayUpDown, mayTranspose bool) bool {
	own := s.image(0)
	for flips := 1; flips < 8; flips++ {
		if flips&leftRight != 0 && !mayLeftRight || flips&upDown != 0 && !mayUpDown || flips&transpose != 0 && !mayTranspose {
			continue
		}
		other := s.image(flips)
		order := slices.Compare(other[:], own[:])
		if order < 0 {
			return false
		}
		s.diagonal = s.diagonal || order == 0 && flips&transpose != 0
	}
	return true
}

// image returns the rows of an image of s. Neither is taller than wide.
func (s *shape) image(flips int) (rows [(MaxShapeCells + 1) / 2]uint32) {
	for _, cell := range s.cells[:s.size] {
		row, column := s.box.place(cell)
		if flips&leftRight != 0 {
			column = s.box.width() - 1 - column
		}
		if flips&upDown != 0 {
			row = s.box.height() - 1 - row
		}
		if flips&transpose != 0 {
			row, column = column, row
		}
		rows[row] |= 1 << (column & 31)
	}
	return rows
}
