package en

import "twical/internal/lang/spec"

// rank holds general words that tell the ranker about a name or a post. None is a name.
var rank = spec.Rank{
	spec.Small:    `a an the of for on in to at`,
	spec.Greeting: `happy merry rip hbd`,
	spec.Honorific: `president vice vp senator sen rep congressman congresswoman speaker governor gov mayor
		secretary minister prime pm chancellor chairman leader justice judge chief general coach ceo dr mr mrs ms
		sir rev former`,
	spec.DayWord: `day month`,
	spec.Occasion: `day eve night week weekend month holiday fest festival carnival fair expo con convention
		conference summit forum symposium congress awards award prize cup bowl open classic championship derby games
		marathon prix tour parade rally march protest strike boycott election primary debate hearing gala show
		premiere finale concert party meeting workshop webinar exhibition anniversary birthday jubilee eclipse sale
		tournament final finals draft playoffs ceremony pageant showcase launch challenge competition contest`,
	spec.Scope: `national international world global annual`,
	spec.Venue: `arena stadium field park hall center centre theatre theater amphitheater amphitheatre garden
		gardens square street st road rd avenue ave blvd plaza pavilion ballroom auditorium coliseum dome club lounge
		bar pub cafe hotel mall library church school airport station building room beach campus gallery`,
	spec.Region: `county city state states district province island islands valley coast bay north south east
		west northern southern eastern western central`,
	spec.Outlet: `news tv radio times post daily journal magazine network channel media press herald tribune
		podcast blog fm com live online`,
	spec.Slogan: `i we you us me my our your is are am be get go do dont not no never stop save end protect defend
		fight vote make keep take let lets stand support thank thanks pray ask join watch love matter matters now
		flip block confirm hold fund pass free ban fix build bring demand stay wear strong ready for with still this that it all why how what`,
	spec.Body: `act bill committee subcommittee commission council court department ministry agency union
		association university college band orchestra united fc inc corp`,

	spec.WeakVerb: `see sees seeing seen saw watch watches watching watched hear hears heard look looks looking
		looked go goes going went gone goin come comes came head heading headed get gets getting got gotten take takes
		taking took taken make makes making made do does doing did done have having had give gives giving gave put
		puts set bring brings brought keep let use using used try trying tried find found happen happens happening
		happened say says saying said tell tells telling told ask asked talk talking talked call called tweet tweeted
		tweeting post posted liked check share mention think thinking thought realize realized learn learned forget
		forgot wait waiting miss missed missing stay spend spent join joined joining work working worked sleep wake
		woke eat eating wear wearing cry help`,
	spec.Particle: `out back off`,

	spec.Versus:     `vs vs. v v. versus against beat beats play plays host hosts face faces defeat defeated`,
	spec.PlaceMark:  `in at @ near from across`,
	spec.MediumMark: `on via`,
	spec.ActorMark:  `will is has 's ’s to was are announces`,
	spec.ObjectMark: `see seeing saw watch watching for`,
	spec.OwnerMark:  `my our your a some`,
	spec.OriginMark: `from until till til before after since`,
	spec.AgentMark:  `by`,

	spec.Public: `ticket tix rsvp register registration join live free doors announced official officially
		confirmed scheduled presents invite invited annual hosting hosted tune details info lineup venue public
		attend event featuring reminder calendar breaking`,
	spec.Private: `mom mum dad sister brother friend boyfriend girlfriend husband wife cousin homework school
		class exam sleep bed tired bored sick work haha hahaha lmao ugh hate wish hope miss home house dinner lunch
		shopping gym trip flight vacation leaving bought listening reading finished dream feel`,
	spec.Routine: `forecast advisory magnitude mph temperature humidity utc nowplaying daily weekly horoscope
		wordle puzzle streak follow followers unfollowed giveaway stream streaming odds picks price chart update
		issued statement alert`,
	spec.History: `otd onthisday history born throwback tbt remember remembering year archive vintage`,

	spec.Obscene: `fuck fucks fucked fucker fuckers fucking fuckin motherfucker motherfuckers shit shits shitty
		bullshit cunt cunts asshole assholes bitch bitches whore whores slut sluts wanker twat blowjob handjob dildo
		porn porno nsfw hentai milf cumshot jizz nigger niggers nigga niggas niggaz faggot faggots fag fags kike kikes
		spic spics wetback wetbacks gook gooks raghead towelhead paki pakis tranny trannies retard retards retarded
		libtard libtards shitshow shithead shitheads shithole shitstorm shitting shitpost dipshit horseshit batshit
		clusterfuck fuckboy fuckery fuckface fuckup motherfucking fck fcking fuk fukin dickhead dickheads cocksucker
		cocksuckers dumbass arsehole wankers twats bitching niggah beaner beaners ragheads towelheads`,
	spec.ObsceneAlone: `dick dicks cock cocks pussy ass arse tits boobs cum anal horny nude nudes sex bastard
		piss prick coon coons chink chinks dyke dykes homo negro hoe hoes wtf stfu`,
	spec.ObsceneInTag: `fuck nigger nigga faggot blowjob bullshit asshole`,
}
