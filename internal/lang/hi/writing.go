package hi

import "twical/internal/lang/spec"

var writing = spec.Writing{
	Script:      0x900, // Devanagari
	OtherTags:   "hin hindi",
	SiblingTags: "mr mar ne nep sa san kok mai bho bh awa mag new doi brx sd ks raj hne",
	Common:      `है हैं में से के और ने पर नहीं था थी थे गया गई लिए किया भी यह इस रहा रही रहे हुआ हुई होगा होगी `,
	// Marathi and Nepali.
	Foreign: `
आहे आहेत आणि नाही मध्ये यांनी यांच्या यांचे यांची त्यांनी आम्ही तुम्ही मला काय पण झाले झाली झाला केले केली होणार उद्या साठी च्या
छ छन् छैन छु हुन्छ हुने हुनेछ गर्न गर्ने गरेको भएको लागि पनि भोलि हिजो थियो भने तथापि यो मलाई हामी गर्दै भयो `,
	Romanised: `
hai hain hoga hogi honge hoon hun tha thi ka ki ke ko se mein aur nahi nahin nhi kya kyu kyun kyon kaise kab kahan
yeh woh wo bhi toh kal aaj parso abhi phir bahut bohot bahot kuch koi sab mera meri mere tera teri tere tum aap apna apni
apne hum hamara humein mujhe tujhe unka uska iska kar karo karna karne karenge karega karegi kiya raha rahi rahe gaya gayi
gaye wala wali wale liye saath baad pehle lekin yaar bhai accha acha dekho dekhne chalo jayega jayenge aayega aayegi aa ho hua hui`,
	IsStopWord: isStopWord,
}

func isStopWord(norm string) bool {
	switch norm {
	case "का", "के", "की", "को", "में", "से", "पर", "ने", "है", "हैं", "था", "थे", "थी", "और", "भी",
		"तो", "ही", "यह", "वह", "इस", "उस", "कि", "एक", "लिए", "नहीं", "हो", "कर", "गया", "गई",
		"गए", "किया", "रहा", "रहे", "रही", "साथ", "बाद":
		return true
	}
	return false
}
