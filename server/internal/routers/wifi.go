package routers

import (
	"context"
	"slices"

	"porchlight/server/internal/fault"
	"porchlight/server/internal/settings"
	"porchlight/server/internal/store"
	"porchlight/server/internal/validate"
	"porchlight/server/internal/wire"
)

// The wireless networks. One with no name has never been configured.
var (
	WiFi5     = defineNetwork("wifi", wire.Band5)
	WiFi24    = defineNetwork("wifi2", wire.Band24)
	GuestWiFi = defineNetwork("guest", "")
)

// BothBands names the primary network on every band that the router has.
const BothBands wire.Band = "both"

// WiFiEdit changes a network. A nil field keeps its value.
type WiFiEdit struct {
	Guest   bool
	Band    wire.Band
	Enabled *bool
	SSID    *string
	Key     *string
	Channel *int
}

// The guest network has no band: it shares the primary network's radios and channels.
func defineNetwork(name string, band wire.Band) *settings.Key[wire.Network] {
	return settings.Define(settings.Key[wire.Network]{
		Spec: settings.Spec{Name: name, Section: wire.SectionWiFi, Secret: true},
		Check: func(router *store.Router, network wire.Network) (_ wire.Network, err error) {
			if network.SSID, err = validate.WiFiName("ssid", network.SSID); err != nil {
				return network, err
			}
			if _, err = validate.WiFiPassword("key", network.Key); err != nil {
				return network, err
			}
			radio := radioOf(router, band)
			switch {
			case radio == nil:
				return network, fault.NoSuchRadio
			case band == "":
				network.Channel = 0
			case network.Channel != 0 && !allows(radio, network.Channel):
				return network, fault.Field("channel", "Channel %d is not allowed on %s in this router's country", network.Channel, band)
			}
			return network, nil
		},
	})
}

// radioOf returns any radio for the empty band.
func radioOf(router *store.Router, band wire.Band) *wire.Radio {
	for _, radio := range router.Status.Radios {
		if band == "" || radio.Band == band {
			return &radio
		}
	}
	return nil
}

func allows(radio *wire.Radio, channel int) bool {
	return slices.ContainsFunc(radio.Channels, func(allowed wire.Channel) bool { return allowed.Number == channel })
}

func configured(key *settings.Key[wire.Network], values settings.Values) *wire.Network {
	if network := key.Get(values, settings.TheRouter); network.SSID != "" {
		return &network
	}
	return nil
}

// SetWiFi changes one network, or both bands of the primary one in a single step, since the first
// of two steps could disconnect the phone that is making them.
func (s *Service) SetWiFi(ctx context.Context, accountID, id string, edit WiFiEdit) (Change, error) {
	if _, err := s.Managed(ctx, accountID, id); err != nil {
		return Change{}, err
	}
	return s.Change(ctx, id, func(_ *store.Tx, home *Home) ([]settings.Edit, error) {
		keys, err := edit.networks(home.Router)
		var edits []settings.Edit
		for _, key := range keys {
			edits = append(edits, key.To(settings.TheRouter, edit.applyTo(key.Get(home.Settings, settings.TheRouter))))
		}
		return edits, err
	})
}

func (e WiFiEdit) networks(router *store.Router) ([]*settings.Key[wire.Network], error) {
	has5, has24 := radioOf(router, wire.Band5) != nil, radioOf(router, wire.Band24) != nil
	switch both := e.Band == BothBands; {
	case e.Guest:
		return []*settings.Key[wire.Network]{GuestWiFi}, nil
	case both && has5 && has24:
		return []*settings.Key[wire.Network]{WiFi5, WiFi24}, nil
	case e.Band == wire.Band5 || both && has5:
		return []*settings.Key[wire.Network]{WiFi5}, nil
	case e.Band == wire.Band24 || both:
		return []*settings.Key[wire.Network]{WiFi24}, nil
	}
	return nil, fault.Field("band", "Band must be 5G, 2.4G or both")
}

func (e WiFiEdit) applyTo(network wire.Network) wire.Network {
	if network.SSID == "" {
		network.Enabled = true
	}
	overwrite(&network.Enabled, e.Enabled)
	overwrite(&network.SSID, e.SSID)
	overwrite(&network.Key, e.Key)
	overwrite(&network.Channel, e.Channel)
	return network
}

func overwrite[T any](field, with *T) {
	if with != nil {
		*field = *with
	}
}
