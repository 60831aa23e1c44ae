//go:build linux

// Command scale times each feature at several sizes, through the command line, HTTP and the Lambda handlers, and
// prints a Markdown table. It can also keep `twical serve` under a steady load (a soak test), or stream posts into
// one `twical ingest`. See docs/scale.md.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"twical/bench/internal/process"
)

// feature prints its rows for a stream of so many posts.
type feature struct {
	name string
	time func(*bench, context.Context, int) error
}

// features are in the order in which they run: those that change a store come after those that read it.
var features = []feature{
	{"tag", (*bench).tag}, {"calendar", (*bench).calendar}, {"ingest", (*bench).ingest},
	{"events", (*bench).events}, {"search", (*bench).search}, {"routes", (*bench).routes},
	{"desk", (*bench).desk}, {"types", (*bench).types}, {"post", (*bench).post}, {"lambda", (*bench).lambda},
}

// bench is the setting of one run.
type bench struct {
	data, work, twical string
	sweeps             int
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	var err error
	if encoded := os.Getenv(jobVariable); encoded != "" {
		err = runJob(ctx, encoded)
	} else {
		err = run(ctx)
	}
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "scale:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context) error {
	var names []string
	for _, f := range features {
		names = append(names, f.name)
	}
	var b bench
	sizeList := flag.String("sizes", "10000,1000000,10000000", "the numbers of posts")
	featureList := flag.String("features", strings.Join(names, ","), "what to time")
	soak := flag.Duration("soak", 0, "instead, load twical serve for this long, such as 10m")
	rate := flag.Int("rate", 6000, "the soak's posts a second")
	streamed := flag.Int("stream", 0, "instead, pipe so many posts from the generator into twical ingest")
	flag.IntVar(&b.sweeps, "sweeps", 20, "the sweeps of a fit of types")
	flag.StringVar(&b.work, "work", ".tools/scale", "the folder that keeps inputs and stores from run to run")
	flag.StringVar(&b.twical, "twical", "", "the binary to time (default: a build of this checkout)")
	flag.Parse()
	if flag.NArg() != 1 {
		return errors.New("usage: go run ./bench/scale [flags] DATA, where DATA is the folder that holds streams/")
	}
	b.data = flag.Arg(0)
	var sizes []int
	for text := range strings.SplitSeq(*sizeList, ",") {
		size, err := strconv.Atoi(text)
		if err != nil || size < 1 {
			return fmt.Errorf("-sizes: %q is not a number of posts", text)
		}
		sizes = append(sizes, size)
	}
	chosen := strings.Split(*featureList, ",")
	for _, name := range chosen {
		if !slices.Contains(names, name) {
			return fmt.Errorf("-features: %q is none of %s", name, strings.Join(names, ", "))
		}
	}
	if err := b.prepare(ctx); err != nil {
		return err
	}
	if *soak > 0 {
		return b.soak(ctx, *soak, *rate)
	}
	fmt.Println(tableHeader)
	if *streamed > 0 {
		return b.ingestPiped(ctx, *streamed)
	}
	for _, size := range sizes {
		for _, f := range features {
			if !slices.Contains(chosen, f.name) {
				continue
			}
			if err := f.time(&b, ctx, size); err != nil {
				return fmt.Errorf("%s at %d posts: %w", f.name, size, err)
			}
		}
	}
	return nil
}

func (b *bench) prepare(ctx context.Context) error {
	if _, err := streamFiles(b.data); err != nil {
		return err
	}
	if err := os.MkdirAll(b.work, 0o750); err != nil || b.twical != "" {
		return err
	}
	b.twical = filepath.Join(b.work, "twical")
	_, err := process.Measure(exec.CommandContext(ctx, "go", "build", "-o", b.twical, "twical/cmd/twical"))
	return err
}

// input returns the file of a stretch, and writes it if no earlier run has.
func (b *bench) input(ctx context.Context, s stretch) (string, error) {
	path := filepath.Join(b.work, fmt.Sprintf("posts-%d-%d-%s.jsonl", s.From, s.To, s.Pace.Round(time.Microsecond)))
	if _, err := os.Stat(path); err == nil {
		return path, nil
	}
	return path, job{Kind: generate, Data: b.data, Posts: path, Stretch: s}.spawn(ctx)
}

// emptyStore returns the folder for a new store.
func (b *bench) emptyStore(name string, size int) (string, error) {
	dir := b.storeDir(name, size)
	return dir, os.RemoveAll(dir)
}

func (b *bench) storeDir(name string, size int) string {
	return filepath.Join(b.work, fmt.Sprint(name, "-", size))
}
