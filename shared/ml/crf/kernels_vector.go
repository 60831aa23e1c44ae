//go:build amd64 || arm64

package crf

import "golang.org/x/sys/cpu"

var hasVectors = cpu.X86.HasAVX2 || cpu.ARM64.HasASIMD

// The assembler checks no bounds. In these, rows are whole vectors and no slice is empty.

// addTermsVector takes a multiple of positionsAtOnce.
//
//go:noescape
func addTermsVector(sums []uint16, width int, terms []term)

//go:noescape
func addBlocksVector(sums []uint16, blocks []byte, chosen []Block)

//go:noescape
func nearBestVector(sets []uint64, sums []uint16, width int, beam uint16)

//go:noescape
func nearReferenceVector(sets []uint8, sums []uint16, b *LaneBeams)

// These three need no vector instruction, and take empty slices. They are in assembler because Go cannot prefetch.

//go:noescape
func hashKeys(hashes, keys []uint64, t *Table)

//go:noescape
func findBlocks(chosen []Block, hashes []uint64, t *Table)

// prefetchBlocks asks for the first and last byte of each block.
//
//go:noescape
func prefetchBlocks(chosen []Block, blocks []byte, size int)

var (
	addTerms, addBlocks     = addTermsPortable, addBlocksPortable
	nearBest, nearReference = nearBestPortable, nearReferencePortable
)

func init() {
	if hasVectors {
		addTerms, addBlocks = addTermsVector, addBlocksVector
		nearBest, nearReference = nearBestVector, nearReferenceVector
	}
}
