package blocklist

import (
	"net/netip"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/idna"
)

// parseLine reads one line of a list:
//
//	0.0.0.0 a.example b.example             hosts file: those names alone
//	a.example                               a bare name
//	*.a.example  or  .a.example             the name and its subdomains, as are all below
//	||a.example^                            Adblock; @@ before it makes an exception
//	address=/a.example/#                    dnsmasq; also local= and server=
//	local-zone: "a.example" always_nxdomain Unbound
//	a.example CNAME .                       response policy zone: the name alone, unless starred
//
// ok is false for a line in none of these forms. Comments, and rules that only a browser can apply,
// are understood and give no names.
func parseLine(line string, bare BareNames) (names []string, meaning rule, ok bool) {
	line = strings.ToLower(strings.TrimSpace(line))
	switch {
	case line == "" || strings.ContainsRune("#!;[$", rune(line[0])) || line == "server:":
		return nil, noRule, true
	case strings.HasPrefix(line, "|") || strings.HasPrefix(line, "@@"):
		return parseAdblock(line)
	case strings.HasPrefix(line, "address=/") || strings.HasPrefix(line, "local=/") || strings.HasPrefix(line, "server=/"):
		return parseDnsmasq(line)
	}

	content, comment, _ := strings.Cut(line, "#")
	fields := strings.Fields(content)
	switch {
	case len(fields) == 1 && fields[0] == content && hidesElement(comment):
		return nil, noRule, true
	case len(fields) == 1 && bare == ExactOnly:
		return parseStarred(fields[0], blockName)
	case len(fields) == 1:
		return parseStarred(fields[0], blockSubtree)
	case len(fields) == 3 && fields[1] == "cname" && fields[2] == ".":
		return parseStarred(fields[0], blockName)
	case len(fields) == 3 && fields[0] == "local-zone:":
		if strings.Contains(fields[2], "transparent") || fields[2] == "nodefault" || fields[2] == "inform" {
			return nil, noRule, true
		}
		return validNames([]string{strings.Trim(fields[1], `"`)}, blockSubtree)
	}
	return parseHosts(fields)
}

// hidesElement recognises what follows the first # in a rule such as "news.example##.banner", which
// must not be taken for a name and a comment.
func hidesElement(rest string) bool {
	return strings.HasPrefix(strings.TrimLeft(rest, "@?$%"), "#")
}

func parseStarred(name string, unstarred rule) ([]string, rule, bool) {
	if parent, starred := strings.CutPrefix(strings.TrimPrefix(name, "*"), "."); starred {
		return validNames([]string{parent}, blockSubtree)
	}
	// A lone word is a heading or "localhost", never a wish to block a whole top-level domain.
	if !hasParent(name) {
		return nil, noRule, false
	}
	return validNames([]string{name}, unstarred)
}

func parseHosts(fields []string) ([]string, rule, bool) {
	if _, err := netip.ParseAddr(fields[0]); err != nil {
		return nil, noRule, false
	}
	if !isSink(fields[0]) {
		return nil, noRule, true
	}
	names, _, _ := validNames(slices.DeleteFunc(fields[1:], func(name string) bool {
		return !hasParent(name) || name == "localhost.localdomain"
	}), blockName)
	return names, blockName, true
}

func parseAdblock(line string) ([]string, rule, bool) {
	meaning := blockSubtree
	line, exception := strings.CutPrefix(strings.Fields(line)[0], "@@")
	if exception {
		meaning = allowSubtree
	}
	pattern, options, _ := strings.Cut(line, "$")
	name, fromDomain := strings.CutPrefix(pattern, "||")
	name, toDomainEnd := strings.CutSuffix(strings.TrimSuffix(name, "|"), "^")
	if !fromDomain || !toDomainEnd || options != "" && options != "important" && options != "all" {
		return nil, noRule, true
	}
	names, _, _ := validNames([]string{strings.TrimPrefix(name, "*.")}, meaning)
	return names, meaning, true
}

func parseDnsmasq(line string) ([]string, rule, bool) {
	parts := strings.Split(strings.Fields(line)[0], "/")
	target := parts[len(parts)-1]
	if blocks := target == "" || parts[0] == "address=" && (target == "#" || isSink(target)); !blocks {
		return nil, noRule, true
	}
	return validNames(parts[1:len(parts)-1], blockSubtree)
}

// isSink tells an address that blocks a name from one that moves it elsewhere.
func isSink(address string) bool {
	addr, err := netip.ParseAddr(address)
	return err == nil && (addr.IsUnspecified() || addr.IsLoopback())
}

func hasParent(name string) bool { return strings.Contains(strings.Trim(name, "."), ".") }

func validNames(candidates []string, meaning rule) ([]string, rule, bool) {
	names := candidates[:0]
	for _, candidate := range candidates {
		if name, ok := CleanName(candidate); ok {
			names = append(names, name)
		}
	}
	return names, meaning, len(names) > 0
}

// CleanName gives a domain name as devices ask for it: in lower case and ASCII, with no final dot.
func CleanName(name string) (clean string, ok bool) {
	name = strings.ToLower(strings.TrimSuffix(name, "."))
	if strings.ContainsFunc(name, func(r rune) bool { return r >= utf8.RuneSelf }) {
		var err error
		if name, err = idna.Lookup.ToASCII(name); err != nil {
			return "", false
		}
	}
	var label string
	for label = range strings.SplitSeq(name, ".") {
		if label == "" || len(label) > 63 || strings.ContainsFunc(label, outsideHostNames) {
			return "", false
		}
	}
	isAddress := strings.Trim(label, "0123456789") == ""
	return name, len(name) <= 253 && !isAddress
}

func outsideHostNames(r rune) bool {
	return (r < 'a' || r > 'z') && (r < '0' || r > '9') && r != '-' && r != '_'
}
