package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// enginePackage is an import path, so that it is found from any folder of the module.
const enginePackage = "github.com/grundy/grundy/cmd/site/engine"

// An engine is the WebAssembly program, with the script that Go supplies to run it.
// The two must come from one version of Go.
type engine struct {
	module, runner []byte
}

func compileEngine(ctx context.Context) (engine, error) {
	scratch, err := os.MkdirTemp("", "grundy-site")
	if err != nil {
		return engine{}, err
	}
	defer os.RemoveAll(scratch)

	// With no paths or commit in it, the same source gives the same release.
	output := filepath.Join(scratch, "engine.wasm")
	_, err = runGo(ctx, "build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", output, enginePackage)
	if err != nil {
		return engine{}, err
	}
	module, err := os.ReadFile(output)
	if err != nil {
		return engine{}, err
	}
	root, err := runGo(ctx, "env", "GOROOT")
	if err != nil {
		return engine{}, err
	}
	runner, err := os.ReadFile(filepath.Join(root, "lib", "wasm", "wasm_exec.js"))
	return engine{module, runner}, err
}

// runGo runs the go command for the browser's platform, and returns what it printed.
func runGo(ctx context.Context, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm", "CGO_ENABLED=0")
	cmd.Stderr = os.Stderr
	output, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w", args[0], err)
	}
	return strings.TrimSpace(string(output)), nil
}
