package dns

import "encoding/binary"

const (
	headerBytes = 12
	// maxUDPBytes is the largest message that crosses any link without fragments.
	maxUDPBytes = 1232
	// plainUDPBytes is the limit for a client without EDNS.
	plainUDPBytes = 512
	maxTCPBytes   = 65535
	maxNameBytes  = 255
	maxLabelBytes = 63
	// recordFixedBytes covers a record's type, class, TTL and data length.
	recordFixedBytes = 10
	optBytes         = 1 + recordFixedBytes
)

const (
	flagResponse           = 1 << 15
	flagOpcode             = 0xf << 11
	flagTruncated          = 1 << 9
	flagRecursionDesired   = 1 << 8
	flagRecursionAvailable = 1 << 7
	flagAuthenticData      = 1 << 5
	flagCheckingDisabled   = 1 << 4
	flagRcode              = 0xf
	// flagDNSSECOK lies in the OPT record.
	flagDNSSECOK = 1 << 15
)

const (
	typeA     = 1
	typeCNAME = 5
	typeSOA   = 6
	typeAAAA  = 28
	typeOPT   = 41
	typeSVCB  = 64
	typeHTTPS = 65
	typeIXFR  = 251
	typeAXFR  = 252
	typeAny   = 255

	classInternet = 1
)

type rcode uint16

const (
	rcodeOK             rcode = 0
	rcodeFormatError    rcode = 1
	rcodeServerFailure  rcode = 2
	rcodeNoSuchName     rcode = 3
	rcodeNotImplemented rcode = 4
	rcodeRefused        rcode = 5
	rcodeBadVersion     rcode = 16
)

var be = binary.BigEndian

// query is a client's question. Parsing allocates nothing: question points into the packet.
type query struct {
	id, flags uint16
	// question is the name, type and class as the client spelled them.
	question       []byte
	qtype          uint16
	edns, dnssecOK bool
	// limit is the largest reply that the client takes.
	limit int

	nameBuffer [maxNameBytes]byte
	nameLength int
}

// name is in lower case, with dots between its labels and none at the end.
func (q *query) name() []byte { return q.nameBuffer[:q.nameLength] }

func (q *query) wireName() []byte { return q.question[:len(q.question)-4] }

// isQuery tells a packet that deserves a reply, if only an error. Answering a response could start a
// loop between two servers.
func isQuery(packet []byte) bool {
	return len(packet) >= headerBytes && be.Uint16(packet[2:])&flagResponse == 0
}

// parse reads a packet that isQuery, and returns the error to answer with, if any.
func (q *query) parse(packet []byte) rcode {
	q.id, q.flags = be.Uint16(packet), be.Uint16(packet[2:])
	q.question, q.edns, q.dnssecOK, q.limit = nil, false, false, plainUDPBytes
	if q.flags&flagOpcode != 0 {
		return rcodeNotImplemented
	}
	questions, answersAndAuthorities, extras := be.Uint16(packet[4:]), be.Uint32(packet[6:]), be.Uint16(packet[10:])
	if questions != 1 || answersAndAuthorities != 0 || extras > 1 {
		return rcodeFormatError
	}
	name, end, ok := readName(q.nameBuffer[:0], packet, headerBytes)
	if !ok || end+4 > len(packet) {
		return rcodeFormatError
	}
	q.nameLength, q.question, q.qtype = len(name), packet[headerBytes:end+4], be.Uint16(packet[end:])
	if extras == 1 {
		if problem := q.parseOPT(packet[end+4:]); problem != rcodeOK {
			return problem
		}
	}
	if be.Uint16(packet[end+2:]) != classInternet || q.qtype == typeAXFR || q.qtype == typeIXFR {
		return rcodeRefused
	}
	return rcodeOK
}

func (q *query) parseOPT(record []byte) rcode {
	if len(record) < optBytes || record[0] != 0 || be.Uint16(record[1:]) != typeOPT ||
		len(record) < optBytes+int(be.Uint16(record[9:])) {
		return rcodeFormatError
	}
	q.edns, q.dnssecOK = true, be.Uint16(record[7:])&flagDNSSECOK != 0
	q.limit = min(max(int(be.Uint16(record[3:])), plainUDPBytes), maxUDPBytes)
	if version := record[6]; version != 0 {
		return rcodeBadVersion
	}
	return rcodeOK
}

// readName appends to an empty slice the name at an offset, in the form of query.name, and returns
// the offset after it. A pointer must lead to before the labels that it ends, so none can loop.
func readName(name, message []byte, at int) (_ []byte, end int, ok bool) {
	for start, hops := at, 0; at < len(message); {
		length := int(message[at])
		switch {
		case length == 0:
			return name, max(end, at+1), true
		case length >= 0xc0 && at+2 <= len(message):
			end, at = max(end, at+2), int(be.Uint16(message[at:])&0x3fff)
			if hops++; at < headerBytes || at >= start || hops > maxNameBytes/2 {
				return nil, 0, false
			}
			start = at
			continue
		case length > maxLabelBytes || at+1+length > len(message):
			return nil, 0, false
		}
		if len(name) > 0 {
			name = append(name, '.')
		}
		if len(name)+length > maxNameBytes-2 {
			return nil, 0, false
		}
		name = appendLower(name, message[at+1:at+1+length])
		at += 1 + length
	}
	return nil, 0, false
}

// appendLower folds ASCII alone, as DNS does. It is safe on a wire name, whose lengths lie below 'A'.
func appendLower(to, text []byte) []byte {
	start := len(to)
	to = append(to, text...)
	for i, c := range text {
		if 'A' <= c && c <= 'Z' {
			to[start+i] = c + 'a' - 'A'
		}
	}
	return to
}
