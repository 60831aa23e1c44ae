package count

import "twical/internal/mention"

// rowQueue is a binary heap. A pair may have thousands of rows, of which a sample needs only the first few in order.
type rowQueue []queuedRow

type queuedRow struct {
	place int64
	key   mention.PostKey
	row   int
}

func (a *queuedRow) before(b *queuedRow) bool {
	return a.place < b.place || a.place == b.place && a.key < b.key
}

func (q rowQueue) init() {
	for i := len(q)/2 - 1; i >= 0; i-- {
		q.sink(i)
	}
}

// pop removes the first row, and returns its index.
func (q *rowQueue) pop() int {
	first, last := (*q)[0].row, len(*q)-1
	(*q)[0], *q = (*q)[last], (*q)[:last]
	q.sink(0)
	return first
}

func (q rowQueue) sink(i int) {
	for child := 2*i + 1; child < len(q); i, child = child, 2*child+1 {
		if child+1 < len(q) && q[child+1].before(&q[child]) {
			child++
		}
		if !q[child].before(&q[i]) {
			return
		}
		q[i], q[child] = q[child], q[i]
	}
}
