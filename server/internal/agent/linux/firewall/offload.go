package firewall

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/google/nftables"
)

// StopOffloading removes every flowtable, and the rules that feed it: an offloaded flow passes no
// hook, so it could be neither paused nor counted. It reports whether there was any.
func StopOffloading(ctx context.Context) (found bool, err error) {
	if !anyFlowtable() {
		return false, nil
	}
	ruleset, err := nft(ctx, "", "--json", "--terse", "list", "ruleset")
	if err != nil {
		return true, err
	}
	removal, err := offloadRemoval(ruleset)
	if err != nil {
		return true, err
	}
	_, err = nft(ctx, string(removal), "--json", "-f", "-")
	return true, err
}

func anyFlowtable() bool {
	conn := new(nftables.Conn)
	tables, _ := conn.ListTables()
	return slices.ContainsFunc(tables, func(table *nftables.Table) bool {
		flowtables, _ := conn.ListFlowtables(table) // It fails on a kernel that has no such thing.
		return len(flowtables) > 0
	})
}

// nftObject is as much of a rule or a flowtable, in nft's JSON, as it takes to delete one.
type nftObject struct {
	Family     string                       `json:"family"`
	Table      string                       `json:"table"`
	Chain      string                       `json:"chain,omitempty"`
	Name       string                       `json:"name,omitempty"`
	Handle     int                          `json:"handle,omitempty"`
	Statements []map[string]json.RawMessage `json:"expr,omitempty"`
}

func offloadRemoval(ruleset []byte) ([]byte, error) {
	var listing struct {
		Nftables []struct{ Rule, Flowtable *nftObject }
	}
	if err := json.Unmarshal(ruleset, &listing); err != nil {
		return nil, fmt.Errorf("read the router's ruleset: %w", err)
	}
	type deletion struct {
		Delete map[string]*nftObject `json:"delete"`
	}
	offloads := func(statement map[string]json.RawMessage) bool { return statement["flow"] != nil }
	var rules, flowtables []deletion
	for _, item := range listing.Nftables {
		switch {
		case item.Flowtable != nil:
			item.Flowtable.Handle = 0
			flowtables = append(flowtables, deletion{map[string]*nftObject{"flowtable": item.Flowtable}})
		case item.Rule != nil && slices.ContainsFunc(item.Rule.Statements, offloads):
			item.Rule.Statements = nil
			rules = append(rules, deletion{map[string]*nftObject{"rule": item.Rule}})
		}
	}
	return json.Marshal(map[string][]deletion{"nftables": slices.Concat(rules, flowtables)})
}
