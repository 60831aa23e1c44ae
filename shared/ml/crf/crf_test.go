package crf

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

const testRows = 12

func randomCase(random *rand.Rand) (*Model, Sequence) {
	m := NewModel(2+random.IntN(3), testRows)
	for _, weights := range [][]float32{m.Rows, m.Transitions} {
		for i := range weights {
			weights[i] = float32(random.NormFloat64())
		}
	}
	s := Sequence{Weight: 1}
	for t := range 1 + random.IntN(5) {
		s.Labels = append(s.Labels, uint8(random.IntN(m.Labels)))
		for range 3 {
			s.Features = append(s.Features, Feature{Row: random.Int32N(testRows - 3), At: int32(t) - random.Int32N(3), Count: 1 + random.Int32N(3)})
		}
	}
	return m, s
}

// everyPath lists all labellings, in the order in which Decoder breaks ties.
func everyPath(labels, length int) [][]uint8 {
	if length == 0 {
		return [][]uint8{nil}
	}
	var paths [][]uint8
	for y := range labels {
		for _, path := range everyPath(labels, length-1) {
			paths = append(paths, append(path, uint8(y)))
		}
	}
	return paths
}

func pathScore(m *Model, features []Feature, path []uint8) float64 {
	score := 0.0
	for _, f := range features {
		for i := range int(f.Count) {
			if t := int(f.At) + i; t >= 0 && t < len(path) {
				score += float64(m.Row(int(f.Row) + i)[path[t]])
			}
		}
	}
	bounded := slices.Concat([]uint8{uint8(m.Labels)}, path, []uint8{uint8(m.Labels)})
	for t := range len(path) + 1 {
		score += float64(m.Transitions[int(bounded[t])*(m.Labels+1)+int(bounded[t+1])])
	}
	return score
}

func TestLatticeAgreesWithEveryPath(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var lattice Lattice
	for range 200 {
		m, s := randomCase(random)
		z, mass := 0.0, make([]float64, len(s.Labels)*m.Labels)
		for _, path := range everyPath(m.Labels, len(s.Labels)) {
			weight := math.Exp(pathScore(m, s.Features, path))
			z += weight
			for i, y := range path {
				mass[i*m.Labels+int(y)] += weight
			}
		}
		lattice.Fill(m, s.Features, len(s.Labels))
		if got, want := lattice.LogProbability(m, s.Labels), pathScore(m, s.Features, s.Labels)-math.Log(z); math.Abs(got-want) > 1e-6 {
			t.Fatalf("log-probability %v, want %v", got, want)
		}
		for i, sum := range mass {
			if got := lattice.Marginals(i / m.Labels)[i%m.Labels]; math.Abs(got-sum/z) > 1e-6 {
				t.Fatalf("marginal %v, want %v", got, sum/z)
			}
		}
	}
}

// slope is the numerical derivative of loss by one weight.
func slope(weight *float32, loss func() float64) float64 {
	const step = 1.0 / 256
	original := *weight
	*weight = original + step
	above := loss()
	*weight = original - step
	below := loss()
	*weight = original
	return (above - below) / (2 * step)
}

func logLoss(m *Model, sequences ...Sequence) float64 {
	var lattice Lattice
	loss := 0.0
	for _, s := range sequences {
		lattice.Fill(m, s.Features, len(s.Labels))
		loss -= float64(s.Weight) * lattice.LogProbability(m, s.Labels)
	}
	return loss
}

func TestGradientAgreesWithDifferences(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for range 50 {
		m, s := randomCase(random)
		var lattice Lattice
		lattice.Fill(m, s.Features, len(s.Labels))
		byScore, byMove := lattice.gradient(s.Labels)
		byRow := make([]float64, len(m.Rows))
		for _, f := range s.Features {
			for row, at, to := f.within(len(s.Labels)); at < to; row, at = row+1, at+1 {
				for y := range m.Labels {
					byRow[row*m.Labels+y] += byScore[at*m.Labels+y]
				}
			}
		}
		check := func(weights []float32, gradient []float64) {
			for i, got := range gradient {
				if want := slope(&weights[i], func() float64 { return logLoss(m, s) }); math.Abs(got-want) > 1e-3 {
					t.Fatalf("derivative %v, want %v", got, want)
				}
			}
		}
		check(m.Rows, byRow)
		check(m.Transitions, byMove)
	}
}

