//go:build !js

package limit

// yield does nothing where the runtime can interrupt a goroutine by itself. See yield_js.go.
func yield(Work) {}
