package api

import (
	"embed"
	"io/fs"
	"strings"
)

//go:embed examples/*.star
var exampleFiles embed.FS

type example struct {
	Title string `json:"title"`
	Rules string `json:"rules"`
}

// Examples lists the embedded rule files. Each opens with "# Title.".
func Examples() Reply {
	names, _ := fs.Glob(exampleFiles, "examples/*.star")
	list := make([]example, len(names))
	for i, name := range names {
		source, _ := exampleFiles.ReadFile(name)
		title, _, _ := strings.Cut(strings.TrimPrefix(string(source), "# "), ".")
		list[i] = example{title, string(source)}
	}
	return newReply(statusOK, list)
}
