package main

import (
	"context"

	"github.com/spf13/cobra"

	"twical/internal/eval"
)

func evalFetchCommand() *cobra.Command {
	var server string
	var list bool
	cmd := evaluation(&cobra.Command{
		Use:   "fetch [FOLDER...]",
		Short: "Download the public sets that the tables need, and check them",
		Long: `Downloads the public sets from GitHub, each at a fixed commit, to the folder of corpora. It checks
every file's SHA-256, and replaces none. Then it joins our labels to their posts, as 'join' does.
Each set keeps its own licence; some are for non-commercial use only.`,
		Example: `  twical eval fetch
  twical eval fetch english/wnut16 indic
  twical eval fetch --list`,
	}, func(ctx context.Context, run *eval.Run, folders []string) error {
		if list {
			return run.List(folders)
		}
		return run.Fetch(ctx, server, folders)
	})
	cmd.Flags().StringVar(&server, "from", eval.DefaultServer, "the `URL` of a server that has the files as OWNER/REPOSITORY/COMMIT/PATH")
	cmd.Flags().BoolVar(&list, "list", false, "print each file's origin and checksum, and download nothing")
	return cmd
}

func evalJoinCommand() *cobra.Command {
	return evaluation(&cobra.Command{
		Use:   "join [FILE...]",
		Short: "Join our built-in labels to their posts, which you supply",
		Long: `The model-labelled sets are built in as ids and offsets, without text. This finds their posts
in the folder of corpora and in your files, which may be JSON, CSV or plain lines of text.
It writes the sets to model-labelled/ in that folder, where the tables find them.`,
		Example: `  twical eval join my-copy-of-semeval.jsonl headlines.txt`,
	}, func(ctx context.Context, run *eval.Run, files []string) error { return run.Join(ctx, files) })
}
