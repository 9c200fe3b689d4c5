package dns

import (
	"context"
	"net/netip"
	"time"

	"porchlight/server/internal/wire"
)

// nowhere is the answer for a blocked name. Unlike "no such name", it does not send a device on to
// its search domains or its next resolver.
var nowhere = []netip.Addr{netip.IPv4Unspecified(), netip.IPv6Unspecified()}

// plan is the work left for a question that the rules alone do not answer.
type plan struct {
	policy policy
	route  *route
	lookup lookup
	// rewritten is set when the lookup is for another name than the client's.
	rewritten bool
}

// answerAtOnce replies if it can without waiting, and otherwise returns done as false. A nil reply
// that is done means silence.
func (f *Filter) answerAtOnce(buffer, packet []byte, q *query, from netip.Addr, now time.Time) (reply []byte, done bool) {
	if !isQuery(packet) {
		return nil, true
	}
	who, known := f.clients.known(from, now)
	if !known || !who.onLAN {
		return nil, known
	}
	if problem := q.parse(packet); problem != rcodeOK {
		return q.emptyReply(buffer, problem), true
	}
	reply, _ = f.answerLocally(buffer, q, who.Client, now)
	return reply, reply != nil
}

// answer waits as long as it must to learn who asks and what the upstream says. Nil means silence.
func (f *Filter) answer(ctx context.Context, packet []byte, from netip.Addr, overTCP bool) []byte {
	if !isQuery(packet) {
		return nil
	}
	who := f.clients.find(ctx, from, f.now)
	if !who.onLAN {
		return nil
	}
	q := new(query)
	if problem := q.parse(packet); problem != rcodeOK {
		return q.emptyReply(nil, problem)
	}
	if overTCP {
		q.limit = maxTCPBytes
	}
	reply, todo := f.answerLocally(nil, q, who.Client, f.now())
	if reply != nil {
		return reply
	}
	found, err := todo.route.resolve(ctx, &todo.lookup, f.now)
	if err != nil {
		f.log.Debug("a DNS look-up failed", "error", err)
		return q.emptyReply(nil, rcodeServerFailure)
	}
	f.mu.RLock()
	defer f.mu.RUnlock()
	return f.relay(nil, q, who.Client, &todo, found, f.now())
}

// answerLocally holds the order of the filter's steps. The cache comes last, so that one device's
// answer never carries another past its rules. A nil reply leaves the plan to be carried out.
func (f *Filter) answerLocally(buffer []byte, q *query, client Client, now time.Time) ([]byte, plan) {
	f.mu.RLock()
	defer f.mu.RUnlock()
	name := q.name()
	todo := plan{policy: f.rules.policyOf(client), route: f.wan, lookup: lookup{
		wireName: q.wireName(), qtype: q.qtype, dnssecOK: q.dnssecOK, checkingDisabled: q.flags&flagCheckingDisabled != 0,
	}}
	if todo.policy.vpn && f.tunnel != nil {
		todo.route = f.tunnel
	}

	if code, refuses := todo.policy.refusesDetour(name); refuses {
		return q.emptyReply(buffer, code), todo
	}
	if list := f.blockedBy(todo.policy, name); list != "" {
		return f.block(buffer, q, client, list), todo
	}
	if edition := todo.policy.filteredEdition(name); edition != nil {
		if q.qtype != typeA && q.qtype != typeAAAA {
			return q.aliasReply(buffer, edition, nil, maxClientTTL), todo
		}
		todo.lookup, todo.rewritten = lookup{wireName: edition, qtype: q.qtype}, true
	} else if moved := f.rules.relocationOf(name); moved != nil {
		if len(moved.proxies) > 0 && carriesAddresses(q.qtype) {
			return q.addressReply(buffer, moved.proxies, maxClientTTL), todo
		}
		todo.lookup.resolver = moved.resolver
	}
	if found := todo.route.cached(&todo.lookup, now); found != nil {
		return f.relay(buffer, q, client, &todo, found, now), todo
	}
	return nil, todo
}

func carriesAddresses(qtype uint16) bool {
	return qtype == typeA || qtype == typeAAAA || qtype == typeHTTPS || qtype == typeSVCB || qtype == typeAny
}

// relay turns an upstream's response into this client's reply. The caller holds f.mu.
func (f *Filter) relay(buffer []byte, q *query, client Client, todo *plan, found *response, now time.Time) []byte {
	if todo.rewritten {
		return q.aliasReply(buffer, todo.lookup.wireName, found.addresses, found.clientTTL(now))
	}
	for _, alias := range found.aliases {
		if list := f.blockedBy(todo.policy, alias); list != "" {
			return f.block(buffer, q, client, list)
		}
	}
	return q.relayedReply(buffer, found, found.clientTTL(now))
}

// blockedBy names the list that blocks a name under a policy, if one does. The caller holds f.mu.
func (f *Filter) blockedBy(p policy, name []byte) wire.ListKind {
	switch {
	case p.malware && f.lists[wire.ListMalware].Blocks(name):
		return wire.ListMalware
	case p.ads && f.lists[wire.ListAds].Blocks(name):
		return wire.ListAds
	case p.adult && f.lists[wire.ListAdult].Blocks(name):
		return wire.ListAdult
	case p.filtered && f.lists[wire.ListBypass].Blocks(name):
		return wire.ListBypass
	}
	return ""
}

func (f *Filter) block(buffer []byte, q *query, client Client, list wire.ListKind) []byte {
	// Devices send these two beside each A question; counting them would treble the figures.
	if q.qtype != typeAAAA && q.qtype != typeHTTPS {
		f.clients.countBlock(client.MAC, list)
	}
	return q.addressReply(buffer, nowhere, blockedTTL)
}
