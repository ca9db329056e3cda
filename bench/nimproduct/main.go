// Command nimproduct prints the exclusive or of COUNT nim products of
// pseudo-random pairs, as baselines/nimproduct.cpp does.
package main

import (
	"flag"
	"fmt"
	"log"
	"strconv"

	"github.com/upstar/upstar/impartial"
)

func main() {
	flag.Parse()
	count, err := strconv.Atoi(flag.Arg(0))
	if err != nil {
		log.Fatal("usage: nimproduct COUNT")
	}
	var a, b, checksum uint64 = 1, 2, 0
	for range count {
		a = a*6364136223846793005 + 1442695040888963407
		b = b*2862933555777941757 + 3037000493
		checksum ^= impartial.NimProduct(a, b)
	}
	fmt.Printf("%016x\n", checksum)
}
