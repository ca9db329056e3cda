// Package upstar computes exactly with combinatorial games: two players, Left
// and Right, move in turn with no chance and nothing hidden, and a player who
// cannot move loses.
//
// A [Game] is a value in canonical form. A [Position] is a game as it was
// given: a sum of values and of positions of any [Rules], not yet reduced. A
// [Solver] says who wins a position, by which moves, and what it is worth.
// Package games has the built-in rulesets, and package calc the calculator.
//
// The conventions are those of Siegel's Combinatorial Game Theory: positive
// games favour Left. Games and positions are immutable and safe for concurrent
// use, and their zero values are the game 0.
//
// Every answer is exact. Work that would pass a limit returns an error that
// wraps [ErrLimit]. The functions on Game have no limit on time or memory; use
// a Solver to set them, or to cancel.
package upstar
