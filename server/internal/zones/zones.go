// Package zones lists the time zones that an owner can choose, and the country of each.
package zones

import (
	_ "embed"
	"strings"
	"sync"
	"time"
	_ "time/tzdata" // The server may run where no zone database is installed.
)

//go:embed zones.tsv
var table string

// Zone is an IANA time zone. Country is an ISO 3166 code, or empty for a zone such as UTC.
type Zone struct {
	Name    string
	Country string
}

var (
	all, byName = read()
	locations   sync.Map
)

func read() (list []Zone, index map[string]Zone) {
	index = map[string]Zone{}
	for line := range strings.Lines(table) {
		if strings.HasPrefix(line, "#") {
			continue
		}
		columns := strings.Split(line, "\t")
		zone := Zone{Name: columns[0], Country: columns[1]}
		list = append(list, zone)
		for _, name := range append(strings.Fields(columns[2]), zone.Name) {
			index[strings.ToLower(name)] = zone
		}
	}
	return list, index
}

// All returns the zones to offer, by name.
func All() []Zone { return all }

// Find returns a zone under its current name. Phones still report old ones, such as Asia/Calcutta,
// and some report a fixed offset, such as Etc/GMT+5.
func Find(name string) (Zone, bool) {
	if zone, ok := byName[strings.ToLower(name)]; ok {
		return zone, true
	}
	if _, err := time.LoadLocation(name); err != nil || name == "" || name == "Local" {
		return Zone{}, false
	}
	return Zone{Name: name}, true
}

// IsCountry reports whether code is a country's ISO 3166 code.
func IsCountry(code string) bool {
	for _, zone := range all {
		if zone.Country == code {
			return code != ""
		}
	}
	return false
}

// Location returns the rules of a zone that Find accepted, and UTC for any other name.
func Location(name string) *time.Location {
	if known, ok := locations.Load(name); ok {
		return known.(*time.Location)
	}
	location, err := time.LoadLocation(name)
	if err != nil {
		return time.UTC
	}
	locations.Store(name, location)
	return location
}
