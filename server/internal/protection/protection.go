// Package protection is what a router does for the whole home: ad and malware blocking, the VPN
// with its kill switch, streaming relocation, and the speed test.
package protection

import (
	"time"

	"porchlight/server/internal/family"
	"porchlight/server/internal/limit"
	"porchlight/server/internal/routers"
	"porchlight/server/internal/secret"
	"porchlight/server/internal/store"
)

// Service holds the rules of protection.
type Service struct {
	DB      *store.DB
	Family  *family.Service
	Keys    *secret.Keyring
	Limits  limit.Limiter
	Now     func() time.Time
	Routers *routers.Service

	// Gateways, Catalogue and Locations are what the operator offers.
	Gateways  []Gateway
	Catalogue []StreamingService
	Locations []Location

	speedBudget speedBudget
}

// Attach gives the service its part in every router's life. It comes after package family's, whose
// devices it fills in.
func (s *Service) Attach() {
	on := &s.Routers.On
	on.Compose = append(on.Compose, composePolicies, s.composeVPN, s.composeRelocations)
	on.Replaced = append(on.Replaced, s.rekeyPeer)
}
