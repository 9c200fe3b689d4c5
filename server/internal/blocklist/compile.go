package blocklist

import (
	"bufio"
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const maxLineBytes = 1 << 20

var errTooManyNames = fmt.Errorf("more than %d names", MaxNames)

// BareNames says what a line that holds only a name means. Lists differ, and the line does not tell.
type BareNames bool

// The meanings of a bare name.
const (
	WithSubdomains BareNames = false
	ExactOnly      BareNames = true
)

// Compile reads a published list, in any mix of the formats that parseLine knows, and returns the
// compiled file. A text that is mostly something else is refused whole.
func Compile(text io.Reader, bare BareNames) ([]byte, error) {
	lines := bufio.NewScanner(transform.NewReader(text, unicode.BOMOverride(transform.Nop)))
	lines.Buffer(nil, maxLineBytes)
	lines.Split(splitLines)

	var entries []uint64
	var unreadable int
	var firstUnreadable string
	for lines.Scan() {
		names, meaning, ok := parseLine(lines.Text(), bare)
		if !ok {
			if unreadable++; unreadable == 1 {
				firstUnreadable = strings.TrimSpace(lines.Text())
			}
		}
		for _, name := range names {
			entries = append(entries, entryFor(name, meaning))
		}
		if len(entries) > MaxNames {
			return nil, errTooManyNames
		}
	}
	switch err := lines.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		return nil, fmt.Errorf("not a block list: a line is longer than %d bytes", maxLineBytes)
	case err != nil:
		return nil, err
	case unreadable > len(entries):
		return nil, fmt.Errorf("not a block list: most lines name no domain, starting with %.60q", firstUnreadable)
	case len(entries) == 0:
		return nil, errors.New("the list holds no names")
	}
	return encode(entries)
}

// Merge compiles several lists into one. An exception in one of them holds for all.
func Merge(lists []List) ([]byte, error) {
	var entries []uint64
	for _, list := range lists {
		entries = slices.Grow(entries, list.Len())
		for i := range list.Len() {
			entries = append(entries, list.entry(i))
		}
	}
	return encode(entries)
}

func entryFor(name string, meaning rule) uint64 {
	hash := newHash
	for i := len(name) - 1; i >= 0; i-- {
		hash = hash.prepend(name[i])
	}
	return hash.key() | uint64(meaning)
}

func encode(entries []uint64) ([]byte, error) {
	slices.Sort(entries)
	file := append(make([]byte, 0, len(magic)+len(entries)*entryBytes+sha256.Size), magic...)
	for i, entry := range entries {
		if outranked := i+1 < len(entries) && entries[i+1]&^ruleMask == entry&^ruleMask; !outranked {
			file = binary.BigEndian.AppendUint64(file, entry)
		}
	}
	checksum := sha256.Sum256(file)
	if file = append(file, checksum[:]...); len(file) > MaxFileBytes {
		return nil, errTooManyNames
	}
	return file, nil
}

// splitLines ends a line at CR or LF. The empty line inside a CRLF does no harm.
func splitLines(data []byte, atEOF bool) (advance int, line []byte, err error) {
	if end := bytes.IndexAny(data, "\r\n"); end >= 0 {
		return end + 1, data[:end], nil
	}
	return bufio.ScanLines(data, atEOF)
}
