package cli

import (
	"bytes"
	"io"
	"os"
)

// writeFile saves what write produces. The file is opened only once all of it
// is ready, so work that fails leaves an existing file untouched.
func writeFile(path string, write func(io.Writer) error) error {
	var content bytes.Buffer
	if err := write(&content); err != nil {
		return err
	}
	return os.WriteFile(path, content.Bytes(), 0o666)
}
