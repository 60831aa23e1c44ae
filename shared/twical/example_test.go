package twical_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"time"

	"twical/shared/calendar"
	"twical/shared/post"
	"twical/shared/store/sqlite"
	"twical/shared/twical"
)

// tuesday is when the invented posts of these examples were written.
var tuesday = time.Date(2026, time.March, 10, 18, 0, 0, 0, time.UTC)

var march = twical.Query{From: post.NewDay(2026, time.March, 1), To: post.NewDay(2026, time.March, 31)}

// concertPosts returns what five invented people say about one invented concert.
func concertPosts() (posts []twical.Post) {
	for i, text := range []string{
		"Blue Atlas announce a concert at Harbor Hall on March 20",
		"Tickets for the Blue Atlas concert on March 20 are nearly gone",
		"Big news: Blue Atlas will play Harbor Hall on Friday, March 20",
		"The only Blue Atlas concert of the year is on March 20 at 8pm",
		"Who else has seats for the Blue Atlas concert on March 20?",
	} {
		posts = append(posts, twical.Post{ID: fmt.Sprint("post", i), User: fmt.Sprint("fan", i), Text: text, CreatedAt: tuesday})
	}
	return posts
}

func printEntries(reader calendar.Reader) {
	found, err := reader.Events(context.Background(), march)
	if err != nil {
		log.Fatal(err)
	}
	for _, day := range found.Days {
		for _, entry := range day.Entries {
			fmt.Println(day.Date, entry.Entity, entry.Type, entry.Posts)
		}
	}
}

func ExampleTagger_Tag() {
	tagger, err := twical.NewTagger(twical.Options{})
	if err != nil {
		log.Fatal(err)
	}
	tagged := tagger.Tag(twical.Post{Text: "Blue Atlas will announce a tour on Friday", CreatedAt: tuesday})
	fmt.Println(tagged.Entities[0].Text)
	fmt.Println(tagged.Events[0].Text)
	fmt.Println(tagged.Dates[0].Text, "is", tagged.Dates[0].Day)
	// Output:
	// Blue Atlas
	// announce
	// Friday is 2026-03-13
}

func ExampleBuild() {
	built, summary, err := twical.Build(context.Background(), twical.Posts(concertPosts()...), twical.BuildOptions{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(summary.Posts, "posts")
	printEntries(built)
	// Output:
	// 5 posts
	// 2026-03-20 Blue Atlas Concert 5
}

func ExampleOpen() {
	ctx := context.Background()
	dir, err := os.MkdirTemp("", "store")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)
	store, err := twical.Open(ctx, sqlite.Folder(dir), twical.Options{})
	if err != nil {
		log.Fatal(err)
	}
	defer store.Close()

	// A post counts once, however often it is added.
	for range 2 {
		if _, err := store.Add(ctx, twical.Posts(concertPosts()...)); err != nil {
			log.Fatal(err)
		}
	}
	printEntries(store)
	// Output:
	// 2026-03-20 Blue Atlas Concert 5
}

// concertStore returns a temporary store that holds concertPosts.
func concertStore() *twical.Store {
	store, err := twical.OpenTemporary(twical.Options{})
	if err == nil {
		_, err = store.Add(context.Background(), twical.Posts(concertPosts()...))
	}
	if err != nil {
		log.Fatal(err)
	}
	return store
}

func ExampleStore_Hide() {
	store := concertStore()
	defer store.Close()

	if err := store.Hide(context.Background(), "#BlueAtlas"); err != nil {
		log.Fatal(err)
	}
	found, err := store.Events(context.Background(), twical.Query{From: march.From, To: march.To, Search: "atlas"})
	fmt.Println(len(found.Days), err)
	// Output: 0 <nil>
}
