// Package metrics measures a node for Prometheus. Its handler belongs on a private listener.
package metrics

import (
	"context"
	"database/sql"
	"net/http"
	"net/http/pprof"
	"strconv"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"
)

const scrapeLimit = 5 * time.Second

// Sources is what a scrape reads.
type Sources struct {
	Writes  *sql.DB
	Routers func() int
	// Jobs counts the unfinished jobs of all nodes, by state.
	Jobs func(context.Context) (map[string]int64, error)
}

// Metrics is one node's measurements.
type Metrics struct {
	registry *prometheus.Registry
	requests *prometheus.HistogramVec
}

// New returns metrics that read from sources.
func New(sources Sources) *Metrics {
	m := &Metrics{
		registry: prometheus.NewRegistry(),
		requests: prometheus.NewHistogramVec(prometheus.HistogramOpts{
			Name: "porchlight_request_seconds", Help: "Time taken by API requests, a write's wait for its router included.",
			Buckets: []float64{.001, .005, .025, .1, .25, 1, 5},
		}, []string{"route", "status"}),
	}
	m.registry.MustRegister(
		m.requests,
		jobCollector(sources.Jobs),
		prometheus.NewGaugeFunc(
			prometheus.GaugeOpts{Name: "porchlight_routers_connected", Help: "Routers whose connection this node holds."},
			func() float64 { return float64(sources.Routers()) }),
		collectors.NewDBStatsCollector(sources.Writes, "porchlight"),
		collectors.NewGoCollector(),
		collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}),
	)
	return m
}

// Request records an API request by its route, never by its path, which a caller chooses.
func (m *Metrics) Request(route string, status int, took time.Duration) {
	m.requests.WithLabelValues(route, strconv.Itoa(status)).Observe(took.Seconds())
}

// Handler serves /metrics, and Go's profiles under /debug/pprof/.
func (m *Metrics) Handler() http.Handler {
	mux := http.NewServeMux()
	// The rest must still be seen while the database is down.
	mux.Handle("GET /metrics", promhttp.HandlerFor(m.registry, promhttp.HandlerOpts{ErrorHandling: promhttp.ContinueOnError}))
	mux.HandleFunc("GET /debug/pprof/", pprof.Index)
	mux.HandleFunc("GET /debug/pprof/profile", pprof.Profile)
	return mux
}

var jobsMetric = prometheus.NewDesc("porchlight_jobs", "Unfinished and failed jobs of all nodes.", []string{"state"}, nil)

type jobCollector func(context.Context) (map[string]int64, error)

func (jobCollector) Describe(into chan<- *prometheus.Desc) { into <- jobsMetric }

func (count jobCollector) Collect(into chan<- prometheus.Metric) {
	ctx, cancel := context.WithTimeout(context.Background(), scrapeLimit)
	defer cancel()
	states, err := count(ctx)
	if err != nil {
		into <- prometheus.NewInvalidMetric(jobsMetric, err)
	}
	for state, jobs := range states {
		into <- prometheus.MustNewConstMetric(jobsMetric, prometheus.GaugeValue, float64(jobs), state)
	}
}
