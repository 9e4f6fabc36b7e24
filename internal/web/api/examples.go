package api

import (
	"embed"
	"io/fs"
	"strings"
)

//go:embed examples
var exampleFiles embed.FS

type example struct {
	Title string `json:"title"`
	Rules string `json:"rules"`
	Input string `json:"input,omitempty"` // a sample for the main of a problem file
}

// Examples lists the embedded rule files. Each opens with "# Title.", and
// a problem file has its sample input beside it, in a file that ends in ".in".
func Examples() Reply {
	names, _ := fs.Glob(exampleFiles, "examples/*.star")
	list := make([]example, len(names))
	for i, name := range names {
		source, _ := exampleFiles.ReadFile(name)
		title, _, _ := strings.Cut(strings.TrimPrefix(string(source), "# "), ".")
		input, _ := exampleFiles.ReadFile(strings.TrimSuffix(name, ".star") + ".in")
		list[i] = example{title, string(source), string(input)}
	}
	return newReply(statusOK, list)
}
