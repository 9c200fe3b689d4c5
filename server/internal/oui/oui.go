// Package oui tells who made a device from its MAC address.
//
// brands.tsv.gz is derived from the public MA-L, MA-M and MA-S listings of the IEEE Registration
// Authority, on which the IEEE asserts no copyright. Its first line gives their date. The command ouigen
// writes it, as docs/devices-and-profiles.md shows.
package oui

import (
	"bytes"
	"cmp"
	"compress/gzip"
	_ "embed"
	"io"
	"strings"
	"sync"
)

// Each line is a brand, a tab, and its prefixes in hexadecimal.
//
//go:embed brands.tsv.gz
var table []byte

var brands = sync.OnceValue(func() map[string]string {
	reader, err := gzip.NewReader(bytes.NewReader(table))
	if err != nil {
		panic(err)
	}
	text, err := io.ReadAll(reader)
	if err != nil {
		panic(err)
	}
	byPrefix := map[string]string{}
	for line := range strings.Lines(string(text)) {
		brand, prefixes, _ := strings.Cut(line, "\t")
		for prefix := range strings.FieldsSeq(prefixes) {
			byPrefix[prefix] = brand
		}
	}
	return byPrefix
})

// Brand returns the maker of a MAC, written in lower case with colons, or nothing if unknown.
func Brand(mac string) string {
	digits := strings.ReplaceAll(mac, ":", "")
	if len(digits) != 12 || Randomised(mac) {
		return ""
	}
	return cmp.Or(brands()[digits[:9]], brands()[digits[:7]], brands()[digits[:6]])
}

// Randomised reports whether a device made its MAC up, as phones do for privacy: whether the bit
// for "locally administered" is set.
func Randomised(mac string) bool { return len(mac) > 1 && strings.ContainsAny(mac[1:2], "2367abef") }
