package firewall

import (
	"bytes"
	"context"
	"fmt"
	"net"
	"net/netip"
	"os/exec"
	"strings"
	"time"

	"github.com/google/nftables"
	"github.com/mdlayher/netlink"
	"golang.org/x/sys/unix"
)

const (
	// HeartbeatEvery is how often Heartbeat must be called.
	HeartbeatEvery = time.Second
	// heartbeatLife is how long devices with no filter go without DNS when the agent dies.
	heartbeatLife = 4 * time.Second
	nftLimit      = 30 * time.Second
)

var table = &nftables.Table{Name: tableName, Family: nftables.TableFamilyINet}

// Table is the agent's nftables table. It is not safe for concurrent use.
type Table struct {
	chains []chain
	loaded string
}

// Load puts a Plan in force, whole or not at all.
func (t *Table) Load(ctx context.Context, plan Plan) error {
	chains := plan.chains()
	text := script(chains)
	if text == t.loaded {
		return nil
	}
	if _, err := nft(ctx, text, "-f", "-"); err != nil {
		return err
	}
	t.chains, t.loaded = chains, text
	return nil
}

// Repair loads the last Plan again if another program has removed or added rules, as `fw4 flush` does.
func (t *Table) Repair(ctx context.Context) (repaired bool, err error) {
	if t.intact() {
		return false, nil
	}
	_, err = nft(ctx, t.loaded, "-f", "-")
	return err == nil, err
}

func (t *Table) intact() bool {
	conn, err := nftables.New(nftables.AsLasting())
	if err != nil {
		return false
	}
	defer conn.CloseLasting() //nolint:errcheck // Nothing was written.
	for _, chain := range t.chains {
		rules, err := conn.GetRules(table, &nftables.Chain{Name: chain.name})
		if err != nil || len(rules) != len(chain.rules) {
			return false
		}
	}
	return true
}

// Remove deletes the table, if there is one.
func Remove(ctx context.Context) error {
	_, err := nft(ctx, fmt.Sprintf("add table inet %[1]s\ndelete table inet %[1]s\n", tableName), "-f", "-")
	return err
}

// nft is not stopped with its caller, who then would not know which rules are in force.
func nft(ctx context.Context, input string, arguments ...string) ([]byte, error) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), nftLimit)
	defer cancel()
	var complaint bytes.Buffer
	command := exec.CommandContext(ctx, "nft", arguments...)
	command.Stdin, command.Stderr = strings.NewReader(input), &complaint
	output, err := command.Output()
	if err != nil {
		firstLine, _, _ := strings.Cut(complaint.String(), "\n")
		return nil, fmt.Errorf("the router's firewall refused the rules (nft: %w) %s", err, firstLine)
	}
	return output, nil
}

// Heartbeat sends everybody's DNS to the filter for a few seconds more. When it stops, devices with
// no filter and no VPN go back to the resolver that they asked for.
//
// It is an empty packet that a rule takes note of. A transaction every second would keep restarting
// any other program that lists a large ruleset.
func Heartbeat(dnsPort int) error {
	conn, err := net.DialUDP("udp4", nil, &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1), Port: dnsPort})
	if err != nil {
		return err
	}
	defer conn.Close()
	_, err = conn.Write(nil)
	return err
}

// StopHeartbeat ends the last Heartbeat at once.
func StopHeartbeat() error {
	conn := new(nftables.Conn)
	conn.FlushSet(&nftables.Set{Table: table, Name: answeringSet})
	return conn.Flush()
}

// Traffic is bytes that crossed the router. A packet on its way in has only an address to go by.
type Traffic struct {
	SentByMAC         map[string]int64
	ReceivedByAddress map[netip.Addr]int64
}

// TakeTraffic reads the counters and starts them again. As the kernel holds only what is untaken, a
// restarted agent needs no earlier reading, and a rebooted router cannot be misread.
func TakeTraffic() (Traffic, error) {
	traffic := Traffic{SentByMAC: map[string]int64{}, ReceivedByAddress: map[netip.Addr]int64{}}
	conn, err := nftables.New(nftables.AsLasting())
	if err != nil {
		return traffic, err
	}
	defer conn.CloseLasting() //nolint:errcheck // Flush has reported on every write.
	for _, name := range []string{sentSet, received4Set, received6Set} {
		set := &nftables.Set{Table: table, Name: name}
		elements, err := conn.GetSetElements(set)
		if err != nil {
			return traffic, err
		}
		conn.FlushSet(set)
		if err := conn.Flush(); err != nil {
			return traffic, err
		}
		for _, element := range elements {
			if element.Counter == nil {
				continue
			}
			if address, ok := netip.AddrFromSlice(element.Key); ok {
				traffic.ReceivedByAddress[address] = int64(element.Counter.Bytes)
			} else {
				traffic.SentByMAC[net.HardwareAddr(element.Key).String()] = int64(element.Counter.Bytes)
			}
		}
	}
	return traffic, nil
}

// Watch calls changed whenever any program changes any rule, until ctx ends.
func Watch(ctx context.Context, changed func()) error {
	conn, err := netlink.Dial(unix.NETLINK_NETFILTER, &netlink.Config{Groups: 1 << (unix.NFNLGRP_NFTABLES - 1)})
	if err != nil {
		return err
	}
	defer conn.Close()
	defer context.AfterFunc(ctx, func() { conn.Close() })()
	for ctx.Err() == nil {
		messages, err := conn.Receive()
		if err != nil { // The queue overflowed, so anything may have happened.
			changed()
		}
		for _, message := range messages {
			switch message.Header.Type & 0xff {
			case unix.NFT_MSG_DELTABLE, unix.NFT_MSG_DELRULE, unix.NFT_MSG_NEWRULE:
				changed()
			}
		}
	}
	return nil
}
