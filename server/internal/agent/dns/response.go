package dns

import (
	"bytes"
	"errors"
	"fmt"
	"time"
)

const (
	maxCacheSeconds         = 60 * 60
	maxNegativeCacheSeconds = 5 * 60
	// maxAliases is far above any real chain of CNAME records.
	maxAliases = 32
)

var errMalformedResponse = errors.New("the resolver's response is malformed")

// response is what an upstream said, indexed so that relaying it is a copy and a few patches. It does
// not change once made.
type response struct {
	code rcode
	// message ends before the additional section, which stub resolvers do not use.
	message    []byte
	ttlOffsets []uint16
	// aliases are the targets of its CNAME records, behind which trackers hide.
	aliases [][]byte
	// addresses are the data of its A or AAAA records.
	addresses [][]byte
	expires   time.Time
}

// parseResponse indexes a message whose question, which ends at the given offset, is already checked.
func parseResponse(message []byte, questionEnd int, now time.Time) (*response, error) {
	r := &response{code: rcode(be.Uint16(message[2:]) & flagRcode)}
	if r.code != rcodeOK && r.code != rcodeNoSuchName {
		return nil, fmt.Errorf("the resolver answered with error code %d", r.code)
	}
	message = bytes.Clone(message)
	qtype := be.Uint16(message[questionEnd-4:])
	answers, authorities := int(be.Uint16(message[6:])), int(be.Uint16(message[8:]))
	ttl, cacheable := uint32(maxCacheSeconds), answers > 0

	var scratch [maxNameBytes]byte
	at := questionEnd
	for i := range answers + authorities {
		_, fixed, ok := readName(scratch[:0], message, at)
		start := fixed + recordFixedBytes
		if !ok || start > len(message) {
			return nil, errMalformedResponse
		}
		if at = start + int(be.Uint16(message[fixed+8:])); at > len(message) {
			return nil, errMalformedResponse
		}
		r.ttlOffsets = append(r.ttlOffsets, uint16(fixed+4))
		ttl = min(ttl, be.Uint32(message[fixed+4:]))

		switch recordType, data := be.Uint16(message[fixed:]), message[start:at]; {
		case i >= answers:
			// The last field of a SOA record says how long the absence of a name may be remembered.
			if recordType == typeSOA && len(data) >= 4 {
				ttl, cacheable = min(ttl, be.Uint32(data[len(data)-4:]), maxNegativeCacheSeconds), true
			}
		case recordType == typeCNAME:
			alias, _, ok := readName(nil, message[:at], start)
			if r.aliases = append(r.aliases, alias); !ok || len(r.aliases) > maxAliases {
				return nil, errMalformedResponse
			}
		case recordType == qtype && (qtype == typeA || qtype == typeAAAA):
			r.addresses = append(r.addresses, data)
		}
	}
	if !cacheable {
		ttl = 0
	}
	r.message, r.expires = message[:at], now.Add(time.Duration(ttl)*time.Second)
	return r, nil
}

// clientTTL is how long a client may remember the response.
func (r *response) clientTTL(now time.Time) uint32 {
	return uint32(min(max(r.expires.Sub(now)/time.Second, 0), maxClientTTL))
}

// size estimates the memory that the response holds on to.
func (r *response) size() int {
	const overhead, perSlice = 224, 24
	size := overhead + cap(r.message) + 2*cap(r.ttlOffsets) + perSlice*cap(r.addresses)
	for _, alias := range r.aliases {
		size += perSlice + cap(alias)
	}
	return size
}
