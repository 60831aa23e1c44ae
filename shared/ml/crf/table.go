package crf

// Table holds a block of packed rows for each key of an Index, and block 0 for all other keys.
// The rows of a block are for neighbouring positions.
type Table struct {
	index      Index
	blocks     []byte
	first      int // the position of a block's first row, relative to the position that chose the block
	size, last uint32
}

// NewTable views bytes as blocks of that size, of which there must be at least one.
func NewTable(index Index, blocks []byte, first, size int) *Table {
	if !index.Valid() || size <= 0 || len(blocks) < size {
		panic("crf: not a table")
	}
	return &Table{index, blocks, first, uint32(size), uint32(min(len(blocks)/size-1, MaxKeys))}
}

// Block is the offset of a block in its table. It must be used only with the table that gave it,
// since the vector code checks no bounds. The zero value is block 0 of any table.
type Block uint32

// Numbered returns a block by its number. A number past the last block stands for the last.
func (t *Table) Numbered(number uint32) Block { return Block(min(number, t.last) * t.size) }

// Find returns a key's block.
func (t *Table) Find(key uint64) Block { return t.findHash(hashKey(key)) }

func (t *Table) findHash(hash uint64) Block { return Block(t.index.numberOf(hash, t.last) * t.size) }

// HashAll is the first half of Find for many keys: it writes their hashes, which may take the keys' place.
// It prefetches their buckets, so that the cache misses overlap each other and the caller's next work.
func (t *Table) HashAll(hashes, keys []uint64) { hashKeys(hashes[:len(keys)], keys, t) }

// FindAll is the second half. It prefetches the blocks that it finds.
func (t *Table) FindAll(chosen []Block, hashes []uint64) {
	const cacheLine = 64
	chosen = chosen[:len(hashes)]
	findBlocks(chosen, hashes, t) // which asks for each block's first and last byte
	if t.size > 2*cacheLine {
		prefetchBlocks(chosen, t.blocks[cacheLine:], int(t.size)-2*cacheLine)
	}
}

// Prefetch asks the processor to start loading blocks into its cache, and does not wait for them.
func (t *Table) Prefetch(chosen []Block) { prefetchBlocks(chosen, t.blocks, int(t.size)) }
