//go:build !unix

package main

import "os"

// peakBytes returns 0: only Unix reports the memory of a finished process.
func peakBytes(*os.ProcessState) int64 { return 0 }
