package main

// A race is one expression, and the rival that upstar must keep up with.
type race struct {
	group      string
	expression string
	result     string
	rival      rival
	target     float64 // the least ratio of the rival's time to upstar's
}

// A rival is a call of a baseline, or a peer that a multiple of one stands in for.
type rival struct {
	call     string // a directory in baselines/, and arguments
	output   string
	peer     string
	multiple float64
}

func baseline(call, output string) rival { return rival{call: call, output: output} }

// yardstick stands in for peers that are not built here.
var yardstick = baseline("domineering value 4 7", "1")

// peer takes the time of a program that was measured once beside the yardstick.
func peer(name string, yardsticks float64) rival {
	return rival{yardstick.call, yardstick.output, name, yardsticks}
}

var races = []race{
	{"values", "domineering(4,7)", "1", yardstick, 1},
	{"values", "domineering(5,6)", "-3/2", baseline("domineering value 5 6", "-3/2"), 1},
	{"values", `toads_frogs("TTTTTT....FFFFFF")`, "*", peer("cgt-tools", 10.5), 15},
}
