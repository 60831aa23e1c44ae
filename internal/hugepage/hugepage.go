// Package hugepage moves a large table into pages of 2 MB. Reading it at random then needs fewer
// translations of addresses, which are slow in a virtual machine.
package hugepage

import "unsafe"

const pageBytes = 2 << 20

// Copy returns the same bytes in huge pages, or data itself where the system has none.
func Copy(data []byte) []byte {
	pages := (len(data) + pageBytes - 1) &^ (pageBytes - 1)
	room := make([]byte, pages+pageBytes)
	room = room[-uintptr(unsafe.Pointer(&room[0]))%pageBytes:][:pages]
	if !ask(room) {
		return data
	}
	return room[:copy(room, data)]
}
