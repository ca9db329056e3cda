package diagram

import (
	"github.com/upstar/upstar/internal/picture"
	"github.com/upstar/upstar/internal/scene"
)

const (
	thumbnailCell  = 13
	thumbnailCells = 40
)

// A piece is a letter, so that it can be read at this size and without colour.
var pieceLooks = map[picture.Piece]struct {
	letter string
	ink    scene.Ink
}{
	picture.LeftStone: {"L", scene.Left}, picture.RightStone: {"R", scene.Right},
	picture.LeftQueen: {"L", scene.Left}, picture.RightQueen: {"R", scene.Right},
	picture.Toad: {"T", scene.Left}, picture.Frog: {"F", scene.Right},
	picture.LeftDomino: {"L", scene.Left}, picture.RightDomino: {"R", scene.Right}, picture.EitherDomino: {"E", scene.Either},
	picture.Heads: {"H", scene.Plain}, picture.Tails: {"t", scene.Muted},
}

// Thumbnail draws one small board to fit a vertex. It is nil for any other picture.
func Thumbnail(p picture.Picture) *scene.Scene {
	if len(p) != 1 || !p[0].Times.Is(1) {
		return nil
	}
	grid, ok := p[0].Figure.(*picture.Grid)
	if !ok || len(grid.Cells) == 0 || len(grid.Cells) > thumbnailCells {
		return nil
	}
	s := &scene.Scene{Width: float64(grid.Columns * thumbnailCell), Height: float64(grid.Rows() * thumbnailCell)}
	for i, piece := range grid.Cells {
		at := point(float64(i%grid.Columns*thumbnailCell), float64(i/grid.Columns*thumbnailCell))
		style := scene.Style{Fill: scene.Paper, Stroke: scene.Muted, Width: 0.7}
		if piece == picture.Blocked {
			style.Fill = scene.Muted
		}
		s.Add(scene.Rect{At: at, Width: thumbnailCell, Height: thumbnailCell, Style: style})
		if look, ok := pieceLooks[piece]; ok {
			s.Add(scene.Text{At: at.Plus(point(thumbnailCell/2.0, thumbnailCell/2.0)), Words: look.letter, Size: 10, Bold: true, Ink: look.ink})
		}
	}
	return s
}
