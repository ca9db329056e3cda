package web_test

import (
	"io"
	"net"
	"strings"
	"testing"

	"github.com/upstar/upstar/internal/web"
)

func TestStatuses(t *testing.T) {
	c := start(t)
	const one = `{"expression":"1"}`
	for _, test := range []struct {
		request, body, headers string
		status                 int
		piece                  string
	}{
		{"POST /api/eval", one, "Origin: " + c.url + "|Sec-Fetch-Site: same-origin", 200, `"text":"1"`},
		{"POST /api/eval", one, "Host: localhost:9000|Origin: http://localhost:9000", 200, `"text":"1"`}, // forwarded
		{"POST /api/eval", one, "Host: [::1]:9000", 200, `"text":"1"`},
		{"POST /api/eval", one, "Content-Type: application/json; charset=UTF-8", 200, `"text":"1"`},
		{"POST /api/eval", one, "Host: example.test", 403, "example.test"},
		{"POST /api/eval", one, "Host: 127.0.0.1.example.test|Origin: http://127.0.0.1.example.test", 403, "host"},
		{"GET /", "", "Host: localhost.example.test", 403, "host"},
		{"POST /api/eval", one, "Origin: http://example.test", 403, "example.test"},
		{"POST /api/eval", one, "Origin: http://127.0.0.1:1", 403, "refused"},
		{"POST /api/eval", one, "Origin: null", 403, "null"},
		{"GET /api/topics", "", "Sec-Fetch-Site: cross-site", 403, "other sites"},
		{"GET /api/topics", "", "Sec-Fetch-Site: same-site", 403, "other sites"},
		{"POST /api/eval", `{"expression":"` + strings.Repeat(" ", 4<<20) + `1"}`, "", 413, "4 MiB"},
		{"POST /api/eval", one, "Content-Type: text/plain", 400, "application/json"},
		{"POST /api/eval", `{"expression":"1","depth":2}`, "", 400, `unknown field \"depth\"`},
		{"POST /api/eval", `{"expression":"1","rules":[{"file":"a"}]}`, "", 400, `unknown field \"file\"`},
		{"POST /api/eval", `{"expression":1}`, "", 400, `a string in the field \"expression\"`},
		{"POST /api/eval", `[]`, "", 400, "an object in the request"},
		{"POST /api/eval", `null`, "", 400, `\"expression\" is missing`},
		{"POST /api/eval", ``, "", 400, "not JSON"},
		{"POST /api/eval", one + one, "", 400, "goes on"},
		{"POST /api/explain", `{"expression":"1","depth":0}`, "", 400, "from 1 to"},
		{"POST /api/table", one, "", 400, `\"ranges\" is missing`},
		{"POST /api/draw", `{"expression":"1","format":"png"}`, "", 400, "svg, tikz, dot"},
		{"POST /api/draw", `{"expression":"1","as":"board"}`, "", 400, "position, tree"},
		{"POST /api/edit", one, "", 400, `\"tool\" is missing`},
		{"POST /api/reply", one, "", 400, `left, right in the field \"side\"`},
		{"POST /api/review", `{"positions":["1"],"first":"left"}`, "", 400, `\"side\"`},
		{"POST /api/review", `{}`, "", 400, `\"positions\" is missing`},
		{"GET /api/eval", "", "", 405, "expected POST"},
		{"POST /api/topics", one, "", 405, "expected GET"},
		{"POST /", one, "", 405, "expected GET"},
		{"POST /api/solve", one, "", 404, "no route"},
		{"GET /../server.go", "", "", 404, "no page"},
	} {
		method, path, _ := strings.Cut(test.request, " ")
		headers := strings.FieldsFunc(test.headers, func(r rune) bool { return r == '|' })
		response := c.send(t.Context(), method, path, test.body, headers...)
		if response.StatusCode != test.status {
			t.Errorf("%s %.50s %s: status %d, want %d", test.request, test.body, headers, response.StatusCode, test.status)
		}
		c.holds(c.last(response.Body), test.piece)
	}
}

func TestAnotherSiteMayLinkToThePage(t *testing.T) {
	c := start(t)
	response := c.send(t.Context(), "GET", "/", "", "Sec-Fetch-Site: cross-site")
	page, err := io.ReadAll(response.Body)
	must(t, err)
	c.holds(string(page), "<title>")
	for name, piece := range map[string]string{
		"Content-Type": "text/html", "Content-Security-Policy": "script-src 'self';",
		"X-Content-Type-Options": "nosniff", "Cache-Control": "no-store",
	} {
		c.holds(response.Header.Get(name), piece)
	}
}

func TestParseAddress(t *testing.T) {
	for text, want := range map[string]string{
		":8080": "127.0.0.1:8080", "8080": "127.0.0.1:8080", "LocalHost:0": "127.0.0.1:0", "[::1]:80": "[::1]:80",
		"0.0.0.0:80": "ssh -L", "[::]:80": "ssh -L", "192.0.2.1:80": "ssh -L", "example.test:80": "ssh -L",
		"": "expected an address", "localhost": "expected an address", ":65536": "expected an address",
	} {
		address, err := web.ParseAddress(text)
		if err == nil && address.String() != want || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, %v; want %s", text, address, err, want)
		}
	}
}

func TestBusyPort(t *testing.T) {
	busy, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	defer busy.Close()
	address := busy.Addr().(*net.TCPAddr).AddrPort()
	if _, err := web.Listen(address, 0); err == nil {
		t.Error("listened with no spare port")
	}
	next, err := web.Listen(address, 100)
	must(t, err)
	defer next.Close()
	if got := next.Addr().(*net.TCPAddr).AddrPort(); got.Addr() != address.Addr() || got.Port() <= address.Port() {
		t.Errorf("got %v after %v", got, address)
	}
}
