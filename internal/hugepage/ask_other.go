//go:build !linux

package hugepage

func ask([]byte) (granted bool) { return false }
