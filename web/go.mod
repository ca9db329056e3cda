// No Go code lives here. This file keeps "./..." out of node_modules, and the sources out of the module's download.
module github.com/upstar/upstar/web

go 1.26.8
