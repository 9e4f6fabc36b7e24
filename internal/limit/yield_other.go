//go:build !js

package limit

// yield does nothing where the runtime can interrupt a goroutine by itself. See yield_js.go.
func yield(Work) {}

// Descend is for recursion that can go deep on little work, which must call it at
// each level. It does nothing outside a browser.
func Descend(depth int) {}
