package eventtype

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"
)

func TestShippedModel(t *testing.T) {
	m := Shipped()
	if !slices.Equal(m.Languages(), []string{"en", "hi", "ml", "ta"}) || len(m.Learned("en")) != DefaultTypes || len(shippedFile) > 4e6 {
		t.Errorf("%d bytes, with %d English types and languages %v", len(shippedFile), len(m.Learned("en")), m.Languages())
	}
	if card, err := os.ReadFile("shipped/types.model.md"); !bytes.Contains(card, []byte(m.Version())) {
		t.Errorf("the card is not of version %s: %v", m.Version(), err)
	}
}

func TestFolderKeepsModelAndLabels(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "models")
	if m, err := Load(dir); err != nil || m.Version() != Shipped().Version() {
		t.Errorf("a folder without a model: %v", err)
	}
	if err := plantedModel(t).Save(dir); err != nil {
		t.Fatal(err)
	}
	if err := SaveOverrides(dir, []Override{{Label: "Gig", Of: "Concert"}}); err != nil {
		t.Fatal(err)
	}
	m, err := Load(dir)
	if err != nil || versionOf(m.fitted) != plantedModel(t).Version() {
		t.Fatalf("the model changed: %v", err)
	}
	expectLabel(t, m, event("en", "Combo3", "", ""), "Gig")

	path := filepath.Join(dir, OverridesName)
	if err := os.WriteFile(path, []byte(`{"version": 2}`), 0o600); err != nil {
		t.Fatal(err)
	}
	if _, err := Load(dir); err == nil || !strings.Contains(err.Error(), path+": the labels have format version 2") {
		t.Errorf("labels of a later version: %v", err)
	}
}

func TestBadFilesGetClearErrors(t *testing.T) {
	good, _ := plantedModel(t).MarshalBinary()
	flipped := slices.Clone(good)
	flipped[len(flipped)/2] ^= 1
	unsound, _ := modelFormat.encode(savedModel{Languages: []*language{{Words: table{Keys: []uint32{1}}}}})
	for _, c := range []struct {
		file []byte
		want string
	}{
		{nil, "not a twical type model"},
		{[]byte("twical type fit 1\n"), "not a twical type model"},
		{bytes.Replace(good, []byte("model 1"), []byte("model 2"), 1), "format version 2"},
		{[]byte("twical type model 1\n"), "cut short or damaged"},
		{good[:len(good)-1], "cut short or damaged"},
		{flipped, "cut short or damaged"},
		{unsound, "cut short or damaged"},
	} {
		if _, err := Unmarshal(c.file); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.30q: got %v, want %q", c.file, err, c.want)
		}
	}
}

// fuzzPayload fuzzes what is inside a file's checksum, which would otherwise refuse every change.
func fuzzPayload(f *testing.F, file []byte, use func(file []byte)) {
	line, packed, _ := bytes.Cut(file, []byte("\n"))
	unpacker, _ := zstd.NewReader(nil)
	defer unpacker.Close()
	plain, err := unpacker.DecodeAll(packed, nil)
	if err != nil {
		f.Fatal(err)
	}
	f.Add(plain)
	packer, _ := zstd.NewWriter(nil, zstd.WithEncoderConcurrency(1))
	f.Fuzz(func(_ *testing.T, plain []byte) {
		use(plain)
		use(packer.EncodeAll(plain, slices.Concat(line, []byte("\n"))))
	})
}

var tiny = Options{Types: 3, Sweeps: 1}

func FuzzUnmarshal(f *testing.F) {
	file, _ := fitted(f, invent(MinPosts+20, 1), tiny).Model().MarshalBinary()
	fuzzPayload(f, file, func(file []byte) {
		if m, err := Unmarshal(file); err == nil {
			m.Classify(event("en", "Club1", "match", "league turf"))
			m.Types()
			_, _ = m.Relabel("en", "1", "X")
		}
	})
}

func FuzzResumeFit(f *testing.F) {
	file, _ := fitted(f, invent(MinPosts+20, 1), tiny).MarshalBinary()
	serving := modelOf(nil)
	fuzzPayload(f, file, func(file []byte) {
		if fit, err := ResumeFit(file); err == nil {
			for _, s := range fit.samplers {
				s.Sweep(1)
			}
			fit.Improve(serving)
		}
	})
}

func BenchmarkLoadShipped(b *testing.B) {
	for b.Loop() {
		if _, err := Unmarshal(shippedFile); err != nil {
			b.Fatal(err)
		}
	}
}
