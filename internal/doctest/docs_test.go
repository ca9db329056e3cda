package doctest

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/upstar/upstar/internal/cli"
	"github.com/upstar/upstar/internal/lang"
	"github.com/upstar/upstar/internal/limit"
)

const root = "../.."

// TestMain lets the test binary stand in for upstar.
func TestMain(m *testing.M) {
	if os.Getenv("UPSTAR_DOCTEST") != "" {
		os.Exit(cli.Main(append([]string{"--memory=2G", "--timeout=2m"}, os.Args[1:]...)))
	}
	m.Run()
}

type example struct{ input, output string }

var (
	block   = regexp.MustCompile("(?ms)^```(console|upstar)\n(.*?)^```")
	command = regexp.MustCompile(`(^|\| )(go run \./cmd/)?upstar( |$)`)
)

// pages returns the text of each page that matches a pattern, by its file name.
func pages(t *testing.T, patterns ...string) map[string]string {
	texts := map[string]string{}
	for _, pattern := range patterns {
		names, _ := filepath.Glob(filepath.Join(root, pattern))
		for _, name := range names {
			text, err := os.ReadFile(name)
			if err != nil {
				t.Fatal(err)
			}
			texts[filepath.Base(name)] = strings.ReplaceAll(string(text), "\r\n", "\n")
		}
	}
	if len(texts) == 0 {
		t.Fatal("no page matches", patterns)
	}
	return texts
}

func examples(t *testing.T, text, prompt string) (list []example) {
	for line := range strings.Lines(text) {
		if input, ok := strings.CutPrefix(line, prompt); ok {
			list = append(list, example{input: strings.TrimSpace(input)})
		} else if len(list) == 0 {
			t.Fatalf("expected a block to begin with %q, but found %q", prompt, line)
		} else {
			list[len(list)-1].output += line
		}
	}
	return list
}

// matches ignores blank lines at the end, which may part two examples.
func matches(want, got string) bool {
	lines := func(text string) string { return strings.TrimRight(text, "\n") + "\n" }
	pattern := ""
	for line := range strings.Lines(lines(want)) {
		if line == "...\n" {
			pattern += `(?:.*\n)*`
		} else {
			pattern += regexp.QuoteMeta(line)
		}
	}
	return regexp.MustCompile("^" + pattern + "$").MatchString(lines(got))
}

func TestMatches(t *testing.T) {
	for got, want := range map[string]bool{"*\nb\n": true, "*\n1\n2\nb": true, "*\n": false, "*\nb\nc\n": false, "x*\nb\n": false} {
		if matches("*\n...\nb\n", got) != want {
			t.Errorf("%q: want %v", got, want)
		}
	}
}

func TestExamples(t *testing.T) {
	for name, text := range pages(t, "README.md", "docs/*.md") {
		for _, at := range block.FindAllStringSubmatchIndex(text, -1) {
			t.Run(fmt.Sprintf("%s:%d", name, 1+strings.Count(text[:at[0]], "\n")), func(t *testing.T) {
				if kind, body := text[at[2]:at[3]], text[at[4]:at[5]]; kind == "console" {
					runCommands(t, examples(t, body, "$ "))
				} else {
					runExpressions(t, examples(t, body, "> "))
				}
			})
		}
	}
}

func runCommands(t *testing.T, list []example) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip(err)
	}
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	for _, e := range list {
		if !command.MatchString(e.input) {
			t.Fatalf("%s does not run upstar; put it in an sh block", e.input)
		}
		var stderr strings.Builder
		sh := exec.CommandContext(t.Context(), "sh", "-c", command.ReplaceAllString(e.input, `${1}"$$UPSTAR_DOCTEST" `))
		sh.Dir, sh.Stderr, sh.Env = root, &stderr, append(os.Environ(), "UPSTAR_DOCTEST="+self)
		if got, err := sh.Output(); err != nil || !matches(e.output, string(got)) {
			t.Errorf("$ %s\n%s%s(error: %v)\nwant:\n%s", e.input, got, &stderr, err, e.output)
		}
	}
}

func runExpressions(t *testing.T, list []example) {
	session := lang.NewSession(limit.Limits{Memory: 2 << 30, Timeout: 2 * time.Minute})
	for _, e := range list {
		got, err := session.Eval(t.Context(), e.input)
		ok := err == nil && matches(e.output, got)
		if piece, wantsError := strings.CutPrefix(e.output, "error: "); wantsError {
			ok = err != nil && strings.Contains(err.Error(), strings.TrimSpace(piece))
		}
		if !ok {
			t.Errorf("> %s\n%s (error: %v)\nwant:\n%s", e.input, got, err, e.output)
		}
	}
}

func TestEveryTopicIsDocumented(t *testing.T) {
	all := ""
	for _, text := range pages(t, "docs/*.md") {
		all += text
	}
	for _, topic := range lang.Topics() {
		if !regexp.MustCompile(`\b` + topic.Name + `\(`).MatchString(all) {
			t.Errorf("no page in docs shows %s(…)", topic.Name)
		}
	}
}
