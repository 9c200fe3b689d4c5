package openwrt

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"porchlight/server/internal/wire"
)

// bands gives UCI's name for each band that an owner can configure.
var bands = map[wire.Band]string{wire.Band24: "2g", wire.Band5: "5g"}

// radiosOf finds radios by band, since they are numbered in the order that they were detected.
func radiosOf(wireless *config, band string) []*section {
	return slices.DeleteFunc(wireless.ofKind("wifi-device"), func(radio *section) bool { return bandOf(radio) != band })
}

func bandOf(radio *section) string {
	switch band, oldForm := radio.get("band"), radio.get("hwmode"); {
	case band != "":
		return band
	case oldForm == "11a":
		return "5g"
	}
	return "2g"
}

func isDisabled(s *section) bool { return s.isOn("disabled") }

func accessPoints(wireless *config, radio *section) []*section {
	return slices.DeleteFunc(wireless.ofKind("wifi-iface"), func(iface *section) bool {
		return iface.get("device") != radio.name || iface.get("mode") != "ap"
	})
}

// homeAccessPoint is a radio's first network on the LAN. Any others are the administrator's own.
func homeAccessPoint(wireless *config, radio *section) *section {
	for _, iface := range accessPoints(wireless, radio) {
		if iface.lists("network", "lan") {
			return iface
		}
	}
	return nil
}

func (r *router) applyWiFi(ctx context.Context, wifi wire.WiFi, dnsPort int) error {
	return r.change(ctx, func(s settings) error {
		countryChanges := false
		for _, radio := range s.wireless.ofKind("wifi-device") {
			if wifi.Country != "" && radio.get("country") != wifi.Country {
				radio.set("country", wifi.Country)
				countryChanges = true
			}
		}
		// The channels of a new country are not known until it is in force; the radios then judge.
		var offered []wire.Radio
		if !countryChanges {
			offered = r.describeRadios(ctx, s.wireless)
		}
		if err := planBand(s.wireless, wire.Band24, wifi.Band24, offered); err != nil {
			return err
		}
		if err := planBand(s.wireless, wire.Band5, wifi.Band5, offered); err != nil {
			return err
		}
		if wifi.Guest == nil {
			return nil
		}
		return r.planGuest(s, *wifi.Guest, dnsPort)
	}, func(before, after settings) error {
		return r.awaitRadios(ctx, before.wireless, after.wireless)
	})
}

func planBand(wireless *config, band wire.Band, wanted *wire.Network, offered []wire.Radio) error {
	if wanted == nil {
		return nil
	}
	// Settings for a band that this router lacks come with a replaced router's, and must not block the rest.
	radios := radiosOf(wireless, bands[band])
	if len(radios) == 0 {
		return nil
	}
	for _, radio := range radios {
		iface := homeAccessPoint(wireless, radio)
		if iface == nil {
			// Not named as the agent's own: the home Wi-Fi outlives an uninstall.
			iface = &section{"home_" + radio.name, "wifi-iface", options{"device": {radio.name}, "mode": {"ap"}, "network": {"lan"}}}
			wireless.sections = append(wireless.sections, iface)
		}
		planAccessPoint(iface, *wanted, "psk2")
		if wanted.Enabled && isDisabled(radio) {
			radio.set("disabled")
		}
	}
	if band == wire.Band5 {
		// A 6 GHz network follows the 5 GHz one, or it would go on taking the old key.
		for _, radio := range radiosOf(wireless, "6g") {
			if iface := homeAccessPoint(wireless, radio); iface != nil {
				planAccessPoint(iface, *wanted, "sae")
			}
		}
	}
	if !wanted.Enabled {
		return nil
	}
	return planChannel(radios, band, wanted.Channel, offered)
}

func planAccessPoint(iface *section, wanted wire.Network, encryption string) {
	if !wanted.Enabled {
		iface.set("disabled", "1")
		return
	}
	if isDisabled(iface) {
		iface.set("disabled")
	}
	iface.set("ssid", wanted.SSID)
	iface.set("key", wanted.Key)
	if chosen := iface.get("encryption"); !strings.HasPrefix(chosen, "psk2") && !strings.HasPrefix(chosen, "sae") {
		iface.set("encryption", encryption)
	}
}

func planChannel(radios []*section, band wire.Band, channel int, offered []wire.Radio) error {
	if channel == 0 {
		radios[0].set("channel", "auto")
		return nil
	}
	// A router with two 5 GHz radios splits the band between them.
	const upperHalf = 100
	radio := radios[max(0, slices.IndexFunc(radios, func(radio *section) bool {
		return channelOf(radio) != 0 && channelOf(radio) >= upperHalf == (channel >= upperHalf)
	}))]
	for _, known := range offered {
		allowed := slices.ContainsFunc(known.Channels, func(c wire.Channel) bool { return c.Number == channel })
		if known.Band == band && len(known.Channels) > 0 && !allowed && channelOf(radio) != channel {
			return fmt.Errorf("this router may not use channel %d in its country", channel)
		}
	}
	radio.set("channel", strconv.Itoa(channel))
	return nil
}

// channelOf is 0 for a radio that chooses its own.
func channelOf(radio *section) int {
	channel, _ := strconv.Atoi(radio.get("channel"))
	return channel
}
