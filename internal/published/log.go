package published

import (
	"context"
	"fmt"
	"slices"
	"time"

	"twical/internal/entry"
	"twical/internal/schema"
)

const (
	// Changes are kept for keepChanges, or until there are about a million later ones.
	keepChanges = 90 * 24 * time.Hour
	maxChunks   = 256
	// A chunk is dropped whole, so it is closed when it is a day old, or full.
	chunkLines = 4096
	chunkAge   = 24 * time.Hour
)

// changeLog puts the changes in order. It holds no names: a change is stored with its entry, where
// it can be scrubbed, and a line of the log only leads there.
type changeLog struct {
	Next   int64      `cbor:"1,keyasint"` // the number that the next change gets
	Chunks []chunkRef `cbor:"2,keyasint,omitempty"`
	// DroppedAt is the Unix time of the last change that is no longer kept.
	DroppedAt int64 `cbor:"3,keyasint,omitempty"`
}

type chunkRef struct {
	First   int64 `cbor:"1,keyasint"` // the number of its first line
	Stamp   stamp `cbor:"2,keyasint"`
	FirstAt int64 `cbor:"3,keyasint"`
	LastAt  int64 `cbor:"4,keyasint"`
}

func (c chunkRef) slot() string { return fmt.Sprint("log/", c.First) }

// first returns the number of the oldest change that is kept.
func (l *changeLog) first() int64 {
	if len(l.Chunks) == 0 {
		return l.Next
	}
	return l.Chunks[0].First
}

func (l *changeLog) lastAt() int64 {
	if len(l.Chunks) == 0 {
		return l.DroppedAt
	}
	return l.Chunks[len(l.Chunks)-1].LastAt
}

func (s *snapshot) chunk(ctx context.Context, ref chunkRef) ([]entry.Logged, error) {
	return getCached[[]entry.Logged](ctx, s, ref.slot(), ref.Stamp, logKind)
}

// appendToLog stages new lines, and then drops the chunks that are too old.
func (tx *transaction) appendToLog(ctx context.Context, lines []entry.Logged) error {
	log, now := &tx.next.Log, tx.update.Now
	if n := len(log.Chunks); n > 0 && len(lines) > 0 {
		last := log.Chunks[n-1]
		if log.Next-last.First < chunkLines && now.Sub(time.Unix(last.FirstAt, 0)) < chunkAge {
			kept, err := tx.chunk(ctx, last)
			if err != nil {
				return err
			}
			lines, log.Chunks, log.Next = slices.Concat(kept, lines), log.Chunks[:n-1], last.First
			tx.discard(last.slot(), last.Stamp)
		}
	}
	for chunk := range slices.Chunk(lines, chunkLines) {
		ref := chunkRef{First: log.Next, FirstAt: chunk[0].At, LastAt: chunk[len(chunk)-1].At}
		ref.Stamp = tx.replace(ref.slot(), "", schema.Marshal(logKind, chunk))
		log.Chunks, log.Next = append(log.Chunks, ref), log.Next+int64(len(chunk))
	}
	for len(log.Chunks) > maxChunks || len(log.Chunks) > 0 && now.Sub(time.Unix(log.Chunks[0].LastAt, 0)) > keepChanges {
		oldest := log.Chunks[0]
		tx.discard(oldest.slot(), oldest.Stamp)
		log.Chunks, log.DroppedAt = log.Chunks[1:], oldest.LastAt
	}
	return nil
}
