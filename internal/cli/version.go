package cli

import (
	"cmp"
	"fmt"
	"runtime"
	"runtime/debug"
)

// version names this build: its module version, its Go and its platform. Go
// takes the first from git, as a tag or as the commit's date and hash.
func version() string {
	var module string
	if info, ok := debug.ReadBuildInfo(); ok {
		module = info.Main.Version
	}
	return fmt.Sprintf("%s %s %s/%s", cmp.Or(module, "(devel)"), runtime.Version(), runtime.GOOS, runtime.GOARCH)
}
