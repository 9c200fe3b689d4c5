package firewall

import "testing"

func TestOnlyOffloadingIsRemovedFromAnotherProgramsTable(t *testing.T) {
	ruleset := `{"nftables": [
		{"metainfo": {"json_schema_version": 1}},
		{"table": {"family": "inet", "name": "fw4", "handle": 1}},
		{"flowtable": {"family": "inet", "name": "ft", "table": "fw4", "handle": 9, "hook": "ingress", "prio": 0, "dev": ["lan", "wan"]}},
		{"rule": {"family": "inet", "table": "fw4", "chain": "forward", "handle": 11, "expr": [
			{"match": {"op": "==", "left": {"meta": {"key": "l4proto"}}, "right": {"set": ["tcp", "udp"]}}},
			{"flow": {"op": "add", "flowtable": "@ft"}}]}},
		{"rule": {"family": "inet", "table": "fw4", "chain": "forward", "handle": 12, "comment": "flow", "expr": [{"accept": null}]}}]}`
	want := `{"nftables":[{"delete":{"rule":{"family":"inet","table":"fw4","chain":"forward","handle":11}}},` +
		`{"delete":{"flowtable":{"family":"inet","table":"fw4","name":"ft"}}}]}`
	if got, err := offloadRemoval([]byte(ruleset)); err != nil || string(got) != want {
		t.Errorf("got %s, %v", got, err)
	}
}
