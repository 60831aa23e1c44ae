//go:build !amd64 && !arm64

package crf

var addBlocks, nearLanes = addBlocksPortable, nearLanesPortable

func prefetchBlocks([]byte, int, uint32, []uint32) {}
