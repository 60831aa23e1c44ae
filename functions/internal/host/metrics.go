package host

import (
	"context"
	"log/slog"
	"os"
	"time"

	"twical/internal/garbage"
)

// Metric is one value for the stack's dashboard and alarms.
type Metric struct {
	Name  string
	Value float64
	Unit  string
}

// Count returns a Metric that counts things.
func Count(name string, n int) Metric { return Metric{name, float64(n), "Count"} }

// MemoryUsed returns the live heap as a share of the function's memory.
func MemoryUsed(name string) Metric {
	return Metric{name, 100 * float64(garbage.Live()) / max(memoryLimit(), 1), "Percent"}
}

// Report logs one line in CloudWatch's embedded metric format, which needs no API call and no permission.
// The details are slog's keys and values. They are logged, but are not metrics.
func Report(ctx context.Context, message string, values []Metric, details ...any) {
	definitions := make([]map[string]string, len(values))
	for i, m := range values {
		definitions[i] = map[string]string{"Name": m.Name, "Unit": m.Unit}
		details = append(details, m.Name, m.Value)
	}
	slog.InfoContext(ctx, message, append(details, "Stack", os.Getenv("TWICAL_STACK"), "_aws", map[string]any{
		"Timestamp": time.Now().UnixMilli(),
		"CloudWatchMetrics": []map[string]any{
			{"Namespace": "twical", "Dimensions": [][]string{{"Stack"}}, "Metrics": definitions},
		},
	})...)
}
