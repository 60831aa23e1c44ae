package crf

import "slices"

// These are the inner loops of tagging. Where the processor allows, their twins in kernels_amd64.s
// and kernels_arm64.s run instead, and must give the same results.

// positionsAtOnce is how many positions addTerms sums side by side, each in a register.
const positionsAtOnce = 4

// addTermsPortable adds each term's row to each position's sums.
func addTermsPortable(sums []uint16, width int, terms []term) {
	for t := range len(sums) / width {
		for _, term := range terms {
			addBlocksPortable(sums[t*width:][:width], term.rows, term.chosen[t:t+1])
		}
	}
}

// addBlocksPortable adds the start of each chosen block to the sums.
func addBlocksPortable(sums []uint16, blocks []byte, chosen []Block) {
	for _, block := range chosen {
		for lane, weight := range blocks[block:][:len(sums)] {
			sums[lane] += uint16(weight)
		}
	}
}

func nearBestPortable(sets []uint64, sums []uint16, width int, beam uint16) {
	for t := range sets {
		row := sums[t*width:][:width]
		best := slices.Max(row)
		sets[t] = near(row, func(int) int { return int(best) - int(beam) })
	}
}

func nearReferencePortable(sets []uint8, sums []uint16, b *LaneBeams) {
	for t := range sets {
		row := sums[t*vectorLanes:][:vectorLanes]
		sets[t] = uint8(near(row, func(lane int) int { return int(row[b.references[2*lane]/2]) - int(b.beams[lane]) }))
	}
}

func near(row []uint16, floor func(lane int) int) (set uint64) {
	for lane, sum := range row {
		if int(sum) >= floor(lane) {
			set |= 1 << lane
		}
	}
	return set
}

func hashKeysPortable(hashes, keys []uint64, _ *Table) {
	for i, key := range keys {
		hashes[i] = hashKey(key)
	}
}

func findBlocksPortable(chosen []Block, hashes []uint64, t *Table) {
	for i, hash := range hashes {
		chosen[i] = t.findHash(hash)
	}
}
