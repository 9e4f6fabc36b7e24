package cli

import (
	"bufio"
	"context"
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/grundy/grundy"
	"github.com/grundy/grundy/internal/export"
)

// exporter holds the flags with which law writes files for others to read.
type exporter struct {
	format string
	folder string
}

func (e *exporter) register(cmd *cobra.Command) {
	choiceFlag(cmd, &e.format, "export", "write the laws for a prover or for a paper", "walnut", "latex")
	cmd.Flags().StringVarP(&e.folder, "output", "o", "", "with --export, write files into a `folder`")
}

// isAsked reports whether either flag is given.
func (e *exporter) isAsked(cmd *cobra.Command) bool {
	return cmd.Flags().Changed("export") || cmd.Flags().Changed("output")
}

func (e *exporter) checkFlags(cmd *cobra.Command) error {
	for _, other := range []string{"json", "explain", "conjectures", "certificate"} {
		if cmd.Flags().Changed(other) {
			return usageError(cmd, "--export and -o do not go with --%s", other)
		}
	}
	switch {
	case e.format == "":
		return usageError(cmd, "-o goes only with --export")
	case cmd.Flags().Changed("output") && (e.folder == "" || e.folder[0] == '-'):
		return usageError(cmd, "-o needs the name of a folder")
	case e.format == "walnut" && e.folder == "":
		return usageError(cmd, "--export walnut writes files, so give it a folder with -o")
	}
	return nil
}

// run saves the files and lists them, or without a folder prints their text.
func (e *exporter) run(ctx context.Context, cmd *cobra.Command, g *grundy.Game, options grundy.LawOptions) error {
	if err := e.checkFlags(cmd); err != nil {
		return err
	}
	files, err := g.Export(ctx, e.format, options)
	if err == nil && e.folder != "" {
		err = export.Save(e.folder, files)
	}
	return report(err, false, func(out *bufio.Writer) {
		for _, f := range files {
			for _, note := range f.Notes {
				notef("%s", note)
			}
			if e.folder == "" {
				out.WriteString(f.Text)
			} else {
				fmt.Fprintln(out, filepath.Join(e.folder, f.Name))
			}
		}
	})
}
