package post

import (
	"strconv"
	"time"
)

// An X id (a snowflake) holds its post's time: milliseconds since an epoch, above 22 other bits.
const (
	snowflakeEpoch = 1288834974657
	// MinSnowflakeDigits is the length of the shortest id that is taken for one.
	// Smaller numbers are row numbers, time stamps or ids from before December 2010.
	MinSnowflakeDigits = 17
)

// MintedAt returns the time in an id, or zero if it has not the form of one of X's.
func MintedAt(source, id string) time.Time {
	if source != SourceX || len(id) < MinSnowflakeDigits || id[0] == '0' {
		return time.Time{}
	}
	n, err := strconv.ParseUint(id, 10, 63)
	if err != nil {
		return time.Time{}
	}
	return time.UnixMilli(int64(n>>22) + snowflakeEpoch).UTC()
}

// Link returns the address of a post on X, or "" unless its id and its time show that it is one.
func Link(source, id string, createdAt time.Time) string {
	if minted := MintedAt(source, id); minted.IsZero() || createdAt.Sub(minted).Abs() > time.Minute {
		return ""
	}
	return "https://x.com/i/status/" + id
}
