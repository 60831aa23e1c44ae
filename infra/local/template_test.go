//go:build stack

package local

import (
	"debug/buildinfo"
	"debug/elf"
	"encoding/json"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
)

// wantBuilt checks the binary that sam build made for each function.
func (s *stack) wantBuilt(t *testing.T) {
	for name, f := range s.Functions {
		folder := filepath.Join(root, ".aws-sam/build", name)
		info, err := buildinfo.ReadFile(filepath.Join(folder, "bootstrap"))
		must(t, err)
		binary, err := elf.Open(filepath.Join(folder, "bootstrap"))
		must(t, err)
		symbols, err := binary.Symbols()
		must(t, errors.Join(err, binary.Close()))
		// Every function imports the taggers through the library, and the linker must drop their models.
		hasModels := slices.ContainsFunc(symbols, func(s elf.Symbol) bool { return s.Name == "twical/internal/nlp.englishTagger" })
		if hasModels != (name == "IngestFunction") {
			t.Errorf("only ingest should hold the taggers' models; whether %s does: %v", name, hasModels)
		}
		if info.Path != "twical/"+f.CodeURI || binary.Machine != elf.EM_AARCH64 {
			t.Errorf("%s is %s for %v", name, info.Path, binary.Machine)
		}
	}
}

// wantEnvFile checks that sam local, with env.json, would find this stack as infra/local/up makes it.
func (r *running) wantEnvFile() {
	var file struct{ Parameters map[string]string }
	data, err := os.ReadFile("env.json")
	must(r.t, errors.Join(err, json.Unmarshal(data, &file)))
	want := map[string]string{
		"AWS_ENDPOINT_URL": "http://127.0.0.1:5000", "TWICAL_STREAM": r.Outputs["StreamName"],
		"TWICAL_TABLE": r.Outputs["TableName"], "TWICAL_BUCKET": r.Outputs["BucketName"],
	}
	if !maps.Equal(file.Parameters, want) {
		r.t.Errorf("env.json has %v, want %v", file.Parameters, want)
	}
	for name, f := range r.Functions {
		if endpoint, declared := f.Variables["AWS_ENDPOINT_URL"]; !declared || endpoint != "" {
			r.t.Errorf("%s must declare AWS_ENDPOINT_URL, and leave it empty", name)
		}
	}
}

// wantAlarmMetricsLogged checks that the functions emit each metric that the template watches.
func (r *running) wantAlarmMetricsLogged() {
	emitted := map[string]bool{}
	for _, e := range r.emulators {
		for line := range strings.Lines(e.log()) {
			for _, name := range gjson.Get(line, `_aws.CloudWatchMetrics.#(Namespace=="twical").Metrics.#.Name`).Array() {
				emitted[name.Str] = gjson.Get(line, name.Str).Type == gjson.Number && gjson.Get(line, "Stack").Str == r.name
			}
		}
	}
	template, err := os.ReadFile(filepath.Join(root, "template.yaml"))
	must(r.t, err)
	watched := regexp.MustCompile(`(?:Namespace: twical\s+MetricName: |\["twical", ")(\w+)`).FindAllSubmatch(template, -1)
	for _, name := range watched {
		if !emitted[string(name[1])] {
			r.t.Errorf("no function emits the metric %s", name[1])
		}
	}
	if len(watched) < len(emitted) {
		r.t.Errorf("the template watches %d of the metrics %v", len(watched), emitted)
	}
}
