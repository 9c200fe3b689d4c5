package privacy

import (
	"archive/zip"
	"cmp"
	"context"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"

	"porchlight/server/internal/usage"
)

const readMe = `Your Porchlight data

account.json                Your account, sign-ins and notifications, and any subscriptions.
router-N/router.json        A router, with its settings, profiles and devices.
router-N/usage-daily.csv    What each device used and had blocked, for 13 months.
router-N/usage-hourly.csv   The same by the hour, for 62 days.

Passwords, Wi-Fi keys and VPN credentials are left out, so that this file unlocks nothing.
There is no browsing history: your router tells Porchlight only counts, never the sites that you visit.
`

// WriteZip streams the export as an archive of JSON and CSV files.
func (e *Export) WriteZip(ctx context.Context, to io.Writer) error {
	type file struct {
		name  string
		write func(io.Writer) error
	}
	files := []file{
		{"README.txt", func(w io.Writer) error { _, err := io.WriteString(w, readMe); return err }},
		{"account.json", func(w io.Writer) error { return writeJSON(w, e.account) }},
	}
	for i, home := range e.homes {
		folder := fmt.Sprintf("router-%d/", i+1)
		files = append(files,
			file{folder + "router.json", func(w io.Writer) error { return writeJSON(w, home.describe()) }},
			file{folder + "usage-daily.csv", func(w io.Writer) error { return e.writeUsage(ctx, w, home, usage.Daily) }},
			file{folder + "usage-hourly.csv", func(w io.Writer) error { return e.writeUsage(ctx, w, home, usage.Hourly) }},
		)
	}
	archive := zip.NewWriter(to)
	for _, file := range files {
		content, err := archive.CreateHeader(&zip.FileHeader{Name: file.name, Method: zip.Deflate, Modified: e.service.Now()})
		if err == nil {
			err = file.write(content)
		}
		if err != nil {
			return err
		}
	}
	return archive.Close()
}

func writeJSON(to io.Writer, value any) error {
	encoder := json.NewEncoder(to)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

func (e *Export) writeUsage(ctx context.Context, to io.Writer, home exportedHome, resolution usage.Resolution) error {
	names := map[string]string{}
	for _, device := range home.devices {
		names[device.ID] = inertCell(cmp.Or(device.Name, device.Hostname, device.MAC))
	}
	for _, profile := range home.profiles {
		names[profile.ID] = inertCell(profile.Name)
	}
	layout := time.DateOnly
	if resolution == usage.Hourly {
		layout = time.RFC3339
	}
	// Without the byte order mark, Excel garbles names that are not ASCII.
	if _, err := io.WriteString(to, "\ufeffstart,device,profile,bytes_down,bytes_up,ads_blocked,threats_blocked,device_id,profile_id\n"); err != nil {
		return err
	}
	table := csv.NewWriter(to)
	number := func(count int64) string { return strconv.FormatInt(count, 10) }
	err := usage.EachEntry(e.service.DB.Read(ctx), home.Home, resolution, func(entry usage.Entry) error {
		return table.Write([]string{
			entry.Start.Format(layout), names[entry.DeviceID], names[entry.ProfileID],
			number(entry.Rx), number(entry.Tx), number(entry.Ads), number(entry.Threats), entry.DeviceID, entry.ProfileID,
		})
	})
	table.Flush()
	return cmp.Or(err, table.Error())
}

// inertCell keeps a spreadsheet from running a name as a formula. Any device picks its own host name.
func inertCell(text string) string {
	// Where a semicolon separates cells, a formula could start after one too.
	text = strings.NewReplacer(";", ",", "\t", " ").Replace(text)
	if strings.IndexAny(text, "=+-@") == 0 {
		return "'" + text
	}
	return text
}
