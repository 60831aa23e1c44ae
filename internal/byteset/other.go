//go:build !amd64 && !arm64

package byteset

const hasVectors = false

var indexVector = (*Set).indexPortable
