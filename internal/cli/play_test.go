//go:build unix

package cli

import "testing"

const yourMove = "Your move: "

func TestPlayAtATerminal(t *testing.T) {
	t.Parallel()
	m := startTerminal(t, t.TempDir(), "play", "domineering(2,3)")
	m.expect("Left or Right?")
	m.press("up\r", "Type left or right", "Left or Right?")
	m.press("r\r", "Who starts")
	m.press("\r", "You are Right. You start", yourMove)
	m.press("half a line", "line")
	m.press(ctrlC, "to leave", yourMove)
	m.press("hi\t\r", "You can win", yourMove)
	m.press("2 1\r", "Move 2. upstar", yourMove)
	m.press("undo\r", "Back to before move 1", yourMove)
	m.press(up+up+"\r", "Move 2. upstar", yourMove)
	m.press("1\r", "you win!")
	wantStatus(t, m.cmd, 0)
}

func TestInterruptKeepsTheGame(t *testing.T) {
	t.Parallel()
	m := startTerminal(t, t.TempDir(), "play", endless, "--side", "left", "--first", "me")
	m.expect(yourMove)
	m.press("1 1\r", "working: ")
	m.press(ctrlC, "interrupted", "upstar is waiting: ")
	m.press("undo\r", "Back to before move 1", yourMove)
	m.press(ctrlD)
	wantStatus(t, m.cmd, 0)
}

func TestAnImpartialGameAsksOnlyWhoStarts(t *testing.T) {
	t.Parallel()
	m := startTerminal(t, t.TempDir(), "play", "nim(1)")
	m.expect("Who starts")
	m.press("upstar\r", "upstar starts", "so upstar wins", "lost from the start")
	wantStatus(t, m.cmd, 0)
}
