//go:build unix

package web_test

import (
	"bufio"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

func command(t *testing.T, args ...string) *exec.Cmd {
	self, err := os.Executable()
	must(t, err)
	return exec.CommandContext(t.Context(), self, append([]string{"serve", "--no-open", "--addr", ":0", "--memory", "1G"}, args...)...)
}

func startCommand(t *testing.T, cmd *exec.Cmd) client {
	out, err := cmd.StdoutPipe()
	must(t, err)
	must(t, cmd.Start())
	t.Cleanup(func() { _ = cmd.Wait() })
	url, err := bufio.NewReader(out).ReadString('\n')
	must(t, err)
	return client{t, strings.TrimSuffix(url, "/\n")}
}

func TestNoChildOutlivesTheServer(t *testing.T) {
	for signal, status := range map[syscall.Signal]int{syscall.SIGINT: 130, syscall.SIGTERM: 0, syscall.SIGKILL: -1} {
		t.Run(signal.String(), func(t *testing.T) {
			t.Parallel()
			// The server and its children inherit a pipe, which ends with the last of them.
			alive, held, err := os.Pipe()
			must(t, err)
			defer alive.Close()
			cmd := command(t, "--timeout", "5m")
			cmd.ExtraFiles = []*os.File{held}
			c := startCommand(t, cmd)
			held.Close()
			c.beginEndless(t.Context())
			must(t, cmd.Process.Signal(signal))
			must(t, alive.SetReadDeadline(time.Now().Add(time.Minute)))
			_, err = io.ReadAll(alive)
			must(t, err)
			if err := cmd.Wait(); cmd.ProcessState.ExitCode() != status {
				t.Errorf("ended with %v, want status %d", err, status)
			}
		})
	}
}

func TestRulesAreReadOnceAtTheStart(t *testing.T) {
	t.Parallel()
	file := filepath.Join(t.TempDir(), "pairs.star")
	must(t, os.WriteFile(file, []byte("# Take two.\ndef moves(n):\n  return [n - 2] if n > 1 else []\n"), 0o600))
	c := startCommand(t, command(t, "--rules", file, "--rules", file, "--rules", "down(n) = range(n)"))
	must(t, os.Remove(file))
	c.holds(c.last(c.send(t.Context(), "GET", "/api/topics", "").Body), `"name":"pairs"`, "Take two.", `"name":"nim"`, `"timeout_seconds":10}`)
	c.want("eval", `{"expression":"pairs(2) + Down(4)"}`, `"text":"*5"`)
	c.want("eval", `{"expression":"down(4)","rules":[{"name":"down","source":"def moves(n): return []"}]}`, `"text":"0"`)
}

func TestRefusalsToStart(t *testing.T) {
	t.Parallel()
	busy, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	defer busy.Close()
	for _, test := range []struct {
		flag   string
		status int
		piece  string
	}{
		{"--addr=example.test:80", 2, "ssh -L"},
		{"--addr=" + busy.Addr().String(), 1, "address already in use; choose another port"},
		{"--rules=absent.star", 1, "cannot read the rules"},
		{"nim(3)", 2, "nim(3)"},
	} {
		cmd := command(t, test.flag)
		if out, _ := cmd.CombinedOutput(); cmd.ProcessState.ExitCode() != test.status || !strings.Contains(string(out), test.piece) {
			t.Errorf("%s: %v: %s", test.flag, cmd.ProcessState, out)
		}
	}
}
