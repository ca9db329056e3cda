// Package doctest runs the examples in README.md and docs/*.md. It has only tests.
//
// A "console" block holds lines "$ upstar …" or "$ go run ./cmd/upstar …", each
// followed by its standard output. Each is run by sh at the root of the
// repository, may be part of a pipeline, and must exit with status 0.
//
// An "upstar" block holds lines "> EXPR", each followed by its result, or by
// "error: " and a piece of the message. Each block is one session.
//
// In expected output a line "..." matches any lines. Other blocks are not run.
package doctest
