package limit

import (
	"runtime"
	"syscall/js"
	"time"
)

// In a browser Go has one thread, and nothing interrupts a goroutine. While a search
// runs, no deadline passes, the memory is not watched and no message arrives. So a
// search gives way wherever it spends work or asks whether it may go on. That
// changes when things happen, and never what is spent or chosen.

// turnLength is how long Go keeps the thread. It is too short for a user to notice.
const turnLength = 20 * time.Millisecond

// yieldWork is the work between two yields, enough to make their cost slight.
//
// It also bounds the depth of the browser's own stack, which is small: Go empties
// that stack whenever it switches goroutines, and keeps only its own.
const yieldWork = 1 << 13

// thread needs no lock, since goroutines switch only where they ask to.
var thread struct {
	shared    bool
	work      Work // since the last yield
	turnBegan time.Time
	nextTurn  chan struct{} // closed when the next turn begins; nil during a turn
	port      js.Value      // a message to it begins the next turn
}

// ShareThread makes searches take turns with each other and with JavaScript's event
// loop. From then on a search must not run inside a js.Func, which holds up that loop.
func ShareThread() {
	channel := js.Global().Get("MessageChannel").New() // a timer would be delayed by 4 ms or more
	channel.Get("port1").Set("onmessage", js.FuncOf(beginTurn))
	thread.port = channel.Get("port2")
	thread.shared = true
}

func beginTurn(js.Value, []js.Value) any {
	thread.turnBegan = time.Now()
	close(thread.nextTurn)
	thread.nextTurn = nil
	return nil
}

// yield counts work, and now and then lets something else run.
func yield(work Work) {
	thread.work += min(work, yieldWork)
	if thread.work >= yieldWork {
		giveWay()
	}
}

// Descend is for recursion that can go deep on little work, which must call it at
// each level. It yields before the browser's stack is full.
func Descend(depth int) {
	const levels = 64 // of perhaps 20 frames each, where a worker has room for some 4,000 frames
	if depth > levels {
		yield(yieldWork / levels)
	}
}

// giveWay runs other goroutines. Once the turn is over each of them comes to wait
// here, and when none can run, Go returns to the event loop.
func giveWay() {
	thread.work = 0
	if !thread.shared {
		return
	}
	if time.Since(thread.turnBegan) < turnLength {
		runtime.Gosched()
		return
	}
	if thread.nextTurn == nil {
		thread.nextTurn = make(chan struct{})
		thread.port.Call("postMessage", nil)
	}
	<-thread.nextTurn
}
