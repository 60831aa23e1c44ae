//go:build amd64 || arm64

package crf

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func randomSums(random *rand.Rand, length int) []uint16 {
	// A narrow range makes ties common, and the whole range tries the sign bit.
	spread, sums := []uint{3, 200, 1 << 16}[random.IntN(3)], make([]uint16, length)
	for i := range sums {
		sums[i] = uint16(random.UintN(spread))
	}
	return sums
}

func TestVectorKernelsAgreeWithThePortableOnes(t *testing.T) {
	if !hasVectors {
		t.Fatal("this processor has neither AVX2 nor NEON, so the kernels cannot be checked")
	}
	random := rand.New(rand.NewPCG(6, 6))
	for range 3000 {
		width, length := vectorLanes*(1+random.IntN(8)), positionsAtOnce*(1+random.IntN(10))
		terms := make([]term, 1+random.IntN(5))
		for k := range terms {
			terms[k] = term{randomBytes(random, 100+width), make([]Block, length)}
			for i := range length {
				terms[k].chosen[i] = Block(random.Uint32N(101))
			}
		}
		// The spare lanes at the end show a write that goes too far.
		got := randomSums(random, length*width+16)
		want := slices.Clone(got)
		addTermsVector(got[:length*width], width, terms)
		addTermsPortable(want[:length*width], width, terms)
		if !slices.Equal(got, want) {
			t.Fatalf("adding %d terms of width %d: got %v, want %v", len(terms), width, got, want)
		}

		blocks, chosen := terms[0].rows, terms[0].chosen[random.IntN(length):]
		addBlocksVector(got[:width], blocks, chosen)
		addBlocksPortable(want[:width], blocks, chosen)
		if !slices.Equal(got, want) {
			t.Fatalf("adding %d blocks of %d: got %v, want %v", len(chosen), width, got, want)
		}

		sums, beam := randomSums(random, length*width), randomSums(random, 1)[0]
		gotSets, wantSets := make([]uint64, length+1), make([]uint64, length+1)
		nearBestVector(gotSets[:length], sums, width, beam)
		nearBestPortable(wantSets[:length], sums, width, beam)
		if !slices.Equal(gotSets, wantSets) {
			t.Fatalf("lanes within %d of the best of %d: got %x, want %x", beam, width, gotSets, wantSets)
		}

		var beams LaneBeams
		for lane := range vectorLanes {
			beams.Set(lane, random.IntN(vectorLanes), beam>>random.IntN(3))
		}
		gotLanes, wantLanes := make([]uint8, length+1), make([]uint8, length+1)
		nearReferenceVector(gotLanes[:length], sums, &beams)
		nearReferencePortable(wantLanes[:length], sums, &beams)
		if !slices.Equal(gotLanes, wantLanes) {
			t.Fatalf("lanes within %v: got %x, want %x", beams, gotLanes, wantLanes)
		}
	}
}

func TestFindingInAssemblerAgreesWithThePortableCode(t *testing.T) {
	random := rand.New(rand.NewPCG(8, 8))
	for range 300 {
		keys := make([]uint64, random.IntN(300))
		for i := range keys {
			keys[i] = random.Uint64() >> random.IntN(64)
		}
		index, _ := NewIndex(keys[:len(keys)/2])
		if random.IntN(4) == 0 {
			index = randomBytes(random, len(index)) // a damaged one
		}
		// With fewer blocks than keys, some numbers are past the last block.
		size := 1 + random.IntN(200)
		table := NewTable(index, make([]byte, size*(1+random.IntN(len(keys)+1))), 0, size)

		hashes, wantHashes := make([]uint64, len(keys)+1), make([]uint64, len(keys)+1)
		table.HashAll(hashes, keys)
		hashKeysPortable(wantHashes, keys, table)
		got, want := make([]Block, len(keys)+1), make([]Block, len(keys)+1)
		table.FindAll(got, hashes[:len(keys)])
		findBlocksPortable(want, wantHashes[:len(keys)], table)
		table.Prefetch(got[:len(keys)])
		if !slices.Equal(hashes, wantHashes) || !slices.Equal(got, want) {
			t.Fatalf("got hashes %x and blocks %v, want %x and %v", hashes, got, wantHashes, want)
		}
	}
}
