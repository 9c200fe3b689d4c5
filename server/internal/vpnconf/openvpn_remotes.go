package vpnconf

import (
	"cmp"
	"net"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"porchlight/server/internal/wire"
)

// maxRemotes is the most that OpenVPN takes.
const maxRemotes = 64

var protocolName = regexp.MustCompile(`^(udp[46]?|tcp[46]?)(-client)?$`)

// remote is a server to try. An empty part takes the file's default.
type remote struct{ host, port, protocol string }

// remoteList is the servers of a file, or of one of its <connection> blocks.
type remoteList struct {
	remotes  []remote
	defaults remote
}

// read reports whether the directive is one of those that say where the server is.
func (l *remoteList) read(d directive) (bool, error) {
	args := append(slices.Clone(d.args), "", "", "")
	switch d.name {
	case "remote":
		server := remote{host: strings.ToLower(args[0])}
		if !IsHost(server.host) {
			return true, refuse(FieldConfig, "Line %d: remote must name a server, such as remote vpn.example.com 1194", d.line)
		}
		err := server.set(d.line, args[1], args[2])
		l.remotes = append(l.remotes, server)
		return true, err
	case "port", "rport":
		return true, l.defaults.set(d.line, args[0], "")
	case "proto":
		return true, l.defaults.set(d.line, "", args[0])
	}
	return false, nil
}

func (r *remote) set(line int, port, protocol string) error {
	if port != "" {
		number, ok := numberIn(port, 1, 65535)
		if !ok {
			return refuse(FieldConfig, "Line %d: the port must be a number from 1 to 65535", line)
		}
		r.port = strconv.Itoa(number)
	}
	if protocol != "" {
		match := protocolName.FindStringSubmatch(strings.ToLower(protocol))
		if match == nil {
			return refuse(FieldConfig, "Line %d: the protocol must be udp or tcp", line)
		}
		r.protocol = match[1]
	}
	return nil
}

// withDefaults returns the servers with the list's own port and protocol filled in.
func (l *remoteList) withDefaults() []remote {
	filled := make([]remote, len(l.remotes))
	for i, r := range l.remotes {
		filled[i] = remote{r.host, cmp.Or(r.port, l.defaults.port), cmp.Or(r.protocol, l.defaults.protocol)}
	}
	return filled
}

func (l *remoteList) write(to *strings.Builder) (usesTCP bool) {
	for _, r := range l.withDefaults()[:min(len(l.remotes), maxRemotes)] {
		to.WriteString(lineOf("remote", r.host, cmp.Or(r.port, "1194"), cmp.Or(r.protocol, "udp")))
		usesTCP = usesTCP || strings.HasPrefix(r.protocol, "tcp")
	}
	return usesTCP
}

// FirstRemote returns the host and port of the first server in a result of ParseOpenVPN.
func FirstRemote(clean wire.OpenVPN) string {
	for line := range strings.Lines(clean.Config) {
		if words := wordsOf(line); len(words) > 2 && words[0] == "remote" {
			return net.JoinHostPort(words[1], words[2])
		}
	}
	return ""
}
