// Package draw lays out the picture of a position, as a scene or as text.
package draw

import (
	"github.com/upstar/upstar/internal/limit"
	"github.com/upstar/upstar/internal/picture"
	"github.com/upstar/upstar/internal/scene"
)

// Options say what a drawing shows beside the position.
type Options struct {
	// Marks are the winning moves.
	Marks []picture.Mark
	// Impartial says that every mark is a move of whoever is to play.
	Impartial bool
	// Trail holds the earlier positions of this play, oldest first.
	Trail   []picture.Picture
	Caption string
}

// Hotspot is a box in a scene where a click means a spot.
type Hotspot struct {
	Term   int           `json:"term"`
	Spot   int           `json:"spot"`
	Count  int           `json:"count"`
	Name   string        `json:"name"`
	X      float64       `json:"x"`
	Y      float64       `json:"y"`
	Width  float64       `json:"width"`
	Height float64       `json:"height"`
	Line   []scene.Point `json:"line,omitempty"`
}

// TextOptions say how a position is shown in a terminal.
type TextOptions struct {
	Trail  []picture.Picture
	Colour bool
	Width  int
}

// Position draws a sum.
func Position(m *limit.Meter, p picture.Picture, o Options) (*scene.Scene, []Hotspot) {
	words := Text(p, TextOptions{})
	s := &scene.Scene{Width: scene.TextWidth(words, 16) + 32, Height: 48, Title: words}
	s.Add(scene.Text{At: scene.Point{X: s.Width / 2, Y: 24}, Words: words, Size: 16, Ink: scene.Plain})
	return s, nil
}

// Text shows a sum in lines, each ended by a newline.
func Text(p picture.Picture, o TextOptions) string {
	text := ""
	for _, term := range p {
		text += term.Times.String() + " × " + scene.Printable(term.Text) + "\n"
	}
	return text
}
