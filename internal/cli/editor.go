package cli

import (
	"os"
	"os/signal"

	"github.com/peterh/liner"
)

// openEditor takes over the terminal for line editing, until done is called.
// Meanwhile an interrupt between computations does not end the program.
func openEditor() (editor *liner.State, done func()) {
	stray := make(chan os.Signal, 1)
	signal.Notify(stray, os.Interrupt)
	editor = liner.NewLiner()
	editor.SetCtrlCAborts(true)
	editor.SetMultiLineMode(true)
	return editor, func() {
		editor.Close()
		signal.Stop(stray)
	}
}
