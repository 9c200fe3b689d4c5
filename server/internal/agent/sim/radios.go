package sim

import (
	"fmt"
	"slices"

	"porchlight/server/internal/wire"
)

// radios sketches the rules of three regions: North America and its like, Japan, and the rest.
func (s *System) radios(country string) []wire.Radio {
	if s.config.NoRadios {
		return nil
	}
	last24, upperBand := 13, country != "JP"
	if slices.Contains([]string{"", "US", "CA", "MX", "TW"}, country) {
		last24 = 11
	}
	band5 := slices.Concat(channels(36, 48, 4, false), channels(52, 64, 4, true), channels(100, 140, 4, true))
	if upperBand {
		band5 = append(band5, channels(149, 165, 4, false)...)
	}
	return []wire.Radio{{Band: wire.Band5, Channels: band5}, {Band: wire.Band24, Channels: channels(1, last24, 1, false)}}
}

func channels(first, last, step int, radar bool) []wire.Channel {
	var list []wire.Channel
	for number := first; number <= last; number += step {
		list = append(list, wire.Channel{Number: number, Radar: radar})
	}
	return list
}

func checkChannels(wifi wire.WiFi, radios []wire.Radio) error {
	networks := map[wire.Band]*wire.Network{wire.Band5: wifi.Band5, wire.Band24: wifi.Band24}
	for _, radio := range radios {
		network := networks[radio.Band]
		if network == nil || network.Channel == 0 {
			continue
		}
		if !slices.ContainsFunc(radio.Channels, func(c wire.Channel) bool { return c.Number == network.Channel }) {
			return fmt.Errorf("channel %d is not allowed in this country", network.Channel)
		}
	}
	return nil
}
