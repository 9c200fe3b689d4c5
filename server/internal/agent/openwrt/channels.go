package openwrt

import (
	"context"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"porchlight/server/internal/wire"
)

// frequencyLine matches iw's "* 5260.0 MHz [52] (23.0 dBm) (radar detection)".
var frequencyLine = regexp.MustCompile(`\* (\d+)(?:\.\d+)? MHz \[(\d+)\](.*)`)

// describeRadios lists the bands that the router has, with the channels that the kernel allows now.
// If iw cannot say, a band has no channels to choose from, and the router picks one.
func (r *router) describeRadios(ctx context.Context, wireless *config) []wire.Radio {
	if len(wireless.ofKind("wifi-device")) == 0 {
		return nil
	}
	output, _ := r.run(ctx, "", "iw", "phy")
	var described []wire.Radio
	for _, band := range []wire.Band{wire.Band24, wire.Band5} {
		if radios := radiosOf(wireless, bands[band]); len(radios) > 0 {
			channels := usableChannels(band, allowedChannels(string(output), band), radios[0].get("htmode"))
			described = append(described, wire.Radio{Band: band, Channels: channels})
		}
	}
	return described
}

// allowedChannels maps each channel on which an access point may start to whether it checks for radar.
func allowedChannels(iwOutput string, band wire.Band) map[int]bool {
	// Channel 14 takes only 802.11b.
	lowest, highest := 2412, 2472
	if band == wire.Band5 {
		lowest, highest = 5180, 5885
	}
	allowed := map[int]bool{}
	for _, match := range frequencyLine.FindAllStringSubmatch(iwOutput, -1) {
		megahertz, _ := strconv.Atoi(match[1])
		channel, _ := strconv.Atoi(match[2])
		radar := strings.Contains(match[3], "radar detection")
		forbidden := strings.Contains(match[3], "disabled") || strings.Contains(match[3], "no IR") && !radar
		if lowest <= megahertz && megahertz <= highest && !forbidden {
			allowed[channel] = radar
		}
	}
	return allowed
}

// usableChannels keeps the channels that work at the radio's width. A wide 5 GHz channel takes a
// fixed block of neighbours, and does not start unless all of them are allowed.
func usableChannels(band wire.Band, allowed map[int]bool, htmode string) []wire.Channel {
	const spacing, upperBlocksFrom = 4, 149
	blockSize := 1
	if megahertz, _ := strconv.Atoi(strings.Trim(htmode, "EHNOTV+-")); band == wire.Band5 {
		blockSize = min(max(megahertz/20, 1), 8)
	}
	usable := []wire.Channel{}
	for _, number := range slices.Sorted(maps.Keys(allowed)) {
		first, origin := number, 36
		if number >= upperBlocksFrom {
			origin = upperBlocksFrom
		}
		if blockSize > 1 {
			first -= (number - origin) % (blockSize * spacing)
		}
		channel, whole := wire.Channel{Number: number}, true
		for i := range blockSize {
			radar, ok := allowed[first+i*spacing]
			channel.Radar, whole = channel.Radar || radar, whole && ok
		}
		if whole {
			usable = append(usable, channel)
		}
	}
	return usable
}