func TestTrainReachesThePenalisedOptimum(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	var sequences []Sequence
	for len(sequences) < 40 {
		if m, s := randomCase(random); m.Labels == 3 {
			s.Weight = 0.5 + random.Float32()
			sequences = append(sequences, s)
		}
	}
	source := func(i int, _ *rand.Rand, s *Sequence) { *s = sequences[i] }
	how := Training{Epochs: 600, Rate: 0.3, L2: 4, Seed: 1}
	m := NewModel(3, testRows)
	if err := m.Train(t.Context(), len(sequences), source, how); err != nil {
		t.Fatal(err)
	}
	// At the optimum the likelihood's pull on each weight balances the penalty's.
	largestPenalty := 0.0
	for i, w := range m.Rows {
		penalty := how.L2 * float64(w)
		largestPenalty = max(largestPenalty, math.Abs(penalty))
		if net := slope(&m.Rows[i], func() float64 { return logLoss(m, sequences...) }) + penalty; math.Abs(net) > 0.15 {
			t.Errorf("weight %d still has a slope of %.2f", i, net)
		}
	}
	if largestPenalty < 1 {
		t.Errorf("the penalty's largest slope is %.2f, too small to show that it was applied", largestPenalty)
	}

	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	if err := m.Train(cancelled, len(sequences), source, how); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled run returned %v", err)
	}
}

func TestTrainingOnErrorsOnlyMendsThemAndChangesNothingElse(t *testing.T) {
	m := NewModel(2, 2)
	m.Row(0)[0], m.Row(1)[0] = 1, 1 // each row gives label 0 a probability of 0.73
	source := func(i int, _ *rand.Rand, s *Sequence) {
		*s = Sequence{Features: []Feature{{Row: int32(i), Count: 1}}, Labels: []uint8{uint8(i)}, Weight: 1}
	}
	if err := m.Train(t.Context(), 2, source, Training{Epochs: 50, Rate: 0.3, OnlyErrors: true}); err != nil {
		t.Fatal(err)
	}
	if !slices.Equal(m.Row(0), []float32{1, 0}) || !slices.Equal(m.Transitions, NewModel(2, 2).Transitions) || m.Row(1)[1] <= m.Row(1)[0] {
		t.Errorf("got the rows %v and the transitions %v", m.Rows, m.Transitions)
	}
}

func TestDecoderAgreesWithEveryPath(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 4))
	for range 500 {
		m, s := randomCase(random)
		// Whole weights survive quantising, and make ties common.
		for _, weights := range [][]float32{m.Rows, m.Transitions} {
			for i, w := range weights {
				weights[i] = float32(math.Round(float64(w)))
			}
		}
		chain := m.Chain(random.IntN(8))
		width := Width(chain.FirstLane + m.Labels)
		packed := make([]byte, testRows*width)
		for row := range testRows {
			Quantise(packed[row*width:], chain.FirstLane, m.Row(row))
		}
		scores := NewScores(width)
		scores.Reset(len(s.Labels))
		for _, f := range s.Features {
			blocks := NewTable(EmptyIndex(0), packed[int(f.Row)*width:], 0, int(f.Count)*width)
			scores.Add(int(f.At), blocks, []Block{0})
		}
		allowed := make([]uint64, len(s.Labels))
		for i := range allowed {
			allowed[i] = 1 + random.Uint64N(1<<m.Labels-1)
		}

		var want []uint8
		for _, path := range everyPath(m.Labels, len(s.Labels)) {
			legal := true
			for i, y := range path {
				legal = legal && allowed[i]>>y&1 == 1
			}
			if legal && (want == nil || pathScore(m, s.Features, path) > pathScore(m, s.Features, want)) {
				want = path
			}
		}
		got := make([]uint8, len(allowed))
		if chain.NewDecoder(scores).Best(got, allowed); !slices.Equal(got, want) {
			t.Fatalf("best path %v, want %v", got, want)
		}
	}
}

