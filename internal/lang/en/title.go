package en

import "twical/internal/lang/spec"

var title = spec.Title{
	Noun:        "{name} {phrase}",
	Phrase:      "{name}: {phrase}",
	Deadline:    "Deadline: {name}",
	Anniversary: "Anniversary: {name}",
	Contests:    `debate runoff rematch`,
	FirstDay:    "First day: {name}",
	LastDay:     "Last day: {name}",
	Versus:      "{name} v {other}",
	Athlete:     "{name} in action",

	DeadlineNoun: "deadline", AnniversaryNoun: "anniversary", HolidayNoun: "holiday",
	EndPhrase:     "ends",
	Anniversaries: `birthday`,

	TypeNouns: map[string]string{
		"Sports": "game", "Party": "party", "TV": "episode", "Concert": "concert", "Performance": "performance",
		"Interview": "interview", "ProductRelease": "launch", "Meeting": "meeting", "AlbumRelease": "release",
		"Prize": "awards", "Sale": "sale", "VideoGameRelease": "release", "Movie": "release",
		"Graduation": "graduation", "Racing": "race", "Fundraiser": "fundraiser", "Exhibit": "exhibition",
		"Celebration": "celebration", "Film": "screening", "Opening": "opening", "Wedding": "wedding",
		"Holiday": "holiday", "Wrestling": "match", "Commemoration": "commemoration",
	},

	Nouns: `acquisition agreement anniversary appearance attack auction audition awards bankruptcy birthday blackout
		bombing boycott briefing broadcast ceasefire ceremony championship chat closure commemoration concert conference
		confirmation convention crash curfew deadline death debate debut demonstration derailment derby discussion dividend draft
		earnings earthquake eclipse election enrollment episode eruption evacuation event exhibition explosion expo
		festival final finale fire fireworks flood flooding forum fundraiser funeral gala game giveaway graduation hearing
		holiday hurricane impeachment inauguration indictment interview ipo keynote landfall lawsuit lecture lockdown
		marathon markup massacre match meetup memorial merger negotiations nomination outage pageant panel parade party playoff
		presale presentation primary q&a race rally recall reception referendum registration rematch reunion
		roundtable ruling runoff sale screening seminar semifinal sentencing shooting show showcase shutdown signing
		speech storm strike summit tariffs tornado tour tournament trailer transfer trial typhoon verdict vigil
		walkout webinar wedding workshop town_hall press_conference open_house book_signing season_premiere
		season_finale new_season grand_opening earnings_call oral_arguments early_voting open_enrollment
		arraignment blizzard coronation cyclone groundbreaking hackathon landslide telethon tornadoes tsunami wildfire
		job_fair career_fair food_drive blood_drive memorial_service ribbon_cutting stock_split`,
	Calamities: `blackout blizzard bombing cyclone derailment earthquake eruption explosion fire flood flooding hurricane
		landslide outage storm tornado tornadoes tsunami typhoon wildfire`,

	Matters: []spec.Matter{
		{Text: "voter registration", Signs: `register_vote register_voter registration_voter registration_vote registered_vote`},
		{Text: "mail ballots", Signs: `ballot_mail absentee`},
		{Text: "early voting", Signs: `early_voting early_vote`},
		{Text: "relief payments", Signs: `stimulus impact_payment relief_payment`},
		{Text: "tax filing", Signs: `tax_filing tax_file taxes tax_return`},
		{Text: "enrollment", Signs: `enrollment enroll`},
		{Text: "public comments", Signs: `comment`},
		{Text: "nominations", Signs: `nomination nominate`},
		{Text: "applications", Signs: `application apply`},
		{Text: "entries", Signs: `submission submit entry entries`},
		{Text: "registration", Signs: `registration register`},
		{Text: "tariffs", Signs: `tariff`},
		{Text: "sanctions", Signs: `sanction`},
		{Text: "ban", Signs: `ban`},
		{Text: "ceasefire", Signs: `ceasefire`},
		{Text: "lockdown", Signs: `lockdown`},
		{Text: "ticket sales", Signs: `presale ticket_sale`},
		{Text: "insurance", Signs: `insurance`},
		{Text: "season", Signs: `season`},
	},

	Happenings: []spec.Happening{
		{
			Forms: `release released releases releasing out comes_out come_out coming_out came_out drop drops dropped
				dropping arrives available hits_theaters in_theaters in_theatres in_cinemas published`,
			Title: "{name} release", WithObject: "{name} releases {other}", WithMatter: "{name} {other} release",
			Matters: []spec.Matter{
				{Text: "trailer", Signs: `trailer teaser`}, {Text: "DVD", Signs: `dvd blu-ray bluray`}, {Text: "beta", Signs: `beta`},
				{Text: "single", Signs: `single`}, {Text: "music video", Signs: `music_video mv`}, {Text: "album", Signs: `album cd`},
				{Text: "update", Signs: `update os firmware`}, {Text: "report", Signs: `report`}, {Text: "book", Signs: `book novel`},
			},
			ByType: map[string]string{"AlbumRelease": "{name} album release", "Movie": "{name} film release", "Books": "{name} book release"},
		},
		{Forms: `album mixtape`, Title: "{name} album release"},
		{Forms: `launch launched launches launching`, Title: "{name} launch", WithObject: "{name} launches {other}"},
		{Forms: `unveil unveils unveiled unveiling reveal reveals`, Title: "{name} unveiling", WithObject: "{name} unveils {other}"},
		{Forms: `announcement announce announces announced announcing`, Title: "{name} announcement", WithObject: "{name} announces {other}"},
		{Forms: `premiere premieres premiered premiering premier`, Title: "{name} premiere"},
		{Forms: `airing airs air aired`, Title: "{name} airs"},
		{
			Forms: `play plays playing played`, Title: "{name} plays",
			ByType: map[string]string{"Concert": "{name} concert", "Music": "{name} concert", "Sports": "{name} game"},
		},
		{Forms: `performance perform performs performing performed`, Title: "{name} performance"},
		{Forms: `gig`, Title: "{name} concert"},
		{Forms: `fight fights fighting bout`, Title: "{name} fight"},
		{
			Forms: `win wins won`, Title: "{name} wins", WithObject: "{name} wins {other}", IsOutcome: true,
			// Fans write "win" of a team that lost, or that has not played yet.
			ByType: map[string]string{"Sports": "{name} game", "Racing": "{name} race", "Wrestling": "{name} match"},
		},
		{Forms: `beat beats defeat defeats defeated`, Title: "{name}: {phrase}", ByType: map[string]string{"Sports": "{name} game"}, IsOutcome: true},
		{Forms: `died die dies passed_away passes_away`, Title: "{name} dies", IsOutcome: true, NeedsPerson: true},
		{Forms: `killed`, Title: "{name}: killed", IsOutcome: true},
		{Forms: `arrested arrest`, Title: "{name} arrest"},
		{Forms: `charged charges indicted`, Title: "{name}: charges"},
		{Forms: `sentenced`, Title: "{name} sentencing"},
		{Forms: `convicted acquitted found_guilty`, Title: "{name} verdict"},
		{Forms: `ruled`, Title: "{name} ruling"},
		{Forms: `sued sues suing`, Title: "{name} lawsuit", WithObject: "{name} sues {other}"},
		{Forms: `executed hanged`, Title: "{name} execution", NeedsPerson: true},
		{Forms: `inaugurated`, Title: "{name} inauguration"},
		{Forms: `nominated nominates nominate`, Title: "{name} nomination"},
		{Forms: `endorsed endorses endorsement`, Title: "{name} endorsement", WithObject: "{name} endorses {other}"},
		{Forms: `withdrew withdraws withdraw withdrawal exits exited`, Title: "{name} withdrawal", WithObject: "{name} withdraws from {other}"},
		{Forms: `approved approves approval`, Title: "{name} approval", WithObject: "{name} approves {other}"},
		{Forms: `acquired acquires acquire acquiring`, Title: "{name} acquisition", WithObject: "{name} acquires {other}"},
		{Forms: `tested_positive tests_positive`, Title: "{name} tests positive", NeedsPerson: true},
		{Forms: `resigns resign resigned resignation steps_down step_down stepping_down`, Title: "{name} resigns", NeedsPerson: true},
		{Forms: `retires retire retired retirement retiring`, Title: "{name} retires", NeedsPerson: true},
		{Forms: `vote votes voted voting`, Title: "{name} vote", WithObject: "{name} votes on {other}"},
		{Forms: `passed pass passes passage`, Title: "{name} vote", WithObject: "{name} passes {other}"},
		{Forms: `signed signs`, Title: "{name} signing", WithObject: "{name} signs {other}"},
		{Forms: `introduced introduce introduces introducing`, Title: "{name} introduced", WithObject: "{name} introduces {other}"},
		{Forms: `sworn_in`, Title: "{name} sworn in", NeedsPerson: true},
		{Forms: `take_effect takes_effect took_effect goes_into_effect go_into_effect`, Title: "{name} in effect", WithMatter: "{name} {other} in effect"},
		{Forms: `testifies testify testified testifying testimony`, Title: "{name} testifies", NeedsPerson: true},
		{Forms: `speaks speak speaking spoke addresses`, Title: "{name} speaks", NeedsPerson: true},
		{Forms: `visit visits visiting visited`, Title: "{name} visit", WithObject: "{name} visits {other}"},
		{Forms: `meeting meet meets met`, Title: "{name} meeting", WithObject: "{name} meets {other}"},
		{Forms: `protest protests protesting protested`, Title: "{name} protest"},
		{Forms: `celebrate celebrates celebrated celebrating celebration`, Title: "{name} celebration", IsObserving: true},
		{Forms: `honored honor honors honoring honoured honour commemorate commemorates commemorating`, Title: "{name} honored", IsObserving: true},
		{Forms: `campaigning campaign campaigns campaigned`, Title: "{name} campaign event"},
		{Forms: `resumes resume resumed resuming`, Title: "{name} resumes"},
		{Forms: `returns return returning returned comes_back coming_back`, Title: "{name} returns"},
		{
			Forms: `opens open opened opening`, Title: "{name} opens", WithMatter: "Start of {name} {other}",
			ByType: map[string]string{"Concert": "{name} concert", "Movie": "{name} film release"},
		},
		{Forms: `reopens reopen reopened reopening`, Title: "{name} reopens"},
		{Forms: `closes close closed closing`, Title: "{name} closes", WithMatter: "End of {name} {other}"},
		{
			Forms: `begins begin began beginning starts start started starting kicks_off kick_off kicking_off`, Title: "{name} begins", WithMatter: "Start of {name} {other}", NeedsMatter: true,
		},
		{Forms: `ends end ended ending expires expire expired`, Title: "{name} ends", WithMatter: "End of {name} {other}", NeedsMatter: true},
	},
}
