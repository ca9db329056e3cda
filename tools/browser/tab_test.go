package browser

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// patience bounds each step. It is long because only a failing test uses it up.
const patience = 40 * time.Second

// A tab is one page of the workbench. Its methods wait for what they need, and end the test if it does not come.
type tab struct {
	t   *testing.T
	ctx context.Context
}

// open loads the workbench with empty storage. The fragment is "" or starts with "#".
func open(t *testing.T, fragment string) *tab {
	t.Helper()
	return openIn(t, chromium, fragment, chromedp.WithNewBrowserContext())
}

// another opens a second tab that shares this one's storage.
func (p *tab) another(fragment string) *tab {
	p.t.Helper()
	return openIn(p.t, p.ctx, fragment)
}

func openIn(t *testing.T, parent context.Context, fragment string, options ...chromedp.ContextOption) *tab {
	t.Helper()
	ctx, closeTab := chromedp.NewContext(parent, append(options, chromedp.WithNewWindow(true))...)
	messages := chromedp.Console(ctx)
	heard := make(chan struct{})
	go func() {
		defer close(heard)
		for message, err := range messages {
			if err != nil {
				return
			}
			if message.IsException() || message.Type == "error" {
				t.Errorf("console: %s", message)
			}
		}
	}()
	t.Cleanup(func() {
		closeTab()
		<-heard
	})
	p := &tab{t, ctx}
	p.resize(1280, 800)
	p.do(chromedp.Navigate(address + fragment))
	p.see("main", "")
	return p
}

func (p *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	run(p, chromedp.Steps(steps...))
}

func run[T any](p *tab, action chromedp.Action[T]) T {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, 2*patience)
	defer cancel()
	result, err := chromedp.Run(ctx, action)
	if err != nil {
		p.t.Fatal(err)
	}
	return result
}

// evaluate gives the result of JavaScript, in which each %s stands for one of the texts, quoted.
func evaluate[T any](p *tab, script string, texts ...string) T {
	p.t.Helper()
	return run(p, chromedp.Evaluate[T](fill(script, texts), chromedp.EvalAwaitPromise))
}

func fill(script string, texts []string) string {
	quoted := make([]any, len(texts))
	for i, text := range texts {
		quoted[i], _ = json.Marshal(text)
	}
	return fmt.Sprintf(script, quoted...)
}

// until waits for a JavaScript condition, written as for evaluate.
func (p *tab) until(condition string, texts ...string) {
	p.t.Helper()
	condition = fill(condition, texts)
	poll := chromedp.Poll[bool]("Boolean("+condition+")",
		chromedp.WithPollingInterval(20*time.Millisecond), chromedp.WithPollingTimeout(patience))
	if _, err := chromedp.Run(p.ctx, poll); err != nil {
		p.shot("failed-" + strings.ReplaceAll(p.t.Name(), "/", "-"))
		p.t.Fatalf("%v: %s\nThe page says:\n%s", err, condition, evaluate[string](p, "document.body.innerText"))
	}
}

// matching is the first visible, enabled element of a selector whose text or label contains some words.
const matching = `[...document.querySelectorAll(%s)].find((e) => e.checkVisibility() && !e.disabled &&
	(e.textContent + "\n" + (e.getAttribute("aria-label") ?? "")).includes(%s))`

// see waits for a visible element whose text or label contains the words, which may be "".
func (p *tab) see(selector, words string) {
	p.t.Helper()
	p.until(matching, selector, words)
}

// gone waits until see would find nothing.
func (p *tab) gone(selector, words string) {
	p.t.Helper()
	p.until("!"+matching, selector, words)
}

// seeValue waits for a typeset value inside the selector whose plain text is exactly this.
func (p *tab) seeValue(selector, text string) {
	p.t.Helper()
	p.until(`[...document.querySelectorAll(%s)].some((e) => e.dataset.text === %s)`, selector+" .value", text)
}

// click presses the mouse on what see finds, once nothing covers it and it has stopped moving.
func (p *tab) click(selector, words string) {
	p.t.Helper()
	p.until(`((e) => {
		if (!e) return false;
		e.scrollIntoView({block: "center", inline: "nearest", behavior: "instant"});
		const box = e.getBoundingClientRect(), before = String(window.aim);
		window.aim = [box.x + box.width / 2, box.y + box.height / 2];
		return before === String(aim) && e.contains(document.elementFromPoint(...aim));
	})(`+matching+`)`, selector, words)
	aim := evaluate[[]float64](p, "window.aim")
	p.do(chromedp.MouseClickXY(aim[0], aim[1]))
}

// press sends keys, such as "nim(3)" + kb.Enter, to whatever has the focus. A run of text goes in at once.
func (p *tab) press(keys string, modifiers ...chromedp.Modifier) {
	p.t.Helper()
	for rest := []rune(keys); len(rest) > 0; {
		length := slices.IndexFunc(rest, func(r rune) bool { return r < ' ' || kb.Keys[r] != nil && !kb.Keys[r].Print })
		if length < 0 {
			length = len(rest)
		}
		if length > 1 {
			send(p, input.InsertText, input.InsertTextParams{Text: string(rest[:length])})
		} else {
			p.pressKey(rest[0], modifiers)
		}
		rest = rest[max(length, 1):]
	}
}

// pressKey puts the text in the key-down event, as a keyboard does. chromedp sends it apart, past the page's preventDefault.
func (p *tab) pressKey(key rune, modifiers []chromedp.Modifier) {
	p.t.Helper()
	events := kb.Encode(key)
	down, up := events[0], events[len(events)-1]
	if len(events) == 3 && len(modifiers) == 0 {
		down.Text = events[1].Text
	}
	for _, event := range []*input.DispatchKeyEventParams{down, up} {
		chromedp.KeyModifiers(modifiers...)(event)
		send(p, input.DispatchKeyEvent, *event)
	}
}

func send[P, R any](p *tab, command cdp.Command[P, R], parameters P) {
	p.t.Helper()
	if _, err := chromedp.Call(p.ctx, command, parameters); err != nil {
		p.t.Fatal(err)
	}
}

// retype replaces the text of a field or an editor.
func (p *tab) retype(selector, text string) {
	p.t.Helper()
	p.click(selector, "")
	p.press("a", kb.ModifierCtrl)
	p.press(kb.Backspace + text)
}

// view goes to "Gallery", "Worksheet", "Board" or "Rules lab".
func (p *tab) view(name string) {
	p.t.Helper()
	p.click("nav button", name)
	p.see("nav [aria-current=page]", name)
}

func (p *tab) reload() {
	p.t.Helper()
	p.do(chromedp.Reload())
	p.see("main", "")
}

func (p *tab) resize(width, height int64) {
	p.t.Helper()
	p.do(chromedp.EmulateViewport(width, height))
}

// shot saves a picture of the whole page, if $SCREENSHOTS asks for them.
func (p *tab) shot(name string) {
	p.t.Helper()
	folder := os.Getenv("SCREENSHOTS")
	if folder == "" {
		return
	}
	evaluate[bool](p, "document.fonts.ready.then(() => (scrollTo(0, 0), true))")
	if err := os.WriteFile(filepath.Join(folder, name+".png"), run(p, chromedp.FullScreenshot(100)), 0o644); err != nil {
		p.t.Fatal(err)
	}
}
