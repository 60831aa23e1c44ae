package ta

import "twical/internal/lang/spec"

// rank holds general words that tell the ranker about a name or a post. None is a name.
var rank = spec.Rank{
	spec.Honorific: `திரு திருமதி முதல்வர் முதலமைச்சர் பிரதமர் அமைச்சர் ஆளுநர் நடிகர் நடிகை`,
	spec.DayWord:   `தினம் ஜெயந்தி`,
	spec.Occasion:  `தினம் ஜெயந்தி விழா திருவிழா பண்டிகை மாநாடு தேர்தல் தேர்வு கோப்பை போட்டி கண்காட்சி`,
	spec.Scope:     `தேசிய சர்வதேச உலக`,
	spec.Venue:     `மைதானம் அரங்கம் மண்டபம் சாலை பள்ளி கல்லூரி நிலையம்`,
	spec.Region:    `மாவட்டம் மாநிலம் நகர் கிராமம்`,
	spec.Outlet:    `டிவி நியூஸ் செய்தி`,
	spec.Body:      `நீதிமன்றம் ஆணையம் வாரியம் சங்கம் அணி`,

	spec.WeakVerb: `பேச்சு பேட்டி கூறினார் தெரிவித்தார் தெரிவித்துள்ளார் நடைபெறும் நடைபெற்றது நடந்தது நடக்கிறது`,

	spec.Versus:    `vs எதிராக`,
	spec.PlaceMark: `அருகே மாவட்டம் பகுதியில்`,

	spec.Public:  `அறிவிப்பு டிக்கெட் நேரலை முன்பதிவு`,
	spec.Routine: `ராசிபலன் விலை வானிலை நிலவரம் பஞ்சாங்கம்`,
	spec.History: `வரலாறு`,

	spec.Obscene: `தேவடியா தேவிடியா புண்டை ஓத்தா கூதி`,
}
