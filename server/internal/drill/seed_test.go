//go:build drill

package drill

import (
	"crypto/ed25519"
	"encoding/hex"
	"fmt"
	"log/slog"
	"time"

	"porchlight/server/internal/node"
	"porchlight/server/internal/routers"
	"porchlight/server/internal/settings"
	"porchlight/server/internal/store"
	"porchlight/server/internal/wire"
)

const (
	devicesPerHome = 20
	password       = "correct horse battery"
)

func deviceMAC(i int) string { return fmt.Sprintf("3c:22:fb:00:00:%02x", i) }

// open uses the database beside the running servers.
func (in *installation) open(use func(*node.Node)) {
	in.t.Helper()
	opened, err := node.Open(in.t.Context(), node.Config{Storage: in.storage, Log: slog.DiscardHandler})
	check(in.t, err)
	defer func() { check(in.t, opened.Close()) }()
	use(opened)
}

// seed writes signed-in owners with claimed, configured routers. Signing each up through the API
// would spend the run on password hashes.
func (in *installation) seed(count int) []*home {
	in.t.Helper()
	homes := make([]*home, count)
	in.open(func(n *node.Node) {
		model, err := n.Accounts.Create(in.t.Context(), store.NewID()+"@example.com", password, false)
		check(in.t, err)
		check(in.t, n.DB.Write(in.t.Context(), func(tx *store.Tx) (err error) {
			for i := range homes {
				if homes[i], err = seedHome(n, tx, *model); err != nil {
					return err
				}
			}
			return nil
		}))
	})
	return homes
}

func seedHome(n *node.Node, tx *store.Tx, owner store.Account) (*home, error) {
	now := time.Now().Unix()
	owner.ID = store.NewID()
	owner.Email = owner.ID + "@example.com"
	public, private, _ := ed25519.GenerateKey(nil)
	router := &store.Router{
		ID: store.NewID(), PublicKey: hex.EncodeToString(public), AccountID: &owner.ID, Name: "Home", Status: routerStatus,
		Sync: map[wire.Section]store.Sync{}, Created: now, Claimed: now, PresenceSince: now,
	}
	household := store.Profile{ID: store.NewID(), RouterID: router.ID, Name: "Household", NameKey: "household", Role: store.RoleHousehold}
	guests := store.Profile{ID: store.NewID(), RouterID: router.ID, Name: "Guests", NameKey: "guests", Role: store.RoleGuests}
	var devices []store.Device
	for _, seen := range deviceReport.Devices {
		devices = append(devices, store.Device{
			ID: store.NewID(), RouterID: router.ID, ProfileID: household.ID, MAC: seen.MAC, Hostname: seen.Hostname,
			IPv4: seen.IPv4, Online: true, PresenceSince: now, Discovered: now,
		})
	}
	for _, rows := range []any{&owner, router, []store.Profile{household, guests}, devices} {
		if err := tx.Create(rows).Error; err != nil {
			return nil, err
		}
	}
	network := wire.Network{Enabled: true, SSID: "Home", Key: password}
	for _, edit := range []settings.Edit{
		routers.TimeZone.To(settings.TheRouter, "America/New_York"), routers.Country.To(settings.TheRouter, "US"),
		routers.WiFi5.To(settings.TheRouter, network), routers.WiFi24.To(settings.TheRouter, network),
	} {
		if err := n.Routers.Ledger.Impose(tx, router, edit, now); err != nil {
			return nil, err
		}
	}
	signIn, err := n.Accounts.StartSession(tx, &owner, "")
	if err != nil {
		return nil, err
	}
	return &home{email: owner.Email, token: signIn.Token, routerID: router.ID, deviceID: devices[0].ID, key: private}, nil
}

// count returns the one number that a query selects.
func (in *installation) count(query string, args ...any) (number int64) {
	in.t.Helper()
	in.open(func(n *node.Node) { check(in.t, n.DB.Read(in.t.Context()).Raw(query, args...).Scan(&number).Error) })
	return number
}
