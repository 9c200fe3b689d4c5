// Package blocklist turns published block lists into one compact file, and looks names up in it.
//
// A compiled file is a magic string, sorted big-endian 64-bit entries, and the SHA-256 of both. An
// entry is 62 bits of a name's hash and 2 bits of rule. Routers search the file where it lies, so a
// million names cost 8 MB that the garbage collector never sees. The format and the hash are part of
// the router protocol, and do not change.
package blocklist

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"math/bits"
)

const (
	magic      = "PLLIST\x00\x01"
	entryBytes = 8

	// MaxNames bounds a list.
	MaxNames = 4_000_000
	// MaxFileBytes is the size of a compiled list of MaxNames.
	MaxFileBytes = len(magic) + MaxNames*entryBytes + sha256.Size
)

// rule is what a list says about a name. When it says several things, the greatest holds.
type rule uint64

const (
	noRule rule = iota
	blockName
	blockSubtree
	allowSubtree

	ruleMask = 3
)

// List is a verified, compiled list. The zero List blocks nothing.
type List struct {
	entries  []byte
	checksum string
}

// Open verifies a compiled file. The List reads from file, which must not change.
func Open(file []byte) (List, error) {
	if !bytes.HasPrefix(file, []byte(magic)) {
		return List{}, errors.New("not a compiled block list")
	}
	end := len(file) - sha256.Size
	if end < len(magic) || (end-len(magic))%entryBytes != 0 || sha256.Sum256(file[:end]) != [sha256.Size]byte(file[end:]) {
		return List{}, errors.New("the compiled block list is cut short or damaged")
	}
	list := List{entries: file[len(magic):end], checksum: hex.EncodeToString(file[end:])}
	for i := 1; i < list.Len(); i++ {
		if list.entry(i-1) >= list.entry(i) {
			return List{}, errors.New("the compiled block list is out of order")
		}
	}
	return list, nil
}

// Len is the number of names.
func (l List) Len() int { return len(l.entries) / entryBytes }

// Checksum identifies the content. It is empty for the zero List.
func (l List) Checksum() string { return l.checksum }

// Blocks reports whether a name is blocked. The name is in lower case, with no final dot. The rule
// for its longest listed suffix decides.
func (l List) Blocks(name []byte) bool {
	if len(l.entries) == 0 {
		return false
	}
	blocked := false
	hash := newHash
	for i := len(name) - 1; i >= 0; i-- {
		hash = hash.prepend(name[i])
		if i > 0 && name[i-1] != '.' {
			continue
		}
		switch l.find(hash.key()) {
		case blockName:
			blocked = blocked || i == 0
		case blockSubtree:
			blocked = true
		case allowSubtree:
			blocked = false
		}
	}
	return blocked
}

func (l List) entry(i int) uint64 { return binary.BigEndian.Uint64(l.entries[i*entryBytes:]) }

// find uses the even spread of hashes: a few proportional jumps land next to the key, touching two
// or three cache lines where a binary search touches a dozen. Halving finishes the job, so an uneven
// file costs no more than log n.
func (l List) find(key uint64) rule {
	const jumps = 5
	count := uint64(l.Len())
	span := func(distance uint64) int {
		entries, _ := bits.Mul64(distance, count)
		return int(entries)
	}
	low, high := 0, l.Len()-1
	for at, step := span(key), 0; low <= high; step++ {
		if at = min(max(at, low), high); step >= jumps {
			at = low + (high-low)/2
		}
		entry := l.entry(at)
		switch found := entry &^ ruleMask; {
		case found < key:
			low, at = at+1, at+span(key-found)
		case found > key:
			high, at = at-1, at-span(found-key)
		default:
			return rule(entry & ruleMask)
		}
	}
	return noRule
}

// nameHash is FNV-1a over a name from its end, so that one pass yields the hash of every suffix.
type nameHash uint64

const newHash nameHash = 14695981039346656037

func (h nameHash) prepend(c byte) nameHash { return (h ^ nameHash(c)) * 1099511628211 }

// key mixes the bits, as FNV alone leaves names that differ in their first letter close together.
func (h nameHash) key() uint64 {
	h = (h ^ h>>32) * 0x9e3779b97f4a7c15
	return uint64(h^h>>29) &^ ruleMask
}
