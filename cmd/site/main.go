// Site builds the workbench as static files that run wholly in the browser:
//
//	go run ./cmd/site -o DIR
//
// The page is that of "grundy serve", with the files of page/ laid over it. They carry
// its calls to a worker, which runs engine/ as WebAssembly. Any static host can serve
// DIR, under any path:
//
//	index.html
//	api/examples
//	service-worker.js   keeps the rest for use offline
//	RELEASE/            all other files, in a folder named by a hash of the site
//
// So whatever a browser or a proxy has cached, a page loads only the files of its own release.
package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/signal"
)

func main() {
	dir := flag.String("o", "", "write the site to `DIR`, in place of any that was built there before")
	flag.Usage = func() {
		fmt.Fprintln(os.Stderr, "usage: go run ./cmd/site -o DIR")
		flag.PrintDefaults()
	}
	flag.Parse()
	if *dir == "" || flag.NArg() > 0 {
		flag.Usage()
		os.Exit(2)
	}
	if err := run(*dir); err != nil {
		fmt.Fprintln(os.Stderr, "site:", err)
		os.Exit(1)
	}
}

func run(dir string) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	fmt.Fprintln(os.Stderr, "compiling the engine to WebAssembly...")
	engine, err := compileEngine(ctx)
	if err != nil {
		return err
	}
	site, err := assemble(engine)
	if err != nil {
		return err
	}
	if err := site.write(dir); err != nil {
		return err
	}
	fmt.Printf("wrote %d files to %s, %.2f MB gzipped\n", len(site), dir, float64(site.gzippedSize())/1e6)
	fmt.Println("serve that folder over HTTP; a browser will not run it from a file: address")
	return nil
}
