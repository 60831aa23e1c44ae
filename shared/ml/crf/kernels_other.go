//go:build !amd64 && !arm64

package crf

var (
	addTerms, addBlocks     = addTermsPortable, addBlocksPortable
	nearBest, nearReference = nearBestPortable, nearReferencePortable
	hashKeys, findBlocks    = hashKeysPortable, findBlocksPortable
)

func prefetchBlocks([]Block, []byte, int) {}
