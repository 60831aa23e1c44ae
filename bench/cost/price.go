//go:build unix

package main

import (
	"fmt"
	"io"
	"math"
	"text/tabwriter"
)

// Dollars in us-east-1.
const (
	shardHour      = 0.015
	putUnit        = 0.014e-6 // 25 KB of one record
	lambdaGBSecond = 0.0000133334
	lambdaCall     = 0.2e-6
	tableWrite     = 0.625e-6
	tableRead      = 0.125e-6
	bucketPut      = 0.005e-3
	bucketGet      = 0.0004e-3
	bucketGBMonth  = 0.023
	metricMonth    = 0.30
	alarmMonth     = 0.10 // for each metric that it watches
	logGB          = 0.50
)

// The numbers of CloudWatch metrics that are billed: those of an idle stack (six are from Lambda's event source
// mapping), those that appear only when posts come, and those that alarms watch.
const idleMetrics, postMetrics, watchedMetrics = 8, 3, 11

// These are assumed.
const (
	logBytesACall = 1200
	initSeconds   = 0.3 // of a cold start, which Lambda bills
)

const (
	vCPUMB      = 1769 // the memory that comes with one whole core
	hoursAMonth = 720.0
	postBytes   = 246 // the mean of the public streams, as native JSON
)

// billedSeconds takes a vCPU of Lambda to be as fast as a core of this machine, and uses only one.
func (u usage) billedSeconds(memoryMB int) float64 {
	return u.cpuSeconds*max(1, vCPUMB/float64(memoryMB)) + u.waitSeconds
}

func report(out io.Writer, p plan, m measured) error {
	const colds, expiries = hoursAMonth / 2, hoursAMonth / 24
	folds, turns := hoursAMonth*60/float64(p.foldMinutes), hoursAMonth-expiries
	active := float64(min(p.rate, 1))
	m.cold.waitSeconds += initSeconds
	w := tabwriter.NewWriter(out, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintf(out, "%d posts a second; %.0f bytes a counted post in S3; the folds held up to %d MB\n", p.rate, active*m.bytesAPost, m.peak>>20)
	fmt.Fprintf(out, "A cold start takes %.1f s, and %.1f s and %d MB with its first fold\n\n",
		initSeconds+m.start.billedSeconds(p.foldMB), m.cold.billedSeconds(p.foldMB), m.coldPeak>>20)
	fmt.Fprintln(w, "job\ta month\tCPU s\twait s\twrite units\tread units\tS3 puts\tS3 gets\t$ Lambda\t$ DynamoDB\t$ S3\t")
	var total, calls float64
	for _, job := range []struct {
		name string
		usage
		memoryMB int
		aMonth   float64
	}{
		{"ingest, between folds", m.ingest, ingestMB, folds},
		{"a warm fold", m.warm, p.foldMB, folds - colds - turns - expiries},
		{"a cold fold", m.cold, p.foldMB, colds},
		{"a fold that takes a turn", m.turn, p.foldMB, turns},
		{"a fold that expires a day", m.expiring, p.foldMB, expiries},
		{"alerts, between folds", m.alerts, alertsMB, folds},
		{"a fit of types", m.types, typesMB, fitsADay * hoursAMonth / 24},
	} {
		lambda := job.aMonth * (job.billedSeconds(job.memoryMB)*float64(job.memoryMB)/1024*lambdaGBSecond + job.runs*lambdaCall)
		table := job.aMonth * (job.writeUnits*tableWrite + job.readUnits*tableRead)
		bucket := job.aMonth * (job.puts*bucketPut + job.gets*bucketGet)
		total, calls = total+lambda+table+bucket, calls+job.aMonth*job.runs
		fmt.Fprintf(w, "%s\t%.0f\t%.2f\t%.2f\t%.0f\t%.0f\t%.0f\t%.0f\t%.2f\t%.2f\t%.2f\t\n",
			job.name, job.aMonth, job.cpuSeconds, job.waitSeconds, job.writeUnits, job.readUnits, job.puts, job.gets, lambda, table, bucket)
	}
	if err := w.Flush(); err != nil {
		return err
	}

	records := 1.1 * float64(p.rate) * 3600 * hoursAMonth // with the deletes
	shards, plain := float64(p.shards)*shardHour*hoursAMonth, records*putUnit
	// Aggregated records hold 25 KB each, and each second also sends one that is partly filled.
	aggregated := (records*postBytes/25_000 + active*3600*hoursAMonth) * putUnit
	storage := (p.countedPosts()*m.bytesAPost + m.calendarBytes) / 1e9 * bucketGBMonth
	monitoring := (idleMetrics+active*postMetrics)*metricMonth + watchedMetrics*alarmMonth + calls*logBytesACall/1e9*logGB
	total += shards + storage + monitoring
	// A fold that is still running at the next one's time makes that one return at once.
	period := float64(60 * p.foldMinutes)
	apart := period * (1 + math.Floor(m.longest/period))
	window := min(batchWindow, batchSize*float64(p.shards)/max(1.1*float64(p.rate), 1))
	_, err := fmt.Fprintf(out, `
Dollars a month: shards %.2f, puts %.2f (aggregated %.2f), storage %.2f, metrics, alarms and logs %.2f
In all: %.2f, or %.2f with aggregated records
The fortnight is at most %.0f s behind: a batch of %.0f s, %.0f s between folds, and %.0f s until one has published it. The longest fold took %.0f s
`, shards, plain, aggregated, storage, monitoring, total+plain, total+aggregated, window+apart+initSeconds+m.untilFresh, window, apart, initSeconds+m.untilFresh, m.longest)
	return err
}
