package browser

import (
	"testing"

	"github.com/chromedp/chromedp/kb"
)

// startGame plays a position as Left, moving first.
func startGame(t *testing.T, position string) *tab {
	t.Helper()
	p := openBoard(t, position)
	p.click("button", "Play from here")
	p.awaitTurn(position)
	return p
}

// awaitTurn waits for the user's turn in a position.
func (p *tab) awaitTurn(position string) {
	p.t.Helper()
	p.seePosition(position)
	p.see(".turn[data-state=yours]", "")
}

func TestALostGameIsReviewedAndThenWon(t *testing.T) {
	p := startGame(t, "nim(1,2)")
	p.gone(".analysis, .move .result", "")
	p.click(spot(0, 1), "")
	p.see(".turn", "The computer wins")
	p.see(".review", "take 1 from heap 2")
	p.see(".record .mistake", "Take 1 from heap 1")
	p.shot("play-review")

	p.click(".review button", "Go back to move 1")
	p.awaitTurn("nim(1,2)")
	p.click("button", "Hint")
	p.see(".advice", "take 1 from heap 2. That wins.")
	p.click(".stone.lit", "")
	p.see(".record li", "Computer")
	p.click(".own-moves .move", "")
	p.see(".turn", "You win!")
	p.gone(".review button", "Go back")
}

func TestAGameSurvivesAReloadAndIsUndone(t *testing.T) {
	p := startGame(t, "nim(2,2)")
	p.click(spot(0, 1), "")
	p.awaitTurn("nim(1,1)")
	p.reload()
	p.awaitTurn("nim(1,1)")
	p.click("button", "Show analysis")
	p.see(".verdict", "The second player wins")
	p.click("button", "Undo")
	p.awaitTurn("nim(2,2)")
	p.click("button", "Leave the game")
	p.see(positionField, "")
}

func TestAnAmbiguousClickAsksForMore(t *testing.T) {
	p := startGame(t, "domineering(3,2)")
	p.click(spot(2, 0), "")
	p.see(".own-moves", "Which move do you mean?")
	p.until(`document.querySelectorAll(".own-moves .move").length === 2 && document.querySelectorAll(".spot.open").length === 2`)
	p.click(spot(0, 0), "")
	p.see(".record li", "column 1, rows 1 and 2")
}

func TestAnAmazonMovesAndShootsBack(t *testing.T) {
	p := startGame(t, `amazons("x..|..o")`)
	p.click(spot(5, 0), "")
	p.see(".advice", "You have no move at")
	for _, cell := range []int{0, 1, 0} {
		p.click(spot(cell, 0), "")
	}
	p.see(".record li", "to row 1, column 2 and shoot at row 1, column 1")
}

func TestTheComputerStartsAMisereGame(t *testing.T) {
	p := openBoard(t, "nim(2)")
	p.click("[name=misere]", "")
	p.tabTo("[name=first]")
	p.press(kb.ArrowDown)
	p.click("button", "Play from here")
	p.awaitTurn("nim(1)")
	p.tabTo(".spot")
	p.press(kb.Enter)
	p.see(".turn", "The computer has no move left, which wins in misère play")
}

func TestTheLabsGameIsPlayedFromTheList(t *testing.T) {
	p := startGame(t, "take(3)")
	p.see(".rule", "Take 1, 3 or 4 stones")
	p.click(".own-moves .move", "take(0)")
	p.see(".turn", "You win!")
}

func TestAWorksheetsDefinitionIsPlayed(t *testing.T) {
	p := open(t, "")
	p.view("Worksheet")
	p.retype(".cm-content", "pair(n) = nim(n, n)"+kb.Enter)
	p.view("Board")
	p.enterPosition("pair(2)")
	p.seeWorth("0")
	p.click("button", "Play from here")
	p.awaitTurn("pair(2)")
	p.click(spot(1, 2), "")
	p.see(".turn", "The computer wins")
}
