package dns

import (
	"net/netip"
	"strings"
)

const (
	// blockedTTL is short so that switching a filter off is felt at once.
	blockedTTL = 10
	// maxClientTTL bounds how long a device remembers any answer, and so how long switching a filter
	// on takes to be felt. The cache here keeps the repeated questions off the upstream.
	maxClientTTL = 60
)

// questionName is a compression pointer to the name in the question.
var questionName = []byte{0xc0, headerBytes}

// beginReply overwrites a buffer with a reply that holds no records.
func (q *query) beginReply(buffer []byte, code rcode) []byte {
	flags := flagResponse | flagRecursionAvailable | uint16(code)&flagRcode |
		q.flags&(flagOpcode|flagRecursionDesired|flagCheckingDisabled)
	reply := be.AppendUint16(be.AppendUint16(buffer[:0], q.id), flags)
	reply = append(be.AppendUint16(reply, uint16(min(len(q.question), 1))), 0, 0, 0, 0, 0, 0)
	return append(reply, q.question...)
}

// endReply adds EDNS for a client that used it. A reply that is too long loses its records, and tells
// the client to come back over TCP.
func (q *query) endReply(reply []byte, code rcode) []byte {
	size := len(reply)
	if q.edns {
		size += optBytes
	}
	if size > q.limit {
		reply = reply[:headerBytes+len(q.question)]
		be.PutUint16(reply[2:], be.Uint16(reply[2:])|flagTruncated)
		clear(reply[6:headerBytes])
	}
	if q.edns {
		reply = appendOPT(reply, code, q.dnssecOK)
	}
	return reply
}

func (q *query) emptyReply(buffer []byte, code rcode) []byte {
	return q.endReply(q.beginReply(buffer, code), code)
}

// addressReply answers with those of the addresses that are of the type asked for, which may be none.
func (q *query) addressReply(buffer []byte, addresses []netip.Addr, ttl uint32) []byte {
	reply := q.beginReply(buffer, rcodeOK)
	for _, address := range addresses {
		data := address.As16()
		switch {
		case q.qtype == typeA && address.Is4():
			reply = appendAnswer(reply, questionName, typeA, ttl, data[12:])
		case q.qtype == typeAAAA && address.Is6():
			reply = appendAnswer(reply, questionName, typeAAAA, ttl, data[:])
		}
	}
	return q.endReply(reply, rcodeOK)
}

// aliasReply answers that the name is an alias of target, which has the given addresses.
func (q *query) aliasReply(buffer, target []byte, addresses [][]byte, ttl uint32) []byte {
	reply := appendAnswer(q.beginReply(buffer, rcodeOK), questionName, typeCNAME, ttl, target)
	owner := be.AppendUint16(nil, 0xc000|uint16(len(reply)-len(target)))
	for _, address := range addresses {
		reply = appendAnswer(reply, owner, q.qtype, ttl, address)
	}
	return q.endReply(reply, rcodeOK)
}

// relayedReply passes on what an upstream said.
func (q *query) relayedReply(buffer []byte, from *response, ttl uint32) []byte {
	reply := q.beginReply(buffer, from.code)
	if q.dnssecOK || q.flags&flagAuthenticData != 0 {
		reply[3] |= from.message[3] & flagAuthenticData
	}
	copy(reply[6:10], from.message[6:10])
	reply = append(reply, from.message[len(reply):]...)
	for _, at := range from.ttlOffsets {
		be.PutUint32(reply[at:], ttl)
	}
	return q.endReply(reply, from.code)
}

func appendAnswer(message, owner []byte, recordType uint16, ttl uint32, data []byte) []byte {
	be.PutUint16(message[6:], be.Uint16(message[6:])+1)
	message = be.AppendUint16(be.AppendUint16(append(message, owner...), recordType), classInternet)
	return append(be.AppendUint16(be.AppendUint32(message, ttl), uint16(len(data))), data...)
}

func appendOPT(message []byte, code rcode, dnssecOK bool) []byte {
	be.PutUint16(message[10:], 1)
	ttl := uint32(code>>4) << 24
	if dnssecOK {
		ttl |= flagDNSSECOK
	}
	message = be.AppendUint16(be.AppendUint16(append(message, 0), typeOPT), maxUDPBytes)
	return be.AppendUint16(be.AppendUint32(message, ttl), 0)
}

func toWireName(name string) []byte {
	var encoded []byte
	for label := range strings.SplitSeq(name, ".") {
		encoded = append(append(encoded, byte(len(label))), label...)
	}
	return append(encoded, 0)
}
