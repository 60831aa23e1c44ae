package main

import (
	"github.com/spf13/cobra"

	"twical/shared/calendar"
	"twical/shared/calendar/export"
)

func postsCommand() *cobra.Command {
	var (
		where  deskFlags
		format formatFlag
	)
	cmd := &cobra.Command{
		Use:   "posts ID",
		Short: "Print all the posts behind an entry",
		Long: `Print the id, time, link and text of every post that an entry counts, oldest first.
Posts that may not be shown, such as unlisted ones, are left out.
'twical events' prints the entries' ids.`,
		Example: `  twical posts --data store 5f0c3a9e1b7d2468
  twical posts --data store 5f0c3a9e1b7d2468 --format csv > posts.csv`,
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, args []string) error {
			return where.use(cmd, func(desk calendar.Desk) error {
				posts, err := calendar.AllPosts(cmd.Context(), desk, args[0])
				switch {
				case err != nil:
					return aboutEntry(args[0], err)
				case format.chosen == "json":
					return export.Value(cmd.OutOrStdout(), calendar.PostPage{Posts: posts})
				case format.chosen == "csv":
					return export.PostsCSV(cmd.OutOrStdout(), posts)
				case len(posts) == 0:
					cmd.PrintErrln("None of this entry's posts may be shown.")
				}
				return export.PostsText(cmd.OutOrStdout(), posts)
			})
		},
	}
	where.register(cmd)
	format.register(cmd, "table", "json", "csv")
	return cmd
}
