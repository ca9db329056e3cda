package main

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

var (
	noticeName = regexp.MustCompile(`(?i)^(licen[cs]e|copying|notice|patents)`)
	// The Go fonts have a licence of their own, under another name.
	otherNotices = map[string][]string{"golang.org/x/image": {"font/gofont/ttfs/README"}}
)

// notices joins the licences of Go, of each module that is linked on this platform, and of the page.
func (p platform) notices() ([]byte, error) {
	goRoot, err := p.goCommand("env", "GOROOT")
	if err != nil {
		return nil, err
	}
	listing, err := p.goCommand("list", "-deps", "-f",
		"{{with .Module}}{{if not .Main}}{{.Path}}\t{{.Version}}\t{{.Dir}}{{end}}{{end}}", "./cmd/upstar")
	if err != nil {
		return nil, err
	}
	modules := slices.Compact(slices.Sorted(strings.SplitSeq(listing, "\n")))
	text := []byte("upstar includes this software, under these terms.\n")
	for _, module := range slices.Insert(modules, 0, "Go\truntime and standard library\t"+goRoot) {
		fields := strings.SplitN(module, "\t", 3)
		path, version, folder := fields[0], fields[1], fields[2]
		names, err := noticeFiles(folder)
		if err != nil {
			return nil, err
		}
		for _, name := range append(names, otherNotices[path]...) {
			notice, err := os.ReadFile(filepath.Join(folder, name))
			if err != nil {
				return nil, err
			}
			text = fmt.Appendf(text, "\n== %s %s: %s\n\n%s\n", path, version, name, bytes.TrimSpace(notice))
		}
	}
	page, err := os.ReadFile("internal/web/page/licences.txt")
	return fmt.Appendf(text, "\n%s", page), err
}

func noticeFiles(folder string) (names []string, err error) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, err
	}
	for _, entry := range entries {
		if !entry.IsDir() && noticeName.MatchString(entry.Name()) {
			names = append(names, entry.Name())
		}
	}
	if len(names) == 0 {
		return nil, fmt.Errorf("%s has no licence file", folder)
	}
	return names, nil
}
