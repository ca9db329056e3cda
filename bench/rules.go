package main

import (
	_ "embed"
	"fmt"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
)

//go:embed baselines/rules.py
var pythonBaseline string

// rules races CPython on the Grundy value of one heap of a game in examples/.
func rules(game string, heap int, result string, target float64) race {
	expression := fmt.Sprintf("grundy(%s(%d))", game, heap)
	return race{group: "rules", label: expression, target: target,
		run: func(t *track, upstar string) (ours, theirs cost, err error) {
			root, err := exec.Command("go", "list", "-m", "-f", "{{.Dir}}", module).Output()
			if err != nil {
				return ours, theirs, fmt.Errorf("finding the examples: %w", err)
			}
			file := filepath.Join(strings.TrimSpace(string(root)), "examples", game+".star")
			if theirs, err = best(t.runs, result, "python3", "-c", pythonBaseline, file, strconv.Itoa(heap)); err == nil {
				ours, err = best(t.runs, result, upstar, "eval", "--memory", memoryLimit, "--rules", file, expression)
			}
			return ours, theirs, err
		}}
}
