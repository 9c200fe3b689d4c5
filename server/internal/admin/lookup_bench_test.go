package admin_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"porchlight/server/internal/servertest"
	"porchlight/server/internal/store"
	"porchlight/server/internal/wire"
)

// BenchmarkLookUp times the look-up over HTTP among 100,000 accounts beside its baseline of 1,000.
// The two take turns, so both meet the same load on the machine. The target is a ratio of at most 2.
func BenchmarkLookUp(b *testing.B) {
	const rounds = 200
	sizes := []int{1_000, 100_000}
	desks := []desk{populatedDesk(b, sizes[0]), populatedDesk(b, sizes[1])}
	for kind, name := range []string{"email", "account-id", "stripe-customer", "router-id", "mac"} {
		b.Run(name, func(b *testing.B) {
			took := make([][]time.Duration, len(desks))
			for b.Loop() {
				for round := range rounds {
					for i, d := range desks {
						// No account comes twice, since only a first look is written to the audit log.
						text := keysOf(round*sizes[i]/rounds + kind)[kind]
						began := time.Now()
						d.staff.In(b).Post("/v1/admin/lookupaccount", JSON{"lookup_string": text}).OK()
						took[i] = append(took[i], time.Since(began))
					}
				}
			}
			few, many := medianMillis(took[0]), medianMillis(took[1])
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(few, "ms/among-1k")
			b.ReportMetric(many, "ms/among-100k")
			b.ReportMetric(many/few, "ratio")
		})
	}
}

func medianMillis(samples []time.Duration) float64 {
	slices.Sort(samples)
	return samples[len(samples)/2].Seconds() * 1000
}

func keysOf(n int) [5]string {
	return [5]string{
		fmt.Sprintf("customer%d@example.com", n), fmt.Sprint("account", n), fmt.Sprint("cus_", n), fmt.Sprint("router", n),
		fmt.Sprintf("02:00:01:%02x:%02x:%02x", n>>16, n>>8&0xff, n&0xff),
	}
}

// Every account has a Stripe customer and a router with a profile and two devices.
func populatedDesk(b *testing.B, size int) desk {
	server := servertest.Start(b)
	d := desk{server, server.NewAdmin(), b}
	var (
		accounts  []store.Account
		customers []store.Customer
		routers   []store.Router
		profiles  []store.Profile
		devices   []store.Device
	)
	for n := range size {
		keys, profile := keysOf(n), fmt.Sprint("profile", n)
		accounts = append(accounts, store.Account{ID: keys[1], Email: keys[0]})
		customers = append(customers, store.Customer{AccountID: keys[1], StripeID: &keys[2]})
		routers = append(routers, store.Router{ID: keys[3], PublicKey: keys[3], AccountID: &keys[1], MAC: keys[4], Sync: map[wire.Section]store.Sync{}})
		profiles = append(profiles, store.Profile{ID: profile, RouterID: keys[3]})
		for _, mac := range []string{servertest.Tablet.MAC, servertest.Laptop.MAC} {
			devices = append(devices, store.Device{ID: profile + mac, RouterID: keys[3], ProfileID: profile, MAC: mac})
		}
	}
	d.insert(accounts, customers, routers, profiles, devices)
	return d
}
