//go:build amd64 || arm64

package crf

import "golang.org/x/sys/cpu"

var hasVectors = cpu.X86.HasAVX2 || cpu.ARM64.HasASIMD

// The assembler checks no bounds. Sizes and widths are multiples of vectorLanes, and numbers and sets are not empty.

//go:noescape
func addBlocksVector(sums []uint16, step int, blocks []byte, size int, last uint32, numbers []uint32)

//go:noescape
func nearLanesVector(sets []uint64, sums []uint16, width, lane int, beam uint16)

// prefetchBlocks asks for the first and last byte of each block. It needs no vector instruction.
//
//go:noescape
func prefetchBlocks(blocks []byte, size int, last uint32, numbers []uint32)

func addBlocks(sums []uint16, step int, blocks []byte, size int, last uint32, numbers []uint32) {
	if hasVectors {
		addBlocksVector(sums, step, blocks, size, last, numbers)
	} else {
		addBlocksPortable(sums, step, blocks, size, last, numbers)
	}
}

func nearLanes(sets []uint64, sums []uint16, width, lane int, beam uint16) {
	if hasVectors {
		nearLanesVector(sets, sums, width, lane, beam)
	} else {
		nearLanesPortable(sets, sums, width, lane, beam)
	}
}
