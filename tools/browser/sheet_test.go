package browser

import (
	"fmt"
	"testing"

	"github.com/chromedp/chromedp/kb"
)

// endless would run for longer than any test waits.
const endless = "domineering(8,8)"

func cell(number int) string { return fmt.Sprintf(".cell:nth-child(%d)", number) }

func editorOf(number int) string { return cell(number) + " .cm-content" }

// enter runs each line in the worksheet's last cell.
func (p *tab) enter(lines ...string) {
	p.t.Helper()
	p.click(".cell:last-child .cm-content", "")
	for _, line := range lines {
		count := evaluate[int](p, `document.querySelectorAll(".cell").length`)
		p.press(line + kb.Enter)
		p.see(editorOf(count+1)+":focus", "")
	}
}

func openSheet(t *testing.T, lines ...string) *tab {
	t.Helper()
	p := open(t, "")
	p.view("Worksheet")
	p.enter(lines...)
	return p
}

func TestSheetCarriesDefinitionsDown(t *testing.T) {
	p := openSheet(t, "G = {0|*}", "broken = 1/0", "twice(x) = x + x", "H = twice(G)", "H + *")
	p.seeValue(cell(5), "^^*")
	p.see(cell(5)+" .katex", "")
	p.see(cell(2)+" .error-note", "")

	p.retype(editorOf(1), "G = 1/4"+kb.Enter)
	p.seeValue(cell(5), "1/2*")

	p.click("button", "Delete cell 1")
	p.see(cell(4)+" .error-note", "G")
	p.click("button", "Undo")
	p.seeValue(cell(5), "1/2*")
}

func TestSheetUnderlinesAnErrorInPlace(t *testing.T) {
	p := openSheet(t, "1 + nimm(3)", "{0|")
	p.until(`document.querySelector(%s)?.textContent === "nimm"`, cell(1)+" .fault")
	p.see(cell(1)+" .error-note", "nim")
	p.see(cell(2)+" .fault", "")
	p.see(cell(3)+" .cm-placeholder", "")
	p.shot("sheet-errors")
	p.retype(editorOf(1), "1 + nim(3)"+kb.Enter)
	p.seeValue(cell(1), "1+*3")
	p.gone(cell(1)+" .fault", "")
}

func TestSheetCompletesNames(t *testing.T) {
	p := openSheet(t)
	p.press("domin")
	p.see(".cm-tooltip-autocomplete li", "domineering(")
	p.see(".completion-summary", "domino")
	p.shot("sheet-completion")
	p.press(kb.Tab + "2,2)" + kb.Enter)
	p.seeValue(cell(1), "+-1")
}

func TestSheetExplainsAndDraws(t *testing.T) {
	p := openSheet(t, "G = domineering(2,3) # a small board", "G", "{^|v}", "Tiny(2) + ^<2>", "omega^2 - 1/omega", "domineering(4,4) + {5|1/4^}")
	p.click(cell(2)+" button", "Explain")
	p.see(cell(2)+" .steps td", "-1/2")
	p.see(cell(2)+" .steps", "dominated")
	p.click(cell(3)+" button", "Explain")
	p.see(cell(3)+" .steps", "reversible")
	p.click(cell(3)+" button", "Go deeper")
	p.see(cell(3)+" .steps .steps", "")
	p.shot("sheet-explain")
	p.click(cell(3)+" button", "Tree")
	p.see(cell(3)+" [aria-label=Tree] svg", "")
	p.click(cell(2)+" button", "Thermograph")
	p.see(cell(2)+" [aria-label=Thermograph] svg", "")
	p.shot("sheet-pictures")
	p.click(cell(2)+" button", "Open on board")
	p.see("nav [aria-current=page]", "Board")
	p.seeValue("main", "{2|-1/2}")
}

func TestSheetCancelsLongWork(t *testing.T) {
	p := openSheet(t, endless, "nim(1,2)")
	p.seeValue(cell(2), "*3")
	p.see(cell(1)+" .progress", "positions")
	p.shot("sheet-progress")
	p.click(cell(1)+" button", "Cancel")
	p.see(cell(1)+" .error-note", "Cancelled")
	p.gone(".progress", "")
}

func TestSheetKeepsMarkupAsText(t *testing.T) {
	const markup = `"<img src=x> \href{x}{y} </svg>"`
	p := openSheet(t, markup, "nim("+markup+")")
	p.seeValue(cell(1), markup)
	p.see(cell(2)+" .error-note", "")
	p.until(`!document.querySelector("main img:not(.cm-widgetBuffer), main a")`)
}

func TestSheetWrapsALongValue(t *testing.T) {
	p := openSheet(t, "10^3000")
	p.see(cell(1)+" .value.plain", "1000000")
	p.fitsWidth()
}

func TestReferenceIsSearchedAndTried(t *testing.T) {
	p := openSheet(t)
	p.retype("input[type=search]", "temperature")
	p.click(".reference button", "Try temperature(")
	p.see(cell(1)+" .katex", "")
}
