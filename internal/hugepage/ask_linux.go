package hugepage

import "golang.org/x/sys/unix"

func ask(pages []byte) (granted bool) { return unix.Madvise(pages, unix.MADV_HUGEPAGE) == nil }
