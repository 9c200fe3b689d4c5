package family

import (
	_ "embed"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"porchlight/server/internal/fault"
	"porchlight/server/internal/validate"
)

//go:embed icons.tsv
var iconTable string

const iconFrame = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24" fill="none" stroke="currentColor" ` +
	`stroke-width="2" stroke-linecap="round" stroke-linejoin="round">%s</svg>`

// Icon is a picture for a profile. Profiles store its Name, so none is ever taken away.
type Icon struct {
	Name string
	// Keywords are other words that should find it.
	Keywords []string
	// URL holds the SVG itself, so that it needs no request.
	URL string
}

// Icons lists them in the order that they are offered.
var Icons = readIcons()

func readIcons() (icons []Icon) {
	for line := range strings.Lines(iconTable) {
		if fields := strings.Split(strings.TrimSpace(line), "\t"); len(fields) == 3 {
			icons = append(icons, Icon{
				Name: fields[0], Keywords: strings.Fields(fields[1]),
				URL: "data:image/svg+xml," + url.PathEscape(fmt.Sprintf(iconFrame, fields[2])),
			})
		}
	}
	return icons
}

func checkIcon(typed string) (string, error) {
	name := strings.ToLower(validate.Trim(typed))
	if !slices.ContainsFunc(Icons, func(icon Icon) bool { return icon.Name == name }) {
		return "", fault.Field("icon", "Choose an icon from /v1/profile/icons")
	}
	return name, nil
}
