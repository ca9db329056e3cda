package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
)

// randomGraph is a race from a file of edges to a file of values.
func randomGraph(vertices, edges int) func(*track, string) (ours, theirs cost, err error) {
	return func(t *track, upstar string) (ours, theirs cost, err error) {
		rival, err := t.buildBaseline("graph")
		if err != nil {
			return ours, theirs, err
		}
		input, ourFile, theirFile := filepath.Join(t.dir, "edges"), filepath.Join(t.dir, "ours"), filepath.Join(t.dir, "theirs")
		if _, err = bestToFile(1, os.DevNull, input, rival, "--generate", strconv.Itoa(vertices), strconv.Itoa(edges), "1"); err != nil {
			return ours, theirs, err
		}
		if theirs, err = bestToFile(t.runs, input, theirFile, rival); err != nil {
			return ours, theirs, err
		}
		if ours, err = bestToFile(t.runs, os.DevNull, ourFile, upstar, "graph", "--memory", memoryLimit, "--header", input); err != nil {
			return ours, theirs, err
		}
		return ours, theirs, sameFiles(ourFile, theirFile)
	}
}

func bestToFile(runs int, input, output, program string, args ...string) (cost, error) {
	return bestOf(runs, func() (cost, error) {
		in, err := os.Open(input)
		if err != nil {
			return cost{}, err
		}
		defer in.Close()
		out, err := os.Create(output)
		if err != nil {
			return cost{}, err
		}
		defer out.Close()
		command := exec.Command(program, args...)
		command.Stdin, command.Stdout = in, out
		return measure(command)
	})
}

func sameFiles(ourFile, theirFile string) error {
	ours, err := os.Open(ourFile)
	if err != nil {
		return err
	}
	defer ours.Close()
	theirs, err := os.Open(theirFile)
	if err != nil {
		return err
	}
	defer theirs.Close()
	return sameValues(ours, theirs)
}

// sameValues checks upstar's lines against the baseline's "VERTEX GRUNDY". It holds
// one line at a time, since a child's peak memory starts from its parent's.
func sameValues(ours, theirs io.Reader) error {
	got, want := bufio.NewScanner(ours), bufio.NewScanner(theirs)
	for want.Scan() {
		vertex, grundy, _ := strings.Cut(want.Text(), " ")
		line := vertex + "\tN\t*" + grundy
		switch grundy {
		case "0":
			line = vertex + "\tP\t0"
		case "1":
			line = vertex + "\tN\t*"
		}
		if !got.Scan() || got.Text() != line {
			return fmt.Errorf("upstar graph printed %q, not %q", got.Text(), line)
		}
	}
	if got.Scan() {
		return fmt.Errorf("upstar graph printed the extra line %q", got.Text())
	}
	return errors.Join(got.Err(), want.Err())
}
