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
		width, length := vectorLanes*(1+random.IntN(8)), 1+random.IntN(40)
		size, step, last := width*(1+random.IntN(5)), width*random.IntN(2), random.Uint32N(9)
		blocks := make([]byte, 3+int(last+1)*size)[3:] // not aligned
		for i := range blocks {
			blocks[i] = byte(random.Uint32())
		}
		numbers := make([]uint32, length)
		for i := range numbers {
			numbers[i] = random.Uint32() >> []int{0, 29, 29, 29}[random.IntN(4)]
		}
		// The spare lanes at the end show a write that goes too far.
		got := randomSums(random, length*width+size+16)
		want := slices.Clone(got)
		prefetchBlocks(blocks, size, last, numbers[random.IntN(2):])
		addBlocksVector(got, step, blocks, size, last, numbers)
		addBlocksPortable(want, step, blocks, size, last, numbers)
		if !slices.Equal(got, want) {
			t.Fatalf("adding blocks of %d in steps of %d: got %v, want %v", size, step, got, want)
		}

		sums, beam := randomSums(random, length*width), randomSums(random, 1)[0]
		for _, lane := range []int{BestLane, random.IntN(width)} {
			got, want := make([]uint64, length+1), make([]uint64, length+1)
			nearLanesVector(got[:length], sums, width, lane, beam)
			nearLanesPortable(want[:length], sums, width, lane, beam)
			if !slices.Equal(got, want) {
				t.Fatalf("lanes within %d of lane %d of %d: got %x, want %x", beam, lane, width, got, want)
			}
		}
	}
}
