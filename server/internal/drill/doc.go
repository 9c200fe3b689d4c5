// Package drill puts the built server through faults and load, as separate processes on real
// SQLite, PostgreSQL and NATS. Its files carry the build tag "drill": `make test-drills` runs the
// tests and `make bench` the benchmarks.
package drill
