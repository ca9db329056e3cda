package browser

import (
	"testing"

	"github.com/chromedp/chromedp/kb"
)

var views = []string{"Gallery", "Worksheet", "Board", "Rules lab"}

// fitsWidth waits until nothing makes the page scroll sideways.
func (p *tab) fitsWidth() {
	p.t.Helper()
	p.until("document.documentElement.scrollWidth <= document.documentElement.clientWidth")
}

// settled waits until the view has all its answers.
func (p *tab) settled() {
	p.t.Helper()
	p.until(`!document.querySelector(".progress")`)
}

func TestEveryViewFitsANarrowWindowAndNamesItsControls(t *testing.T) {
	p := openSheet(t, "domineering(4,4)", "{0|*} + 1/2")
	p.resize(360, 700)
	for _, name := range views {
		p.view(name)
		p.settled()
		p.fitsWidth()
		p.shot("narrow-" + name)
		unnamed := evaluate[[]string](p, `[...document.querySelectorAll("button, input, select, [role=textbox]")]
			.filter((e) => !e.ariaLabel && !e.labels?.length && !(e.matches("button") && e.textContent.trim()))
			.map((e) => e.outerHTML)`)
		if len(unnamed) > 0 {
			t.Errorf("%s has controls with no name: %q", name, unnamed)
		}
	}
}

func TestThemeIsChosenAndKept(t *testing.T) {
	const background = `getComputedStyle(document.body).backgroundColor`
	p := openSheet(t, "domineering(4,4)", "{0|*} + 1/2")
	light := evaluate[string](p, background)
	p.click("button", "Switch to light")
	p.click("button", "Switch to dark")
	p.reload()
	p.until(background+" !== %s", light)
	p.resize(1920, 1080)
	for _, name := range views {
		p.view(name)
		p.settled()
		p.shot("dark-" + name)
	}
	p.click("button", "Switch to auto")
	p.until(background+" === %s", light)
}

func TestKeyboardAloneReachesAnAnswer(t *testing.T) {
	p := open(t, "")
	p.press(kb.Tab + kb.Tab + kb.Enter)
	p.see(".cell", "")
	p.press(kb.Tab + kb.Tab + kb.Tab + kb.Tab + kb.Tab + kb.Tab)
	p.see(".cm-content:focus", "")
	p.press("nim(1,2)" + kb.Enter)
	p.seeValue(cell(1), "*3")
	p.press(kb.ArrowUp)
	p.see(editorOf(1)+":focus", "")
	p.press(kb.Tab + kb.Tab + kb.Enter)
	p.see(".steps", "")
}
