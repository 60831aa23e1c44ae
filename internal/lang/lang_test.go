package lang

import (
	"strings"
	"testing"
)

// Each line is the forms of one name.
const names = `
മോദി മോദിയുടെ മോദിക്ക് മോദിക്കു മോദിയെ മോദിയും മോദിയോട് മോദിക്കെതിരെ മോദിയുമായി മോദിക്കും
കേരളം കേരള കേരളത്തിൽ കേരളത്തിലെ കേരളത്തിന് കേരളത്തിന്റെ കേരളത്തെ കേരളവും കേരളത്തിലേക്ക് കേരളത്തോട്
ഇന്ത്യ ഇന്ത്യയിൽ ഇന്ത്യയ്ക്ക് ഇന്ത്യക്ക് ഇന്ത്യയുടെ ഇന്ത്യയ്ക്കെതിരെ
തൃശൂർ തൃശൂരിൽ തൃശൂരിന് തൃശൂരിലും
കോഴിക്കോട് കോഴിക്കോട്ട് കോഴിക്കോട്ടെ കോഴിക്കോടിന്
കോട്ടയം കോട്ടയത്ത് കോട്ടയത്തെ കോട്ടയത്തേക്ക്
സച്ചിൻ സച്ചിന് സച്ചിന്റെ സച്ചിനെ സച്ചിനും സച്ചിനോട്
സുനിൽ സുനിലിന് സുനിലിന്റെ
സുധീരൻ സുധീരന് സുധീരന്റെ സുധീരനെതിരെ
ബംഗളൂരു ബംഗളൂരുവിൽ
ഇറാൻ ഇറാനിൽ
ഇറാക്ക് ഇറാക്കിൽ
ഖത്തർ ഖത്തറിൽ
BJPയുടെ bjpക്ക്
சென்னை சென்னையில் சென்னைக்கு சென்னையை சென்னையின் சென்னையிலிருந்து சென்னைக்குச் சென்னையிலும்
தமிழகம் தமிழக தமிழகத்தில் தமிழகத்திற்கு தமிழகத்துக்கு தமிழகத்தை தமிழகமும்
தமிழ்நாடு தமிழ்நாட்டில் தமிழ்நாட்டுக்கு தமிழ்நாட்டைச்
இந்தியா இந்திய இந்தியாவில் இந்தியாவுக்கு இந்தியாவுடன்
ஸ்டாலின் ஸ்டாலினுக்கு ஸ்டாலினை ஸ்டாலினின் ஸ்டாலினிடம்
விஜய் விஜய்க்கு விஜய்யின் விஜயின்
கோவை கோவையில்
கோவா கோவாவில்
திமுக திமுகவின் திமுகவுக்கு
मोदी मोदीजी
मुंबई मुंबईः
`

func TestFormsOfANameShareAStemThatNoOtherNameHas(t *testing.T) {
	owners := map[string]string{}
	for line := range strings.Lines(strings.TrimSpace(names)) {
		forms := strings.Fields(line)
		want := StemName(forms[0])
		if other, taken := owners[want]; taken {
			t.Errorf("%s and %s both give %s", other, forms[0], want)
		}
		owners[want] = forms[0]
		for _, form := range forms {
			if got := StemName(form); got != want {
				t.Errorf("%s gives %s, but %s gives %s", form, got, forms[0], want)
			}
		}
	}
}

func TestOnlyTheLastWordIsStripped(t *testing.T) {
	for name, want := range map[string]string{"Paper Moons": "Paper Moons", "മണ്ഡലം കമ്മിറ്റിയുടെ": "മണ്ഡലം കമ്മിറ്റി", "ും": "ും", "": ""} {
		if got := StemName(name); got != want {
			t.Errorf("%q gives %q, want %q", name, got, want)
		}
	}
}
