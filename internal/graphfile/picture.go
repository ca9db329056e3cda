package graphfile

import (
	"errors"
	"slices"

	"github.com/upstar/upstar/internal/engine"
	"github.com/upstar/upstar/internal/picture"
)

var pictureOwners = [...]picture.Owner{either: picture.Either, leftOnly: picture.Left, rightOnly: picture.Right}

// figure shows the whole graph, so that it stays in place as the tokens move.
func (g *game) figure(tokens []int32) picture.Figure {
	if max(int(g.Len()), len(g.edges.To), len(tokens)) > picture.MaxEdges {
		return nil
	}
	f := &picture.Network{
		Shape: picture.Directed, Vertices: make([]picture.Vertex, g.Len()), Check: checkTokens,
		Spell: func(f *picture.Network) string {
			var tokens []int32
			for v, vertex := range f.Vertices {
				tokens = append(tokens, slices.Repeat([]int32{int32(v)}, vertex.Tokens)...)
			}
			return g.rules.Format(tokens)
		},
	}
	for v := range g.Len() {
		f.Vertices[v].Label = g.shown(v)
		for e := g.edges.Start[v]; e < g.edges.Start[v+1]; e++ {
			o := either
			if g.owners != nil {
				o = g.owners[e]
			}
			f.Edges = append(f.Edges, picture.Edge{From: int(v), To: int(g.edges.To[e]), Owner: pictureOwners[o]})
		}
	}
	for _, v := range tokens {
		f.Vertices[v].Tokens++
	}
	return f
}

func checkTokens(f *picture.Network) error {
	total := 0
	for _, v := range f.Vertices {
		if total += v.Tokens; v.Tokens < 0 {
			return errors.New("there is no token there to remove")
		}
	}
	switch {
	case total == 0:
		return errors.New("at least one token must stay")
	case total > picture.MaxEdges:
		return errors.New("a picture has no room for more tokens")
	}
	return nil
}

func touchToken(_ []int32, step engine.Step[int32]) picture.Mark {
	return picture.Mark{Spots: []int{int(step.From), int(step.To[0])}, Steps: 1}
}
