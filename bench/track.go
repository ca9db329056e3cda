package main

import (
	"bytes"
	"fmt"
	"math"
	"os/exec"
	"path"
	"path/filepath"
	"strings"
	"time"
)

const module = "github.com/upstar/upstar"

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
}

func newTrack(dir string, runs int) *track { return &track{dir, runs, map[string]cost{}} }

// build compiles a command of this module and returns its path.
func (t *track) build(pkg string) (string, error) {
	// Windows needs the suffix, and no other system minds it.
	program := filepath.Join(t.dir, path.Base(pkg)+".exe")
	if out, err := exec.Command("go", "build", "-o", program, path.Join(module, pkg)).CombinedOutput(); err != nil {
		return "", fmt.Errorf("building %s: %w\n%s", pkg, err, out)
	}
	return program, nil
}

func (t *track) timeRival(r rival) (cost, error) {
	c, timed := t.calls[r.call]
	if !timed {
		words := strings.Fields(r.call)
		program, err := t.build("bench/baselines/" + words[0])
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

// best returns the least time and the greatest memory of several runs, each
// of which must print want.
func best(runs int, want, program string, args ...string) (cost, error) {
	c := cost{seconds: math.Inf(1)}
	for range runs {
		var stderr bytes.Buffer
		command := exec.Command(program, args...)
		command.Stderr = &stderr
		start := time.Now()
		out, err := command.Output()
		seconds := time.Since(start).Seconds()
		if err != nil {
			return c, fmt.Errorf("%v: %w\n%s", command, err, &stderr)
		}
		if got := strings.TrimSpace(string(out)); got != want {
			return c, fmt.Errorf("%v printed %.60q, not %q", command, got, want)
		}
		c = cost{min(c.seconds, seconds), max(c.peakBytes, peakBytes(command.ProcessState))}
	}
	return c, nil
}
