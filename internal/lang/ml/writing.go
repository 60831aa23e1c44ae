package ml

import "twical/internal/lang/spec"

var writing = spec.Writing{
	Script:    0xD00,
	OtherTags: "mal malayalam",
	Romanised: `
njan njangal ningal ente ninte avante aanu anu alle aano undu und illaa ith ath enthu entha ennal naale nale innu innale
aayi ayi aanu aakum varunnu cheyyum kollam adipoli pakshe pinne ellam valare ippo`,
	IsStopWord: isStopWord,
}

func isStopWord(norm string) bool {
	switch norm {
	case "ഒരു", "ഈ", "എന്ന":
		return true
	}
	return false
}
