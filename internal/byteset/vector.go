//go:build amd64 || arm64

package byteset

import "golang.org/x/sys/cpu"

var hasVectors = cpu.X86.HasAVX2 || cpu.ARM64.HasASIMD

// indexVector takes a text of at least vectorBytes. Its last step overlaps the one before, so as not to read past the end.
//
//go:noescape
func indexVector(s *Set, text string) int
