package main

import "github.com/spf13/cobra"

func rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "twical",
		Short: "Turn posts into a calendar of significant events, past and coming",
		Long: `twical reads social posts and keeps a calendar of significant events, past and coming.
An entry has a title, a date, a type and a confidence, and says if the event is cancelled
or has moved. It has a time and a place where the posts agree on them.`,
		Example: `  twical calendar --sample               a calendar of invented posts
  twical serve --sample                  the same as a web page
  twical calendar posts.jsonl.gz         a calendar of your own posts
  twical ingest --data store exports/    keep posts in a store...
  twical events --data store             ...and read its calendar`,
		Version:       versionText(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.AddCommand(
		calendarCommand(),
		ingestCommand(),
		eventsCommand(),
		changesCommand(),
		alertsCommand(),
		postsCommand(),
		editCommand(),
		serveCommand(),
		hideCommand(),
		copyCommand(),
		repartitionCommand(),
		tagCommand(),
		redriveCommand(),
		typesCommand(),
		trainCommand(),
		evalCommand(),
	)
	explainArguments(root)
	return root
}
