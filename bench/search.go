package main

import (
	"errors"
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"sync"
)

func searchCommand(upstar string, args ...string) *exec.Cmd {
	return exec.Command(upstar, append([]string{"search", "domineering", "--memory", memoryLimit, "--json"}, args...)...)
}

// hottest searches for the greatest temperature, and returns the one line found.
func hottest(upstar string, args ...string) (line string, c cost, err error) {
	var out strings.Builder
	command := searchCommand(upstar, append([]string{"--top", "1", "--by", "temperature(g)"}, args...)...)
	command.Stdout = &out
	c, err = measure(command)
	return out.String(), c, err
}

func hasTemperature(line, want string) bool { return strings.Contains(line, `"by":"`+want+`"`) }

// timeHottest times a search whose record must be want.
func (t *track) timeHottest(upstar, want string, args ...string) (cost, error) {
	return bestOf(t.runs, func() (cost, error) {
		line, c, err := hottest(upstar, args...)
		if err == nil && !hasTemperature(line, want) {
			err = fmt.Errorf("search %v printed %.200q, not the temperature %s", args, line, want)
		}
		return c, err
	})
}

// allBoards races a search of every Domineering board of a size.
func allBoards(size, record string, r rival, target float64) race {
	return race{group: "search", label: "search domineering --boards " + size, peer: r.peer, target: target,
		run: func(t *track, upstar string) (ours, theirs cost, err error) {
			if theirs, err = t.timeRival(r); err == nil {
				ours, err = t.timeHottest(upstar, record, "--boards", size)
			}
			return ours, theirs, err
		}}
}

// twoShards races two processes of one thread against one.
func twoShards(family, record string, target float64) race {
	args := append(strings.Fields(family), "--threads", "1")
	return race{group: "search", label: "search domineering " + family + ", two shards", peer: "one worker", measured: true, target: target,
		run: func(t *track, upstar string) (ours, theirs cost, err error) {
			if theirs, err = t.timeHottest(upstar, record, args...); err != nil {
				return ours, theirs, err
			}
			ours, err = bestOf(t.runs, func() (cost, error) {
				var lines [2]string
				var costs [2]cost
				var errs [2]error
				var both sync.WaitGroup
				for i := range 2 {
					both.Go(func() {
						lines[i], costs[i], errs[i] = hottest(upstar, slices.Concat(args, []string{"--shard", fmt.Sprintf("%d/2", i)})...)
					})
				}
				both.Wait()
				err := errors.Join(errs[:]...)
				if err == nil && !hasTemperature(lines[0]+lines[1], record) {
					err = fmt.Errorf("the shards of %s printed %.200q, not the temperature %s", family, lines, record)
				}
				return cost{max(costs[0].seconds, costs[1].seconds), costs[0].peakBytes + costs[1].peakBytes}, err
			})
			return ours, theirs, err
		}}
}
