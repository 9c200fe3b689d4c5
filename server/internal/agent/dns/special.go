package dns

import (
	"bytes"
	"regexp"
)

// The hosts at which search engines and YouTube serve their filtered editions.
var (
	safeGoogle        = toWireName("forcesafesearch.google.com")
	safeBing          = toWireName("strict.bing.com")
	safeDuckDuckGo    = toWireName("safe.duckduckgo.com")
	safeBrave         = toWireName("forcesafe.search.brave.com")
	safeEcosia        = toWireName("strict-safe-search.ecosia.org")
	safeYandex        = toWireName("familysearch.yandex.ru")
	restrictedYouTube = toWireName("restrict.youtube.com")
)

// Google and Yandex answer under most countries' domains, so a pattern stands in for a list that ages.
var countryDomain = regexp.MustCompile(`^(com|cat|(com?\.)?[a-z]{2})$`)

// filteredEdition gives the wire name to answer with in place of a name, or nil. It takes exact names
// only: the other hosts under these domains carry mail, push messages and sign-in.
func (p policy) filteredEdition(name []byte) []byte {
	if p.youTube {
		switch string(name) {
		case "www.youtube.com", "m.youtube.com", "youtubei.googleapis.com", "youtube.googleapis.com", "www.youtube-nocookie.com":
			return restrictedYouTube
		}
	}
	if !p.safeSearch {
		return nil
	}
	switch string(name) {
	case "www.bing.com", "edgeservices.bing.com":
		return safeBing
	case "duckduckgo.com", "www.duckduckgo.com", "start.duckduckgo.com":
		return safeDuckDuckGo
	case "search.brave.com":
		return safeBrave
	case "www.ecosia.org":
		return safeEcosia
	case "ya.ru", "www.ya.ru":
		return safeYandex
	}
	switch {
	case inAnyCountry(name, "www.google."):
		return safeGoogle
	case inAnyCountry(name, "yandex.") || inAnyCountry(name, "www.yandex."):
		return safeYandex
	}
	return nil
}

func inAnyCountry(name []byte, prefix string) bool {
	country, ok := bytes.CutPrefix(name, []byte(prefix))
	return ok && countryDomain.MatchString(string(country))
}

// refusesDetour covers the names by which software asks whether it may take its DNS elsewhere.
func (p policy) refusesDetour(name []byte) (code rcode, refuses bool) {
	switch string(name) {
	case "use-application-dns.net": // Firefox's automatic DNS over HTTPS
		return rcodeNoSuchName, p.filtered || p.ads || p.malware
	case "mask.icloud.com", "mask-h2.icloud.com", "mask-canary.icloud.com": // iCloud Private Relay
		return rcodeNoSuchName, p.filtered
	case "_dns.resolver.arpa": // the upstream would advertise its own encrypted service
		return rcodeOK, true
	}
	return rcodeOK, false
}
