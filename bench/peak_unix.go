//go:build unix

package main

import (
	"os"
	"runtime"
	"syscall"
)

// peakBytes returns the greatest resident size of a finished process.
func peakBytes(state *os.ProcessState) int64 {
	peak := int64(state.SysUsage().(*syscall.Rusage).Maxrss)
	if runtime.GOOS == "darwin" {
		return peak
	}
	return peak << 10
}
