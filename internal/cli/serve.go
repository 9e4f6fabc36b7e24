package cli

import (
	"context"
	"errors"
	"fmt"
	"math"
	"net"
	"net/http"
	"os"
	"os/exec"
	"runtime"
	"runtime/debug"
	"time"

	"github.com/spf13/cobra"

	"github.com/grundy/grundy/internal/web"
	"github.com/grundy/grundy/internal/web/api"
)

// defaultPort is fixed so that saved addresses still work after a restart.
const defaultPort = 7077

func newServe() *cobra.Command {
	var l limits
	port := integer(defaultPort)
	var noOpen bool
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Open the workbench in a browser",
		Long: `Serve runs the workbench: a page on which the table, the picture and the laws follow
the rules as you type them. It listens only on this machine and needs no network.`,
		Example: `  grundy serve
  grundy serve --port 8080 --no-open`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if port < 0 || port > math.MaxUint16 {
				return usageError(cmd, "--port needs a number from 1 to %d, or 0 for any that is free", math.MaxUint16)
			}
			listener, err := net.Listen("tcp", fmt.Sprint("127.0.0.1:", port))
			if err != nil && !cmd.Flags().Changed("port") {
				listener, err = net.Listen("tcp", "127.0.0.1:0")
			}
			if err != nil {
				return fmt.Errorf("%w; choose another --port, or 0 for any that is free", err)
			}
			url := fmt.Sprintf("http://%s/", listener.Addr())
			fmt.Println(url)
			if isTerminal(os.Stdout) {
				notef("the workbench is running; Ctrl-C stops it")
				if !noOpen {
					go openBrowser(url)
				}
			}
			debug.SetMemoryLimit(l.memory.bytes / 4 * 3) // so that garbage does not fill it
			handler := web.New(api.Limits{Time: time.Duration(l.timeout), Memory: l.memory.bytes})
			return serve(cmd.Context(), listener, handler)
		},
	}
	l.register(cmd, 10*time.Second)
	cmd.Flags().Lookup("timeout").Usage = "ceiling on the time of each question, such as 30s or 5m; 0 for none"
	cmd.Flags().Var(&port, "port", "listen on port `N`; 0 for any that is free")
	cmd.Flags().BoolVar(&noOpen, "no-open", false, "only print the address")
	return cmd
}

// serve answers requests until ctx ends.
func serve(ctx context.Context, listener net.Listener, handler http.Handler) error {
	server := &http.Server{Handler: handler, ReadHeaderTimeout: 10 * time.Second, IdleTimeout: time.Minute}
	defer context.AfterFunc(ctx, func() { server.Close() })()
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

func openBrowser(url string) {
	opener := exec.Command("xdg-open", url)
	switch runtime.GOOS {
	case "darwin":
		opener = exec.Command("open", url)
	case "windows":
		opener = exec.Command("rundll32", "url.dll,FileProtocolHandler", url)
	}
	if opener.Run() != nil {
		notef("no browser opened; visit the address above")
	}
}
