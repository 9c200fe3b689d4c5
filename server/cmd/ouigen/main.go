// Command ouigen turns the IEEE's listings of MAC prefixes into the table of package oui.
package main

import (
	"compress/gzip"
	"encoding/csv"
	"fmt"
	"log"
	"maps"
	"os"
	"slices"
	"strings"
)

func main() {
	if len(os.Args) < 3 {
		log.Fatal("usage: ouigen DATE LISTING.csv... > brands.tsv.gz")
	}
	prefixes := map[string][]string{}
	for _, path := range os.Args[2:] {
		if err := readListing(path, prefixes); err != nil {
			log.Fatalf("%s: %v", path, err)
		}
	}
	var table strings.Builder
	fmt.Fprintf(&table, "# From the IEEE Registration Authority's public listings of %s.\n", os.Args[1])
	for _, brand := range slices.Sorted(maps.Keys(prefixes)) {
		slices.Sort(prefixes[brand])
		fmt.Fprintf(&table, "%s\t%s\n", brand, strings.Join(prefixes[brand], " "))
	}
	compressed, _ := gzip.NewWriterLevel(os.Stdout, gzip.BestCompression)
	if _, err := compressed.Write([]byte(table.String())); err != nil {
		log.Fatal(err)
	}
	if err := compressed.Close(); err != nil {
		log.Fatal(err)
	}
}

func readListing(path string, prefixes map[string][]string) error {
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	reader := csv.NewReader(strings.NewReader(string(text)))
	reader.FieldsPerRecord = 4
	rows, err := reader.ReadAll()
	for _, row := range rows {
		registry, prefix, organisation := row[0], row[1], row[2]
		if brand := brandOf(organisation); strings.HasPrefix(registry, "MA-") && brand != "" {
			prefixes[brand] = append(prefixes[brand], strings.ToLower(prefix))
		}
	}
	return err
}
