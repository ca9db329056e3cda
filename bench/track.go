package main

import (
	"bytes"
	"embed"
	"fmt"
	"math"
	"os/exec"
	"path"
	"path/filepath"
	"strings"
	"time"
)

const (
	module      = "github.com/upstar/upstar"
	memoryLimit = "2G"
)

//go:embed baselines/*.cpp
var cppBaselines embed.FS

// cost is what a run took. peakBytes is 0 where it is not known.
type cost struct {
	seconds   float64
	peakBytes int64
}

// String returns two cells of the table.
func (c cost) String() string {
	if c.peakBytes == 0 {
		return fmt.Sprintf("%.2f | –", c.seconds)
	}
	return fmt.Sprintf("%.2f | %.0f", c.seconds, float64(c.peakBytes)/1e6)
}

// track builds programs into dir, and times each call of a baseline once.
type track struct {
	dir   string
	runs  int
	calls map[string]cost
	mcgs  mcgs
}

func newTrack(dir string, runs int) *track {
	return &track{dir: dir, runs: runs, calls: map[string]cost{}}
}

// build compiles a command of this module and returns its path.
func (t *track) build(pkg string) (string, error) {
	// Windows needs the suffix, and no other system minds it.
	program := filepath.Join(t.dir, path.Base(pkg)+".exe")
	if out, err := exec.Command("go", "build", "-o", program, path.Join(module, pkg)).CombinedOutput(); err != nil {
		return "", fmt.Errorf("building %s: %w\n%s", pkg, err, out)
	}
	return program, nil
}

// buildBaseline compiles baselines/NAME.cpp, or else the Go command baselines/NAME.
func (t *track) buildBaseline(name string) (string, error) {
	source, err := cppBaselines.ReadFile("baselines/" + name + ".cpp")
	if err != nil {
		return t.build("bench/baselines/" + name)
	}
	program := filepath.Join(t.dir, name+"-cpp.exe")
	compiler := exec.Command("g++", "-std=c++17", "-O2", "-march=native", "-o", program, "-x", "c++", "-")
	compiler.Stdin = bytes.NewReader(source)
	if out, err := compiler.CombinedOutput(); err != nil {
		return "", fmt.Errorf("building %s.cpp: %w\n%s", name, err, out)
	}
	return program, nil
}

func (t *track) timeRival(r rival) (cost, error) {
	c, timed := t.calls[r.call]
	if !timed {
		words := strings.Fields(r.call)
		program, err := t.buildBaseline(words[0])
		if err != nil {
			return cost{}, err
		}
		if c, err = best(t.runs, r.output, program, words[1:]...); err != nil {
			return cost{}, err
		}
		t.calls[r.call] = c
	}
	if r.peer != "" {
		return cost{seconds: c.seconds * r.multiple}, nil
	}
	return c, nil
}

// against times a rival, and then a program that must print want.
func (t *track) against(r rival, want, program string, args ...string) (ours, theirs cost, err error) {
	if theirs, err = t.timeRival(r); err == nil {
		ours, err = best(t.runs, want, program, args...)
	}
	return ours, theirs, err
}

// best returns the least time and the greatest memory of several runs, each
// of which must print want.
func best(runs int, want, program string, args ...string) (cost, error) {
	return bestOf(runs, func() (cost, error) {
		var out strings.Builder
		command := exec.Command(program, args...)
		command.Stdout = &out
		c, err := measure(command)
		if got := strings.TrimSpace(out.String()); err == nil && got != want {
			err = fmt.Errorf("%v printed %.60q, not %q", command, got, want)
		}
		return c, err
	})
}

func bestOf(runs int, run func() (cost, error)) (cost, error) {
	least := cost{seconds: math.Inf(1)}
	for range runs {
		c, err := run()
		if err != nil {
			return c, err
		}
		least = cost{min(least.seconds, c.seconds), max(least.peakBytes, c.peakBytes)}
	}
	return least, nil
}

func measure(command *exec.Cmd) (cost, error) {
	var stderr bytes.Buffer
	command.Stderr = &stderr
	start := time.Now()
	if err := command.Run(); err != nil {
		return cost{}, fmt.Errorf("%v: %w\n%s", command, err, &stderr)
	}
	return cost{time.Since(start).Seconds(), peakBytes(command.ProcessState)}, nil
}
