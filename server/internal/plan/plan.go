// Package plan names what a subscription can unlock.
package plan

import (
	"slices"

	"porchlight/server/internal/fault"
)

// Permission unlocks a group of features. The values are the keys of a Stripe product's metadata.
type Permission string

// The permissions.
const (
	VPN           Permission = "VPN"
	PorchlightVPN Permission = "PHERO_VPN"
	Streaming     Permission = "STREAMING_RELOCATION"
	Data          Permission = "DATA"
	Devices       Permission = "DEVICES"
	Profiles      Permission = "PROFILES"
)

// Permissions lists them all.
var Permissions = []Permission{VPN, PorchlightVPN, Streaming, Data, Devices, Profiles}

var refusals = map[Permission]error{
	VPN: fault.PlanLacksVPN, PorchlightVPN: fault.PlanLacksPorchlightVPN, Streaming: fault.PlanLacksStreaming,
	Data: fault.PlanLacksData, Devices: fault.PlanLacksDevices, Profiles: fault.PlanLacksProfiles,
}

// Plan is what one router may do.
type Plan struct {
	Subscribed  bool         `json:"subscribed,omitempty"`
	Permissions []Permission `json:"permissions,omitempty"`
}

// Unlimited is every router's plan on a server that does not bill.
var Unlimited = Plan{Subscribed: true, Permissions: Permissions}

// Includes reports whether the plan has a permission. Every plan has the empty one.
func (p Plan) Includes(permission Permission) bool {
	return permission == "" || slices.Contains(p.Permissions, permission)
}

// Require returns the fault that names a missing permission.
func (p Plan) Require(permission Permission) error {
	if p.Includes(permission) {
		return nil
	}
	return refusals[permission]
}
