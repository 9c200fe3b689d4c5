package main

import (
	"regexp"
	"strings"
)

// householdNames gives the name on the box for organisations whose listed name starts with the key.
// The empty ones are not makers.
var householdNames = map[string]string{
	"private": "", "ieee registration authority": "",
	"amazon": "Amazon", "arlo": "Arlo", "asrock": "ASRock", "asustek": "Asus", "beijing xiaomi": "Xiaomi",
	"brother industries": "Brother", "cisco": "Cisco", "dell": "Dell", "ecobee": "ecobee", "eero": "eero",
	"espressif": "Espressif", "garmin": "Garmin", "guangdong oppo": "Oppo", "hangzhou hikvision": "Hikvision",
	"hewlett packard": "HP", "hon hai": "Foxconn", "huawei": "Huawei", "intel corporate": "Intel", "irobot": "iRobot",
	"lexmark": "Lexmark", "lg electronics": "LG", "lg innotek": "LG", "lifi labs": "LIFX", "microsoft": "Microsoft",
	"motorola mobility": "Motorola Mobility", "murata": "Murata", "nest labs": "Nest", "netgear": "Netgear",
	"nintendo": "Nintendo", "oneplus": "OnePlus", "philips lighting": "Philips Hue", "qnap": "QNAP",
	"raspberry pi": "Raspberry Pi", "samsung": "Samsung", "seiko epson": "Epson", "sony interactive": "PlayStation",
	"synology": "Synology", "tesla": "Tesla", "tp-link": "TP-Link", "tuya smart": "Tuya", "ubiquiti": "Ubiquiti",
	"vivo mobile": "Vivo", "xiaomi": "Xiaomi", "zhejiang dahua": "Dahua",
}

var legalForm = regexp.MustCompile(`(?i)[\s,.，]+(inc|incorporated|corp|corporation|co|company|ltd|limited|llc|gmbh|kg|ag|` +
	`s\.?a\.?s?|s\.?r\.?l|s\.?p\.?a|b\.?v|a/s|ab|oy|plc|pty|pte|pvt|&)[\s,.]*$`)

func brandOf(organisation string) string {
	name := strings.Join(strings.Fields(organisation), " ")
	for legalForm.MatchString(name) {
		name = legalForm.ReplaceAllString(name, "")
	}
	for start, brand := range householdNames {
		if strings.HasPrefix(strings.ToLower(name)+" ", start+" ") {
			return brand
		}
	}
	return name
}
