// Command twical turns posts into a calendar of significant events.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"
	_ "time/tzdata" // zones must work where the system has no database

	"github.com/spf13/cobra"

	"twical/internal/garbage"
	"twical/shared/twical"
)

// The exit statuses.
const (
	exitFailure     = 1
	exitUsage       = 2
	exitInterrupted = 130
)

func main() {
	garbage.Limit()
	signal.Ignore(syscall.SIGPIPE) // so that a closed pipe is an error, with a message
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	// After the first signal, a second one ends the process at once.
	context.AfterFunc(ctx, stop)
	os.Exit(run(ctx, os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}

// run executes one command line and returns its exit status.
func run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	root := rootCommand()
	root.SetArgs(args)
	root.SetIn(stdin)
	root.SetOut(stdout)
	root.SetErr(stderr)
	// Whatever fails before a command starts is a fault in the command line.
	started := false
	root.PersistentPreRunE = func(cmd *cobra.Command, _ []string) error {
		err := errors.Join(cmd.ValidateRequiredFlags(), cmd.ValidateFlagGroups())
		started = err == nil
		return err
	}

	cmd, err := root.ExecuteContextC(ctx)
	switch {
	case err == nil:
		return 0
	case !started || errors.As(err, new(usageError)):
		fmt.Fprintf(stderr, "twical: %v\nRun '%s --help' for usage.\n", err, cmd.CommandPath())
		return exitUsage
	case ctx.Err() != nil && !errors.Is(err, twical.ErrUnsettled):
		fmt.Fprintln(stderr, "twical: interrupted")
		return exitInterrupted
	case errors.Is(err, syscall.EPIPE):
		fmt.Fprintln(stderr, "twical: the output was closed before all of it was written")
		return exitFailure
	default:
		fmt.Fprintf(stderr, "twical: %v\n", err)
		return exitFailure
	}
}

// usageError is a fault in the command line that a command finds for itself.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }
