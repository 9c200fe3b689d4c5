package lists

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"porchlight/server/internal/blocklist"
	"porchlight/server/internal/wire"
)

const hagezi = "https://cdn.jsdelivr.net/gh/hagezi/dns-blocklists@latest/wildcard/"

// The defaults favour lists that seldom break a site, since a parent cannot tell what broke it.
var defaultSources = []Source{
	{Kind: wire.ListAds, Location: hagezi + "pro-onlydomains.txt"},
	{Kind: wire.ListMalware, Location: hagezi + "tif.mini-onlydomains.txt"},
	{Kind: wire.ListAdult, Location: hagezi + "nsfw-onlydomains.txt"},
	{Kind: wire.ListAdult, Location: "https://nsfw-small.oisd.nl/domainswild2"},
	{Kind: wire.ListBypass, Location: hagezi + "doh-onlydomains.txt"},
}

// Source is one published list.
type Source struct {
	Kind wire.ListKind
	// Location is an http or https URL, or a file's absolute path.
	Location string
	Bare     blocklist.BareNames
}

// ParseSources reads the operator's setting. Each entry is "default", "off", or KIND=LOCATION, with
// "#exact" after it for a list whose bare names do not cover their subdomains.
func ParseSources(entries []string) ([]Source, error) {
	var sources []Source
	off := false
	for i, entry := range entries {
		switch entry = strings.TrimSpace(entry); strings.ToLower(entry) {
		case "":
		case "off":
			off = true
		case "default":
			sources = append(sources, defaultSources...)
		default:
			source, err := parseSource(entry)
			if err != nil {
				return nil, fmt.Errorf("has a bad entry (number %d): %w", i+1, err)
			}
			sources = append(sources, source)
		}
	}
	if off && len(sources) > 0 {
		return nil, errors.New(`cannot be "off" and name lists too`)
	}
	return sources, nil
}

func parseSource(entry string) (Source, error) {
	kind, location, _ := strings.Cut(entry, "=")
	location, exact := strings.CutSuffix(strings.TrimSpace(location), "#exact")
	source := Source{wire.ListKind(strings.ToLower(strings.TrimSpace(kind))), location, blocklist.BareNames(exact)}
	if !slices.Contains(wire.ListKinds, source.Kind) {
		return source, errors.New(`write "default", "off", or a URL after "ads=", "malware=", "adult=" or "bypass="`)
	}
	address, err := url.Parse(location)
	if isURL := err == nil && address.Host != "" && (address.Scheme == "http" || address.Scheme == "https"); !isURL && !source.isFile() {
		return source, errors.New("the location must be an http or https URL, or a file's absolute path")
	}
	return source, nil
}

func (s Source) isFile() bool { return filepath.IsAbs(s.Location) }

func (s Source) id() string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%s\x00%s\x00%t", s.Kind, s.Location, s.Bare))
	return hex.EncodeToString(sum[:16])
}

// String is fit for a log: some lists carry an access key in the URL's path or query.
func (s Source) String() string {
	from := s.Location
	if address, err := url.Parse(s.Location); err == nil && !s.isFile() {
		from = address.Host
	}
	return fmt.Sprintf("the %s list from %s", s.Kind, from)
}
