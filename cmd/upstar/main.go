// Upstar calculates with combinatorial games: their exact values, who wins,
// and by which moves. Run "upstar help" for its commands.
package main

import (
	"os"

	"github.com/upstar/upstar/internal/cli"
)

func main() { os.Exit(cli.Main(os.Args[1:])) }
