package en

import "twical/internal/lang/spec"

var places = spec.Places{Contests: []string{"beat", "beats", "defeat", "defeats", "defeated", "vs", "vs.", "versus"}}

// Lists of words for the model of places, which package recipe/places fits. "_" joins the words of a name.
const (
	// Regions are countries, states and their abbreviations, which posts often name without "in".
	Regions = `
alabama alaska arizona arkansas california colorado connecticut delaware florida georgia hawaii idaho illinois indiana iowa kansas
kentucky louisiana maine maryland massachusetts michigan minnesota mississippi missouri montana nebraska nevada new_hampshire
new_jersey new_mexico new_york north_carolina north_dakota ohio oklahoma oregon pennsylvania rhode_island south_carolina
south_dakota tennessee texas utah vermont virginia washington west_virginia wisconsin wyoming puerto_rico
al ak az ar ca co ct de fl ga ia il ks ky la md ma mi mn ms mo mt ne nv nh nj nm ny nc nd oh pa ri sc sd tn tx ut vt va wa wv wi wy dc d.c. n.y. n.j.
ontario quebec alberta british_columbia manitoba saskatchewan nova_scotia queensland qld nsw new_south_wales tasmania
england scotland wales northern_ireland ireland uk united_kingdom france germany spain portugal italy greece netherlands belgium
switzerland austria poland czech_republic hungary romania serbia croatia ukraine russia sweden norway denmark finland iceland turkey
israel lebanon syria iraq iran saudi_arabia yemen qatar egypt libya morocco nigeria ghana kenya ethiopia sudan south_africa
india pakistan bangladesh sri_lanka nepal afghanistan china taiwan hong_kong japan korea south_korea vietnam thailand malaysia
singapore indonesia philippines australia new_zealand canada mexico cuba haiti jamaica panama colombia venezuela peru chile
argentina brazil`

	// VenueNouns end the name of a building, a site or a district.
	VenueNouns = `
hall center centre arena stadium theater theatre amphitheater amphitheatre auditorium pavilion coliseum ballroom opera cinema cinemas
club nightclub lounge bar pub tavern saloon cafe restaurant grill kitchen brewery taproom hotel inn resort casino lodge
church cathedral chapel temple synagogue mosque baptist school high elementary college university campus library museum gallery studio
park field gardens garden square plaza mall market fairgrounds speedway bowl dome grounds beach lake pier zoo farm farms ranch
courthouse capitol building complex annex room suite house hq hospital clinic station airport terminal bookstore books ymca vfw
county city township village heights valley island`

	// OccasionNouns end the name of an event or a body, which follows "at" or "in" but is no place.
	OccasionNouns = `
conference summit convention festival fest marathon championship championships cup open league final finals tournament classic
awards gala show tour rally parade party debate meeting forum symposium hearing series games olympics prix con election
committee subcommittee senate congress council commission association act history edition`
)
