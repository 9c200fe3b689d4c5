package zones

import (
	_ "embed"
	"strings"
)

//go:embed countries.tsv
var countries string

// CountryName returns the English name for an ISO 3166 code, or nothing for any other text.
func CountryName(code string) string {
	for line := range strings.Lines(countries) {
		if listed, name, _ := strings.Cut(line, "\t"); listed == code {
			return strings.TrimSpace(name)
		}
	}
	return ""
}
