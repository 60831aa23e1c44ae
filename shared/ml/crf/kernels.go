package crf

import "slices"

// These are the inner loops of tagging. Where the processor has AVX2 or NEON, their twins in
// kernels_amd64.s and kernels_arm64.s run instead, and must give the same results.

// addBlocksPortable adds each numbered block to the sums, and then moves on by step lanes.
func addBlocksPortable(sums []uint16, step int, blocks []byte, size int, last uint32, numbers []uint32) {
	for i, n := range numbers {
		into := sums[i*step:][:size]
		for lane, weight := range blocks[int(min(n, last))*size:][:size] {
			into[lane] += uint16(weight)
		}
	}
}

// nearLanesPortable is Scores.Near.
func nearLanesPortable(sets []uint64, sums []uint16, width, lane int, beam uint16) {
	for t := range sets {
		row := sums[t*width:][:width]
		var reference uint16
		if lane < 0 {
			reference = slices.Max(row)
		} else {
			reference = row[lane]
		}
		sets[t] = 0
		for y, sum := range row {
			if int(sum) >= int(reference)-int(beam) {
				sets[t] |= 1 << y
			}
		}
	}
}
