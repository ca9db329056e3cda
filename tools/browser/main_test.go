// Package browser tests the workbench in Chromium, against a fresh build of upstar with the committed bundle.
// Chromium is found on the PATH or in $CHROMIUM. If $SCREENSHOTS names a folder, pictures of the journeys go there.
package browser

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/chromedp/chromedp"
)

var (
	address  string // of the workbench, ending in a slash
	chromium context.Context
)

func TestMain(m *testing.M) {
	if err := runWithServerAndBrowser(m); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func runWithServerAndBrowser(m *testing.M) error {
	folder, err := os.MkdirTemp("", "upstar-browser")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)

	binary := filepath.Join(folder, "upstar")
	if output, err := exec.Command("go", "build", "-C", "../..", "-o", binary, "./cmd/upstar").CombinedOutput(); err != nil {
		return fmt.Errorf("building upstar: %w\n%s", err, output)
	}
	stop, err := serve(binary)
	if err != nil {
		return err
	}
	defer stop()

	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(cmp.Or(os.Getenv("CHROMIUM"), "chromium")),
		chromedp.DisableGPU,
		chromedp.Flag("force-prefers-reduced-motion", true),
		chromedp.Flag("disable-quic", true),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0),
	)
	allocator, release := chromedp.NewExecAllocator(context.Background(), options...)
	defer release()
	chromium, release = chromedp.NewContext(allocator)
	defer release()
	if err := chromedp.Do(chromium, chromedp.Navigate("about:blank")); err != nil {
		return fmt.Errorf("these tests need Chromium, on the PATH or in $CHROMIUM: %w", err)
	}
	m.Run()
	return nil
}

// serve starts the server on a free port, and sets address.
func serve(binary string) (stop func(), err error) {
	reader, writer, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	server := exec.Command(binary, "serve", "--addr", "127.0.0.1:0", "--no-open", "--memory", "2G", "--timeout", "2m")
	server.Stdout, server.Stderr = writer, writer
	err = server.Start()
	writer.Close()
	if err != nil {
		return nil, err
	}
	stop = func() {
		server.Process.Signal(os.Interrupt)
		server.Wait()
		reader.Close()
	}
	line, _ := bufio.NewReader(reader).ReadString('\n')
	origin := regexp.MustCompile(`http://[^/\s]+:\d+`).FindString(line)
	if origin == "" {
		stop()
		return nil, fmt.Errorf("upstar serve printed %q, and no address", line)
	}
	address = origin + "/"
	return stop, nil
}
