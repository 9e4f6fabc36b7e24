//go:build js

// Engine answers the calls of the workbench inside a browser's worker. Its other
// half is ../workers/worker.js, with which it shares these global functions:
//
//	startCall(id, name, json)   defined here
//	cancelCall(id)              defined here
//	finishCall(id, ok, json)    defined there, and called once for every call started
package main

import (
	"context"
	"runtime/debug"
	"strings"
	"syscall/js"
	"time"

	"github.com/grundy/grundy/internal/limit"
	"github.com/grundy/grundy/internal/web/api"
)

// The limits are the same on every device, so that a link means the same to everyone.
const (
	// timeLimit allows about as much work as the 10 seconds of "grundy serve".
	timeLimit = 45 * time.Second

	// memoryLimit suits a phone, which ends a tab that grows too large without warning.
	// It is also far from the 4 GiB that WebAssembly can address.
	memoryLimit = 512 << 20
)

const statusOK = 200

// An engine needs no lock, since goroutines here switch only where they ask to.
type engine struct {
	service *api.Service
	cancels map[int]context.CancelFunc // of the calls in progress, by id
}

func main() {
	debug.SetMemoryLimit(memoryLimit / 4 * 3) // so that garbage does not fill it
	debug.SetGCPercent(200)                   // the collector has no thread of its own
	limit.ShareThread()
	e := engine{
		service: api.New(api.Limits{Time: timeLimit, Memory: memoryLimit}),
		cancels: map[int]context.CancelFunc{},
	}
	js.Global().Set("startCall", js.FuncOf(e.start))
	js.Global().Set("cancelCall", js.FuncOf(e.cancel))
	select {}
}

func (e engine) start(_ js.Value, args []js.Value) any {
	id, name, body := args[0].Int(), args[1].String(), args[2].String()
	ctx, cancel := context.WithCancel(context.Background())
	e.cancels[id] = cancel
	go func() {
		defer cancel()
		reply := e.service.Call(ctx, name, strings.NewReader(body))
		delete(e.cancels, id)
		js.Global().Call("finishCall", id, reply.Status == statusOK, string(reply.Body))
	}()
	return nil
}

func (e engine) cancel(_ js.Value, args []js.Value) any {
	if cancel, running := e.cancels[args[0].Int()]; running {
		cancel()
	}
	return nil
}
