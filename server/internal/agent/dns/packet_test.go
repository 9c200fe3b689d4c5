package dns

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	reference "github.com/miekg/dns"
)

func packed(message *reference.Msg) []byte {
	message.Id, message.Compress = 7, true
	packet, err := message.Pack()
	if err != nil {
		panic(err)
	}
	return packet
}

func sampleQueries() [][]byte {
	withCookie := question("a.example HTTPS").SetEdns0(700, true)
	withCookie.IsEdns0().Option = []reference.EDNS0{&reference.EDNS0_COOKIE{Code: reference.EDNS0COOKIE, Cookie: "0123456789abcdef"}}
	longest := strings.Repeat(strings.Repeat("a", 63)+".", 3) + strings.Repeat("b", 61)
	return [][]byte{packed(question("WWW.Example.com")), packed(question(" NS")), packed(withCookie), packed(question(longest))}
}

// checkQuery compares the parser with the reference library, which must also be able to read the reply.
func checkQuery(t *testing.T, packet []byte) rcode {
	if !isQuery(packet) {
		return rcodeFormatError
	}
	var q query
	problem := q.parse(packet)
	reply := q.emptyReply(nil, problem)
	if problem == rcodeOK {
		reply = q.addressReply(nil, nowhere, blockedTTL)
	}
	var asked, answered reference.Msg
	if err := answered.Unpack(reply); err != nil || answered.Id != q.id || !answered.Response || answered.Rcode != int(problem) {
		t.Fatalf("%x was answered with %v: %v", packet, &answered, err)
	}
	// The library also checks the EDNS options, which the filter passes over.
	if problem != rcodeOK || asked.Unpack(packet) != nil && q.edns {
		return problem
	}
	name := strings.ToLower(strings.TrimSuffix(asked.Question[0].Name, "."))
	opt := asked.IsEdns0()
	if !slices.Equal(asked.Question, answered.Question) || !strings.Contains(name, `\`) && name != string(q.name()) ||
		q.qtype != asked.Question[0].Qtype || q.edns != (opt != nil) || q.edns && q.dnssecOK != opt.Do() {
		t.Fatalf("%x was read as %+v, not %v", packet, q, &asked)
	}
	return problem
}

const sampleQuestionEnd = headerBytes + len("www.example.com") + 2 + 4

func sampleResponse() []byte {
	reply := new(reference.Msg).SetReply(question("www.example.com"))
	reply.Answer = []reference.RR{
		record("www.example.com. 90 CNAME Edge.example.com."), record("edge.example.com. 80 A 192.0.2.1"),
		record("edge.example.com. 80 MX 5 mail.example.com."),
	}
	reply.Ns = []reference.RR{record("example.com. 70 SOA ns.example.com. root.example.com. 1 1 1 1 50")}
	reply.Extra = []reference.RR{record("ns.example.com. 5 A 192.0.2.2")}
	return packed(reply.SetEdns0(4096, false))
}

// checkResponse relays whatever follows the sample's question, and returns the relayed message.
func checkResponse(t *testing.T, message []byte) (*response, []byte) {
	asked := question("www.example.com")
	var q query
	q.parse(packed(asked))
	q.limit = maxTCPBytes
	if len(message) < sampleQuestionEnd || len(message) > maxTCPBytes {
		return nil, nil
	}
	found, err := parseResponse(message, sampleQuestionEnd, time.Time{})
	if err != nil {
		return nil, nil
	}
	relayed := q.relayedReply(nil, found, 9)
	if len(relayed) > len(message) || !bytes.Equal(relayed[6:10], message[6:10]) {
		t.Fatalf("%x was relayed as %x", message, relayed)
	}
	return found, relayed
}

func TestRelayingKeepsTheRecords(t *testing.T) {
	found, relayed := checkResponse(t, sampleResponse())
	var sent, got reference.Msg
	if err := sent.Unpack(sampleResponse()); err != nil || got.Unpack(relayed) != nil {
		t.Fatalf("cannot read %x", relayed)
	}
	if !slices.EqualFunc(slices.Concat(sent.Answer, sent.Ns), slices.Concat(got.Answer, got.Ns, got.Extra), func(a, b reference.RR) bool {
		return reference.IsDuplicate(a, b) && b.Header().Ttl == 9
	}) {
		t.Errorf("relayed %v", &got)
	}
	if life := found.expires.Sub(time.Time{}); life != 50*time.Second || string(bytes.Join(found.aliases, nil)) != "edge.example.com" {
		t.Errorf("lives %v, with aliases %q", life, found.aliases)
	}
}

func TestBadQueriesGetTheRightError(t *testing.T) {
	edited := func(edit func(*reference.Msg)) []byte {
		asked := question("a.example")
		edit(asked)
		return packed(asked)
	}
	header := packed(question("a.example"))[:headerBytes]
	for name, c := range map[string]struct {
		packet []byte
		want   rcode
	}{
		"update":        {edited(func(m *reference.Msg) { m.Opcode = reference.OpcodeUpdate }), rcodeNotImplemented},
		"two questions": {edited(func(m *reference.Msg) { m.Question = append(m.Question, m.Question[0]) }), rcodeFormatError},
		"chaos class":   {edited(func(m *reference.Msg) { m.Question[0].Qclass = reference.ClassCHAOS }), rcodeRefused},
		"zone transfer": {packed(question("a.example AXFR")), rcodeRefused},
		"EDNS 1":        {edited(func(m *reference.Msg) { m.SetEdns0(512, false).IsEdns0().SetVersion(1) }), rcodeBadVersion},
		"no question":   {header, rcodeFormatError},
		"pointer loop":  {slices.Concat(header, []byte{1, 'a', 0xc0, headerBytes, 0, 1, 0, 1}), rcodeFormatError},
		"name too long": {slices.Concat(header, bytes.Repeat([]byte{1, 'a'}, 128), []byte{0, 0, 1, 0, 1}), rcodeFormatError},
	} {
		if got := checkQuery(t, c.packet); got != c.want {
			t.Errorf("%s: code %d, want %d", name, got, c.want)
		}
	}
}

func TestDamagedPackets(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	damage := func(packet []byte) []byte {
		packet = bytes.Clone(packet)
		for range random.IntN(3) {
			packet[random.IntN(len(packet))] = byte(random.Uint32() >> random.IntN(32))
		}
		return packet[:min(len(packet), random.IntN(4*len(packet)))]
	}
	reply := sampleResponse()
	for _, sample := range sampleQueries() {
		if problem := checkQuery(t, sample); problem != rcodeOK {
			t.Errorf("%x was refused with code %d", sample, problem)
		}
		for range 5000 {
			checkQuery(t, damage(sample))
			checkResponse(t, damage(reply))
		}
	}
}

func FuzzQuery(f *testing.F) {
	for _, sample := range sampleQueries() {
		f.Add(sample)
	}
	f.Fuzz(func(t *testing.T, packet []byte) { checkQuery(t, packet) })
}

func FuzzResponse(f *testing.F) {
	f.Add(sampleResponse())
	f.Fuzz(func(t *testing.T, message []byte) { checkResponse(t, message) })
}
