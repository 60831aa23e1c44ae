package wordclass

import (
	"math/rand/v2"
	"testing"
)

// A word of one planted group is always followed by a word of the next.
func TestClassesKeepPlantedGroupsApart(t *testing.T) {
	const groups, words = 5, 1000
	random := rand.New(rand.NewPCG(1, 1))
	sequences := make([][]int32, 8000)
	for i := range sequences {
		first := random.Int32N(groups)
		for place := range int32(10) {
			sequences[i] = append(sequences[i], random.Int32N(words/groups)*groups+(first+place)%groups)
		}
	}
	asContext := make([]int32, words)
	for w := range asContext {
		asContext[w] = int32(1 + w%100)
	}
	groupOfClass := map[int32]int{}
	for w, class := range Embed(sequences, asContext, 1).Cluster(30, 1) {
		if group, seen := groupOfClass[class]; seen && group != w%groups {
			t.Fatalf("class %d mixes groups %d and %d", class, group, w%groups)
		}
		groupOfClass[class] = w % groups
	}
}
