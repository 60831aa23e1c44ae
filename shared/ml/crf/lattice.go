package crf

import "math"

// Lattice computes marginals by the forward-backward algorithm, reusing its memory.
// It works on probabilities that are rescaled at each position, which keeps exp and log
// out of the inner loops.
type Lattice struct {
	labels, length int
	// All are [position][label], except that scale is [position] and the rest [from][to].
	scores, emit, alpha, beta, marginals []float64
	scale                                []float64
	move, expectedMoves                  []float64
	logZ                                 float64
}

// Fill computes the lattice of a sequence of that length, which must not be zero.
func (l *Lattice) Fill(m *Model, features []Feature, length int) {
	n := m.Labels
	l.labels, l.length = n, length
	for _, matrix := range []*[]float64{&l.scores, &l.emit, &l.alpha, &l.beta, &l.marginals} {
		zero(matrix, length*n)
	}
	zero(&l.scale, length+1)
	zero(&l.move, len(m.Transitions))
	zero(&l.expectedMoves, len(m.Transitions))

	for _, f := range features {
		row, from, to := f.within(length)
		if from < to {
			scores := l.scores[from*n : to*n]
			for i, w := range m.Rows[row*n:][:len(scores)] {
				scores[i] += float64(w)
			}
		}
	}
	l.logZ = 0
	for t := range length {
		scores, top := l.at(l.scores, t), math.Inf(-1)
		for _, s := range scores {
			top = max(top, s)
		}
		for y, s := range scores {
			l.emit[t*n+y] = math.Exp(s - top)
		}
		l.logZ += top
	}
	for i, w := range m.Transitions {
		l.move[i] = math.Exp(float64(w))
	}
	l.forward()
	l.backward()
}

// Marginals returns the probability of each label at a position.
func (l *Lattice) Marginals(t int) []float64 { return l.at(l.marginals, t) }

// LogProbability returns the log of the probability of one labelling.
func (l *Lattice) LogProbability(m *Model, labels []uint8) float64 {
	score, from := 0.0, l.labels
	for t, y := range labels {
		score += l.scores[t*l.labels+int(y)] + float64(m.Transitions[from*(l.labels+1)+int(y)])
		from = int(y)
	}
	return score + float64(m.Transitions[from*(l.labels+1)+l.labels]) - l.logZ
}

// negligible is a probability too small to change any sum, so the work for a label below it is skipped.
const negligible = 1e-12

// forward: alpha[t][y] = emit[t][y] · Σx alpha[t-1][x] · move[x][y] / scale[t].
func (l *Lattice) forward() {
	n := l.labels
	for t := range l.length {
		alpha := l.at(l.alpha, t)
		if t == 0 {
			copy(alpha, l.movesFrom(n))
		} else {
			for x, a := range l.at(l.alpha, t-1) {
				if a > negligible {
					for y, move := range l.movesFrom(x)[:len(alpha)] {
						alpha[y] += a * move
					}
				}
			}
		}
		for y, e := range l.at(l.emit, t) {
			alpha[y] *= e
			l.scale[t] += alpha[y]
		}
		for y := range alpha {
			alpha[y] /= l.scale[t]
		}
	}
	for x, a := range l.at(l.alpha, l.length-1) {
		l.scale[l.length] += a * l.movesFrom(x)[n]
	}
	for _, s := range l.scale {
		l.logZ += math.Log(s)
	}
}

// backward: beta[t][x] = Σy move[x][y] · emit[t+1][y] · beta[t+1][y] / scale[t+1].
// It also sums the marginals, alpha · beta, and the expected count of each transition.
func (l *Lattice) backward() {
	n := l.labels
	var buffer [MaxLabels]float64
	ahead := buffer[:n]
	for t := l.length - 1; t >= 0; t-- {
		beta := l.at(l.beta, t)
		for x, a := range l.at(l.alpha, t) {
			moves, expected := l.movesFrom(x), l.expectedMoves[x*(n+1):][:n+1]
			if t == l.length-1 {
				beta[x] = moves[n] / l.scale[l.length]
				expected[n] = a * beta[x]
			} else if a > negligible {
				sum := 0.0
				for y, rest := range ahead {
					path := moves[y] * rest
					sum += path
					expected[y] += a * path
				}
				beta[x] = sum
			}
			l.marginals[t*n+x] = a * beta[x]
		}
		for y, e := range l.at(l.emit, t) {
			ahead[y] = e * beta[y] / l.scale[t]
		}
	}
	copy(l.expectedMoves[n*(n+1):], l.Marginals(0))
}

// gradient returns the derivatives of the negative log-probability of labels: by each position's
// scores, and by the transitions. It uses up the lattice.
func (l *Lattice) gradient(labels []uint8) (scores, transitions []float64) {
	n, from := l.labels, l.labels
	for t, y := range labels {
		l.marginals[t*n+int(y)]--
		l.expectedMoves[from*(n+1)+int(y)]--
		from = int(y)
	}
	l.expectedMoves[from*(n+1)+n]--
	return l.marginals, l.expectedMoves
}

func (l *Lattice) at(matrix []float64, t int) []float64 { return matrix[t*l.labels : (t+1)*l.labels] }

func (l *Lattice) movesFrom(x int) []float64 { return l.move[x*(l.labels+1):][:l.labels+1] }

// zero makes *s that many zeros, reusing its memory.
func zero[T any](s *[]T, length int) { *s = append((*s)[:0], make([]T, length)...) }
