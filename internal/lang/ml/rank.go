package ml

import "twical/internal/lang/spec"

// rank holds general words that tell the ranker about a name or a post. None is a name.
var rank = spec.Rank{
	spec.Honorific: `ശ്രീ ഡോ മുഖ്യമന്ത്രി പ്രധാനമന്ത്രി മന്ത്രി ഗവർണർ നടൻ നടി`,
	spec.DayWord:   `ദിനം ജയന്തി`,
	spec.Occasion:  `ദിനം ജയന്തി ഉത്സവം മേള സമ്മേളനം തിരഞ്ഞെടുപ്പ് പരീക്ഷ കപ്പ് ഗെയിംസ് കലോത്സവം പെരുന്നാൾ`,
	spec.Scope:     `ദേശീയ അന്താരാഷ്ട്ര ലോക`,
	spec.Venue:     `സ്റ്റേഡിയം മൈതാനം ഹാൾ റോഡ് സ്കൂൾ കോളേജ് ആശുപത്രി`,
	spec.Region:    `ജില്ല സംസ്ഥാനം നഗരം പഞ്ചായത്ത്`,
	spec.Outlet:    `ടിവി ന്യൂസ് വാർത്ത`,
	spec.Body:      `കോടതി കമ്മീഷൻ ബോർഡ് സമിതി യൂണിയൻ`,

	spec.WeakVerb: `പറഞ്ഞു അറിയിച്ചു വ്യക്തമാക്കി നടക്കും നടന്നു നടക്കുന്ന നടന്ന`,

	spec.Versus:    `vs`,
	spec.PlaceMark: `സമീപം ജില്ലയിൽ`,

	spec.Public:  `ടിക്കറ്റ് പ്രഖ്യാപിച്ചു തത്സമയം രജിസ്ട്രേഷൻ`,
	spec.Routine: `വില കാലാവസ്ഥ സൂചിക`,
	spec.History: `ചരിത്രം`,

	spec.Obscene: `മൈര് മൈരൻ പൂറി തായോളി കുണ്ണ പുലയാടി`,
}