func TestNoPathGainsMoreThanItsLeewayFromTransitions(t *testing.T) {
	const labels, length, usual = 3, 4, 0
	random := rand.New(rand.NewPCG(9, 9))
	for range 200 {
		c := Chain{Labels: labels, Transitions: make([]int16, (labels+1)*(labels+1))}
		for i := range c.Transitions {
			c.Transitions[i] = int16(random.IntN(60) - 30)
		}
		score := func(path [length]int) (sum int) {
			from := labels
			for _, to := range append(path[:], labels) {
				sum, from = sum+int(c.Transitions[from*(labels+1)+to]), to
			}
			return sum
		}
		for n := range labels * labels * labels * labels {
			var path [length]int
			leeway := 0
			for i := range path {
				if path[i], n = n%labels, n/labels; path[i] != usual {
					leeway += int(c.Leeway(path[i], usual))
				}
			}
			if gain := score(path) - score([length]int{}); gain > leeway {
				t.Fatalf("%v gains %d from %v, and its leeway is %d", path, gain, c.Transitions, leeway)
			}
		}
	}
}

func TestNearKeepsTheLanesWithinTheBeam(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 5))
	for range 500 {
		width := 8 * (1 + random.IntN(8))
		sums, row, weights := make([]int, width), make([]byte, width), make([]float32, width)
		scores := NewScores(width)
		scores.Reset(1)
		for range 1 + random.IntN(256) {
			for i := range row {
				row[i] = byte(random.UintN(256))
			}
			blocks := NewTable(EmptyIndex(0), row, 0, width)
			scores.Add(0, blocks, []Block{0})
			Dequantise(weights, row, 0)
			for lane, w := range weights {
				sums[lane] += int(w * Unit)
			}
		}
		beam, want := random.IntN(2000), uint64(0)
		for lane, sum := range sums {
			if sum >= slices.Max(sums)-beam {
				want |= 1 << lane
			}
		}
		got := make([]uint64, 1)
		if scores.NearBest(got, uint16(beam)); got[0] != want {
			t.Fatalf("got %b, want %b", got, want)
		}
	}
}

func randomBytes(random *rand.Rand, length int) []byte {
	bytes := make([]byte, 3+length)[3:] // not aligned
	for i := range bytes {
		bytes[i] = byte(random.Uint32())
	}
	return bytes
}

func TestSumAddsTheChosenRowsAndNoneFromBeyondTheEnds(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 7))
	for range 200 {
		const blocks = 5
		width, tables := vectorLanes*(1+random.IntN(8)), make([]*Table, 1+random.IntN(4))
		for k := range tables {
			behind, ahead := random.IntN(margin+1), random.IntN(margin+1)
			size := (behind + 1 + ahead) * width
			tables[k] = NewTable(EmptyIndex(0), randomBytes(random, blocks*size), -behind, size)
		}
		scores := NewScores(width, tables...)
		for range 6 { // what an earlier sequence leaves behind must not count
			length := random.IntN(1 << random.IntN(6))
			want := make([]int, length*width)
			scores.Reset(length)
			for k, table := range tables {
				for position := range length {
					number := random.IntN(blocks + 1)
					scores.Chosen(k)[position] = table.Numbered(uint32(number))
					for i, weight := range table.blocks[min(number, blocks-1)*int(table.size):][:table.size] {
						if at := (position+table.first)*width + i; at >= 0 && at < len(want) {
							want[at] += int(weight)
						}
					}
				}
			}
			scores.Sum()
			for at, sum := range want {
				if got := scores.Of(at/width, at%width); got != sum {
					t.Fatalf("position %d of %d, lane %d of %d: got %d, want %d", at/width, length, at%width, width, got, sum)
				}
			}
		}
	}
}
