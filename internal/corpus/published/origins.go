package published

// origin is where the files of one folder come from.
type origin struct {
	folder string // in the folder of corpora, or the start of a file's name there
	// repository is on GitHub, and dir is the folder in it.
	repository, commit, dir string
	licence                 string
	// made says how the files were made, if they are not published as they stand.
	made string
}

const (
	noLicence = "no licence stated"
	converted = "converted to JSON Lines from"
	ud        = "UniversalDependencies/UD_"
)

var origins = []origin{
	{"english/wnut16/", "aritter/twitter_nlp", "65f3d77134c40d920db8d431c5c6faef1c051c94", "data/annotated/wnut16/data", "GPL-3 repository", ""},
	{"english/wnut17/", "leondz/emerging_entities_17", "e52a2d2a71ac1a051ca2d532eef28653c5c02603", "", "CC BY 4.0", ""},
	{"english/twitter-supersense/", "coastalcph/supersense-data-twitter", "b96e3a6e10b6e001435d831bcdeeeb4b69cc8b7b", "", noLicence, ""},
	{"english/ud-english-ewt/", ud + "English-EWT", "15d613d8447b3478787d4c278730a1e48a945efb", "", "CC BY-SA 4.0", ""},
	{"english/evita-event-words/", "tarsqi/ttk", "085007047ab591426d5c08b123906c070deb6627", "library/evita/dictionaries", "Apache 2.0", ""},
	{
		"english/tempeval3/train/TimeBank/", "qiangning/StructTempRel-EMNLP17", "d6518a5a79d940d749c95ee5b72830714b132238",
		"data/TempEval3/Training/TBAQ-cleaned/TimeBank", "no licence stated; the LDC distributes TimeBank, so do not pass it on", "",
	},
	{"indic/ud-pos/Hindi-HDTB/", ud + "Hindi-HDTB", "a9b2b4d471a7549f6e41ef87f413c2f045c50f6f", "", "CC BY-NC-SA 4.0", ""},
	{"indic/ud-pos/Hindi-PUD/", ud + "Hindi-PUD", "8bc630f73e0737ce5ed9eaa97abf11f172ecc9bd", "", "CC BY-SA 3.0", ""},
	{"indic/ud-pos/Tamil-TTB/", ud + "Tamil-TTB", "afe55e0c8ee0e5bfdb2c1cdb287880a22d254b58", "", "CC BY-NC-SA 3.0", ""},
	{"indic/ud-pos/Tamil-MWTT/", ud + "Tamil-MWTT", "aeb7e4ae69a064ee59fb48291a5c8771c4600c83", "", "CC BY-SA 4.0", ""},
	{"indic/ud-pos/Malayalam-UFAL/", ud + "Malayalam-UFAL", "45af66d0d76fb681ef23594568e5f16da7941d7d", "", "CC BY-SA 4.0", ""},
	{"indic/hi-ner-ilner/", "SankalpBahad/IL-NER", "079e9184d819cf8114e989b0b9380b5ef4faa9e2", "Datasets/Hindi", "CC BY 4.0", ""},
	{"indic/wikiann/", "boleima/ToPro", "9300fd37ea92650f528e027da0f427baae3a62a9", "download/panx", noLicence, ""},
	{"indic/ml-pos-iiith/", "Devadath/Malayalam-Shallow-Parser", "10994d2d5eee3dc56df189b0ec94b0fbeada8269", "", noLicence, ""},

	{folder: "english/dates/xtime", repository: "xszhong/XTime", commit: "0640dbb", made: converted},
	{folder: "english/dates/tweetime", repository: "jeniyat/TweeTime", commit: "afc744a", made: converted},
	{folder: "english/dates/reported-faults", made: "invented for this project"},
	{folder: "indic/hi-disaster-events/", repository: "Shubhammawa/CS60057", commit: "136e862dab19a09b8972f53da373fd26b5aa4132", made: "converted to CoNLL from"},
	{folder: "indic/messages/hi", repository: "mohit19014/Hindi-Hostility-Detection-CONSTRAINT-2021", made: converted},
	{folder: "indic/messages/ta", repository: "vanangamudi/tamil-news-classification", made: converted + " two more sources and"},
	{folder: "indic/messages/ml", repository: "ABHISHEKVALSAN/Malayalam-Newspaper-Article-Dataset", made: converted + " one more source and"},
	{folder: "streams/airlines-2015/", repository: "satyajeetkrjha/kaggle-Twitter-US-Airline-Sentiment-", made: converted},
	{folder: "streams/bluesky-firehose-2025/", repository: "TobiasMichelsen/Climate-Discourse-on-Bluesky---Bachelor-Project", commit: "9fe9835", made: converted},
	{folder: "streams/congress-2020/", repository: "danni-beaulieu/gov-tweets", made: converted + " the history of"},
	{folder: "streams/congress-2022/", repository: "aferrero23/twitter-category-nlp", made: converted},
	{folder: "streams/congress-spring-2020/", repository: "aferrero23/twitter-category-nlp", commit: "baa58cb", made: converted + " the history of"},
	{folder: "streams/crisislex-2012-2013/", repository: "sajao/CrisisLex", made: converted},
	{folder: "streams/health-news-2011-2015/", repository: "KholoudAhmedx/Tweets-Clustering", made: converted},
	{folder: "streams/hindi-tweets-2021/", repository: "ankitshetty16/CSE_4535_Fall_2021", made: converted + " five more crawls and"},
	{folder: "streams/malayalam-news-2014/", repository: "ABHISHEKVALSAN/Malayalam-Newspaper-Article-Dataset", commit: "9803370", made: converted},
	{folder: "streams/mastodon-public-2023/", repository: "Hammilidi/mastadon", made: converted + " one more source and"},
	{folder: "streams/public-figures-2014-2015/", repository: "sxywu/tweety", made: converted + " the history of"},
	{folder: "streams/sample-stream-2019/", repository: "hs11046/test", made: converted},
	{folder: "streams/semeval-2011-2016/", repository: "cbaziotis/datastories-semeval2017-task4", made: converted},
	{folder: "streams/sentiment140-2009/", repository: "itsalivafaei/micap", made: converted + " partial copies of Sentiment140, such as"},
	{folder: "streams/stocknet-2014-2016/", repository: "yumoxu/stocknet-dataset", made: converted},
	{folder: "streams/tamil-news-2024-2025/", repository: "nuuuwan/lk_news", commit: "ad3253ef61", made: converted},

	{folder: labelsFolder, made: "our labels, which 'twical eval join' joins to their posts"},
}
