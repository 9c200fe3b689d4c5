package vpnconf

import (
	"regexp"
	"slices"
	"strings"
)

const (
	count    = `\d{1,9}`
	keyUsage = `(0x)?[[:xdigit:]]{1,4}`
	tlsList  = `[\w:@=+!.,-]{1,230}`
	// Not \pC: a regexp copies a class for each repeat, and that one's table would cost a router 7 MB.
	visible   = `[^\p{Cc}\p{Cf}]`
	printable = visible + `{1,100}`
)

// allowed is every directive that is copied, with the form of its arguments joined by tabs. None
// of them runs a program, names a file, opens a port or touches a route.
var allowed = compileForms(map[string]string{
	"allow-compression":      `yes|no|asym`,
	"auth":                   `(?i)none|(RSA-)?(MD5|SHA-?(1|224|256|384|512)|SHA3-(224|256|384|512))`,
	"comp-lzo":               `|yes|no|adaptive`,
	"compress":               `|lzo|lz4|lz4-v2|stub|stub-v2`,
	"float":                  ``,
	"fragment":               `[1-9]\d{2,3}(\tmtu)?`,
	"hand-window":            count,
	"key-direction":          `0|1|bidirectional`,
	"mssfix":                 `|\d{1,4}(\t(mtu|fixed))?`,
	"ping":                   count,
	"ping-restart":           count,
	"remote-cert-eku":        printable,
	"remote-cert-ku":         `|` + keyUsage + `(\t` + keyUsage + `){0,7}`,
	"remote-cert-tls":        `server`,
	"remote-random":          ``,
	"remote-random-hostname": ``,
	"reneg-sec":              count + `(\t` + count + `)?`,
	"replay-window":          `\d{1,5}(\t\d{1,3})?`,
	"tls-cert-profile":       `insecure|legacy|preferred|suiteb`,
	"tls-cipher":             tlsList,
	"tls-ciphersuites":       tlsList,
	"tls-groups":             tlsList,
	"tls-version-max":        `1\.[0-3]`,
	"tls-version-min":        `1\.[0-3](\tor-highest)?`,
	"tun-mtu":                `[1-9]\d{2,4}`,
	"tun-mtu-extra":          `\d{1,4}`,
	"verify-x509-name":       visible + `{1,220}(\t(subject|name|name-prefix))?`,
})

func compileForms(forms map[string]string) map[string]*regexp.Regexp {
	compiled := make(map[string]*regexp.Regexp, len(forms))
	for name, form := range forms {
		compiled[name] = regexp.MustCompile(`^(?:` + form + `)$`)
	}
	return compiled
}

// housekeeping is what the router does in its own way. Leaving it out is not worth a mention.
var housekeeping = strings.Fields(`auth-nocache auth-retry client connect-retry connect-retry-max connect-timeout
	explicit-exit-notify fast-io mute mute-replay-warnings nobind persist-key persist-remote-ip persist-tun ping-timer-rem
	pull rcvbuf resolv-retry server-poll-timeout sndbuf tls-client verb`)

// bareWords are the directives of one word and no argument that are left out by name.
var bareWords = []string{"askpass", "bind", "daemon", "mlock", "multihome", "passtos", "syslog"}

const forServers = "This file is for a VPN server. Use the one made for a client"

// hopeless is what a connection cannot be made without, and the router cannot do.
var hopeless = map[string]string{
	"server": forServers, "server-bridge": forServers, "tls-server": forServers,
	"secret":           "This file uses a static key with no certificates, which OpenVPN has retired. Ask your provider for a newer one",
	"pkcs12":           "This file keeps its keys in a PKCS #12 bundle. Ask your provider for one with <ca>, <cert> and <key>",
	"pkcs11-id":        "This file needs a smart card, which a router does not have",
	"cryptoapicert":    "This file needs a certificate that is stored in Windows. Download the one for Linux or for routers",
	"scramble":         "This file needs an obfuscated variant of OpenVPN. Download a standard one from your provider",
	"static-challenge": "This VPN asks for a one-time code at each connection, which a router cannot give",
}

var (
	// modernCiphers are offered to every server, as OpenVPN does by default.
	modernCiphers = []string{"AES-256-GCM", "AES-128-GCM", "CHACHA20-POLY1305"}
	// soundCipher leaves out Blowfish, DES and "none", which OpenVPN no longer starts with or should not.
	soundCipher = regexp.MustCompile(`^(AES-(128|192|256)-(GCM|CBC|CFB|OFB)|CAMELLIA-(128|192|256)-CBC|CHACHA20-POLY1305)$`)
)

// maxCiphers keeps the list within the 127 characters that OpenVPN takes.
const maxCiphers = 7

// cipherOffer puts the file's own list first and its single cipher last: since 2.6, OpenVPN no
// longer offers a cipher that is named only by "cipher".
func cipherOffer(listed []string, fallback string) []string {
	if len(listed) == 0 {
		listed = modernCiphers
	}
	offer := slices.Clone(listed[:min(len(listed), maxCiphers)])
	if fallback != "" && !slices.Contains(offer, fallback) {
		offer = append(offer[:min(len(offer), maxCiphers-1)], fallback)
	}
	return offer
}
