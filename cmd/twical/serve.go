package main

import (
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"os"
	"time"

	"github.com/spf13/cobra"

	"twical/shared/api"
	"twical/shared/twical"
)

// These variables hold the secrets that serve asks of its clients. A flag would show them to every
// user of the machine.
const (
	serveTokenVariable = "TWICAL_SERVE_TOKEN"
	writeTokenVariable = "TWICAL_WRITE_TOKEN"
)

// shutdownGrace is how long requests under way may take after a signal.
const shutdownGrace = 10 * time.Second

type serveFlags struct {
	ingestFlags
	addr, api string
	hosts     []string
	public    bool
}

func serveCommand() *cobra.Command {
	var f serveFlags
	cmd := &cobra.Command{
		Use:   "serve [FILE...]",
		Short: "Serve the calendar as a web page, an API and feeds",
		Long: `Serve the store in --data DIR, which is made if it is missing, and keep its calendar
up to date. Files, piped posts, a live feed and POST /v1/posts all add to it. Without
--data, the posts go to a temporary store, which is gone when serve exits.

With --api, show a deployment's calendar instead, signing each request to it.

If $` + serveTokenVariable + ` is set, clients must send that secret as a bearer token or
as ?token=. It never allows corrections: those take $` + writeTokenVariable + `, which
once it is set is also needed to add posts. With neither, only this machine may write,
and with --public or --allow-host nobody may.`,
		Example: `  twical serve --sample
  twical serve --data store posts.jsonl.gz
  twical serve --data store --source bluesky
  twical serve --api https://abc123.execute-api.us-east-1.amazonaws.com`,
		RunE: f.run,
	}
	f.input.register(cmd)
	f.source.register(cmd)
	f.tagger.register(cmd)
	f.store.register(cmd)
	f.registerRetention(cmd)
	registerAPIFlag(cmd, &f.api)
	flags := cmd.Flags()
	flags.BoolVar(&f.sample, "sample", false, "serve the bundled sample of invented posts")
	flags.StringVar(&f.addr, "addr", "127.0.0.1:8080", "listen on `HOST:PORT`; port 0 picks a free one")
	flags.StringSliceVar(&f.hosts, "allow-host", nil, "on loopback, also answer to this host `NAME`, as a reverse proxy needs")
	flags.BoolVar(&f.public, "public", false, "serve the ids and links of posts, but never their text")
	cmd.MarkFlagsMutuallyExclusive("sample", "source", "api")
	return cmd
}

func (f *serveFlags) run(cmd *cobra.Command, args []string) error {
	if _, _, err := net.SplitHostPort(f.addr); err != nil {
		return usagef("--addr: %q is not an address such as 127.0.0.1:8080", f.addr)
	}
	tagging, err := f.tagger.options()
	if err != nil {
		return err
	}
	options := api.Options{
		Public: f.public, Token: os.Getenv(serveTokenVariable), WriteToken: os.Getenv(writeTokenVariable), Hosts: f.hosts,
		Log: slog.New(slog.NewTextHandler(cmd.ErrOrStderr(), nil)),
	}
	if options.Token != "" && options.Token == options.WriteToken {
		return usagef("$%s must differ from $%s, which subscribers hold", writeTokenVariable, serveTokenVariable)
	}
	if tagging.Zone != nil {
		options.Now = func() time.Time { return time.Now().In(tagging.Zone) }
	}
	tagger, err := twical.NewTagger(tagging)
	if err != nil {
		return err
	}
	options.Tag = func(p *twical.Post) (json.RawMessage, error) { return tagger.JSON(*p) }
	if f.api != "" {
		return f.serveDeployment(cmd, args, options)
	}
	return f.serveStore(cmd, args, tagging, options)
}

func (f *serveFlags) serveDeployment(cmd *cobra.Command, args []string, options api.Options) error {
	if len(args) > 0 || f.source.chosen() {
		return usagef("--api only reads; 'twical ingest --stream' sends posts to a deployment")
	}
	client, err := openAPI(cmd, f.api)
	if err != nil {
		return err
	}
	listener, err := f.listen(cmd.Context())
	if err != nil {
		return err
	}
	defer listener.Close()
	if !listener.Addr().(*net.TCPAddr).IP.IsLoopback() && options.Token == "" && !f.public {
		return usagef("on %s, anyone could read the deployment as you: set $%s, or pass --public", f.addr, serveTokenVariable)
	}
	if _, err := client.Status(cmd.Context()); err != nil {
		return err
	}
	return serveUntilDone(cmd.Context(), cmd, listener, api.New(client, options))
}

func (f *serveFlags) listen(ctx context.Context) (net.Listener, error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", f.addr)
	if err != nil {
		return nil, errors.Join(err, errors.New("choose another address with --addr"))
	}
	return listener, nil
}

// serveUntilDone answers requests until ctx ends, and then lets those under way finish.
func serveUntilDone(ctx context.Context, cmd *cobra.Command, listener net.Listener, handler http.Handler) error {
	server := &http.Server{
		Handler:           handler,
		ReadHeaderTimeout: 10 * time.Second,
		ReadTimeout:       2 * time.Minute,
		WriteTimeout:      5 * time.Minute,
		IdleTimeout:       2 * time.Minute,
		MaxHeaderBytes:    64 << 10,
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	cmd.PrintErrf("Serving on http://%s/ (Ctrl-C stops)\n", listener.Addr())
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), shutdownGrace)
	defer cancel()
	if server.Shutdown(grace) != nil {
		return server.Close() // the unfinished requests get no answer, so their clients know to send them again
	}
	return nil
}
