package api

import (
	"maps"
	"net/http"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"
)

func loadSpecification(t *testing.T) *openapi3.T {
	t.Helper()
	served := serve(handlerOf(nil, Options{}), request("/openapi.json", ""))
	spec, err := openapi3.NewLoader().LoadFromData(served.Body.Bytes())
	if err == nil {
		err = spec.Validate(t.Context())
	}
	if err != nil {
		t.Fatal(err)
	}
	return spec
}

func TestTheSpecificationListsTheRoutesAndTheirParameters(t *testing.T) {
	specified, routed := map[string][]string{}, map[string][]string{}
	for path, item := range loadSpecification(t).Paths.Map() {
		for method, operation := range item.Operations() {
			var names []string
			for _, parameter := range operation.Parameters {
				if parameter.Value.In == openapi3.ParameterInQuery {
					names = append(names, parameter.Value.Name)
				}
			}
			specified[method+" "+path] = slices.Sorted(slices.Values(names))
		}
	}
	for _, r := range (&server{Options: withWrites(Options{}), desk: &fakeDesk{}}).routes() {
		routed[r.method+" "+r.path] = slices.Sorted(slices.Values(r.params))
	}
	if !reflect.DeepEqual(specified, routed) {
		t.Errorf("specified %v\nrouted    %v", specified, routed)
	}
}

func TestAnswersMatchTheSpecification(t *testing.T) {
	spec := loadSpecification(t)
	for _, days := range []int{0, 2} {
		h := handlerOf(&fakeDesk{Reader: invented(days, 2, secretText)}, withWrites(Options{Sample: true}))
		for path, item := range spec.Paths.Map() {
			for method, operation := range item.Operations() {
				for _, query := range []string{"", "?unknown=1"} {
					body := map[string]string{http.MethodPost: `{"text": "a"}`, http.MethodPatch: `{"confirm": true}`}[method]
					r := request(strings.Replace(path, "{id}", "0-0", 1)+query, body)
					r.Method = method
					w := serve(h, r)
					response := operation.Responses.Status(w.Code)
					if response == nil {
						response = operation.Responses.Default()
					}
					media := response.Value.Content.Get(w.Header().Get("Content-Type"))
					if media == nil || query == "" && days > 0 && w.Code != http.StatusOK {
						t.Fatalf("%s: %d %v is not specified", path, w.Code, w.Header())
					}
					if !strings.Contains(w.Header().Get("Content-Type"), "json") || path == "/openapi.json" {
						continue
					}
					value := decode[any](t, w)
					if err := media.Schema.Value.VisitJSON(value, openapi3.EnableFormatValidation()); err != nil {
						t.Errorf("%s: %v", path, err)
					}
					checkFieldsAreSpecified(t, path, value, media.Schema.Value)
				}
			}
		}
	}
}

// checkFieldsAreSpecified is stricter than the schemas, which leave room for later fields.
func checkFieldsAreSpecified(t *testing.T, where string, value any, schema *openapi3.Schema) {
	t.Helper()
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			checkFieldsAreSpecified(t, where, item, schema.Items.Value)
		}
	case map[string]any:
		fields := openapi3.Schemas{}
		maps.Copy(fields, schema.Properties)
		for _, part := range schema.AllOf {
			maps.Copy(fields, part.Value.Properties)
		}
		for name, field := range value {
			if fields[name] == nil {
				t.Errorf("%s.%s is not specified", where, name)
			} else {
				checkFieldsAreSpecified(t, where+"."+name, field, fields[name].Value)
			}
		}
	}
}
