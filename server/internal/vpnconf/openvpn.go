package vpnconf

import (
	"cmp"
	"maps"
	"net/netip"
	"path"
	"slices"
	"strings"
	"unicode"

	"porchlight/server/internal/wire"
)

const (
	// maxLineBytes is what OpenVPN reads of a line. It would take the rest for another directive.
	maxLineBytes    = 250
	maxAccountBytes = 1000
)

// ParseOpenVPN reads a client file, and returns a configuration written afresh and the directives
// that it left out. sideFiles holds, by the names in SideFiles, the files that the upload refers to.
//
// The result comes through a second time unchanged. It names no device and no password file:
// whoever runs OpenVPN adds --dev, --route-noexec and, with a Username, --auth-user-pass.
func ParseOpenVPN(upload wire.OpenVPN, sideFiles map[string]string) (clean wire.OpenVPN, ignored []string, err error) {
	lines, err := linesOf(FieldConfig, upload.Config)
	if err != nil {
		return clean, nil, err
	}
	if wireGuardLine.MatchString(strings.Join(lines, "\n")) {
		return clean, nil, refuse(FieldConfig, "This is a WireGuard file. Choose WireGuard as the provider, or use an .ovpn file")
	}
	file := openVPNFile{options: map[string]string{}, blocks: map[string]string{}, paths: map[string]string{}}
	if err := file.readAll(lines, 1, &file.servers); err != nil {
		return clean, nil, err
	}
	if err := file.complete(sideFiles); err != nil {
		return clean, nil, err
	}
	if clean, err = file.account(upload); err != nil {
		return wire.OpenVPN{}, nil, err
	}
	if clean.Config = file.write(); len(clean.Config) > MaxBytes {
		return wire.OpenVPN{}, nil, refuse(FieldConfig, "The file and its certificates come to more than 50,000 bytes")
	}
	return clean, file.ignored, nil
}

// openVPNFile is what has passed the allow-list.
type openVPNFile struct {
	servers remoteList
	// options holds whole lines, blocks their content, and paths the files that are only named.
	options, blocks, paths map[string]string
	resolvers              []string
	ciphers                []string
	fallbackCipher         string
	asksPassword           bool
	ownAccount             wire.OpenVPN
	ignored                ignoredList
}

func (f *openVPNFile) readAll(lines []string, firstLine int, servers *remoteList) error {
	directives, err := directivesOf(lines, firstLine)
	if err != nil {
		return err
	}
	for _, d := range directives {
		isAboutServer, err := servers.read(d)
		if !isAboutServer {
			err = f.read(d)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (f *openVPNFile) read(d directive) error {
	switch {
	case hopeless[d.name] != "":
		return refuse(FieldConfig, "%s", hopeless[d.name])
	case rewriters[d.name] != nil:
		return f.readKeys(d)
	case d.body != nil:
		return f.readBlock(d)
	case d.name == "fragment" && slices.Equal(d.args, []string{"0"}):
		return nil // It meant "off" until 2.6, which refuses it.
	case allowed[d.name] != nil:
		return f.keep(d.line, d.name, d.args...)
	case slices.Contains(housekeeping, d.name):
		return nil
	}
	return f.translate(d)
}

func (f *openVPNFile) keep(line int, name string, args ...string) error {
	text := lineOf(name, args...)
	hasOddWord := slices.ContainsFunc(args, func(arg string) bool { return arg == "" || strings.Contains(arg, "\t") })
	if hasOddWord || len(text) > maxLineBytes || !allowed[name].MatchString(strings.Join(args, "\t")) {
		return refuse(FieldConfig, "Line %d: %s has a value that the router's OpenVPN does not take", line, name)
	}
	f.options[name] = text
	return nil
}

// translate handles the directives that are written in another form, and leaves out the rest.
func (f *openVPNFile) translate(d directive) error {
	args := append(slices.Clone(d.args), "", "")
	switch d.name {
	case "dev", "dev-type":
		if strings.HasPrefix(strings.ToLower(args[0]), "tap") {
			return refuse(FieldConfig, "This file bridges two networks (dev tap). The router needs a routed one (dev tun)")
		}
	case "auth-user-pass":
		f.asksPassword = true
	case "cipher", "data-ciphers-fallback":
		if sound := f.soundCiphers(d, args[0]); len(sound) > 0 {
			f.fallbackCipher = sound[0]
		}
	case "data-ciphers", "ncp-ciphers":
		f.ciphers = f.soundCiphers(d, args[0])
	case "keepalive":
		return cmp.Or(f.keep(d.line, "ping", args[0]), f.keep(d.line, "ping-restart", args[1]))
	case "ns-cert-type":
		return f.keep(d.line, "remote-cert-tls", args[0])
	case "tls-remote":
		name := args[0]
		if _, commonName, isSubject := strings.Cut(name, "CN="); isSubject {
			name, _, _ = strings.Cut(commonName, "/")
		}
		return f.keep(d.line, "verify-x509-name", name, "name-prefix")
	case "dhcp-option":
		resolver, err := netip.ParseAddr(args[1])
		if err != nil || !strings.HasPrefix(args[0], "DNS") || resolver.Zone() != "" || len(f.resolvers) == maxAddresses {
			f.ignored.add(d.name, d.line)
		} else {
			f.resolvers = append(f.resolvers, resolver.String())
		}
	default:
		if len(d.args) == 0 && !strings.Contains(d.name, "-") && !slices.Contains(bareWords, d.name) {
			d.name = "" // A lone unknown word may be a password that was pasted in.
		}
		f.ignored.add(d.name, d.line)
	}
	return nil
}

func (f *openVPNFile) soundCiphers(d directive, list string) []string {
	var sound []string
	for cipher := range strings.SplitSeq(strings.ToUpper(list), ":") {
		if cipher = strings.TrimPrefix(cipher, "?"); !soundCipher.MatchString(cipher) {
			f.ignored.add(d.name, d.line)
		} else if !slices.Contains(sound, cipher) {
			sound = append(sound, cipher)
		}
	}
	return sound
}

func (f *openVPNFile) readBlock(d directive) error {
	switch d.name {
	case "connection":
		var own remoteList
		err := f.readAll(d.body, d.line, &own)
		f.servers.remotes = append(f.servers.remotes, own.withDefaults()...)
		return err
	case "auth-user-pass":
		rows := append(slices.DeleteFunc(d.body, func(row string) bool { return row == "" }), "", "")
		f.asksPassword, f.ownAccount = true, wire.OpenVPN{Username: rows[0], Password: rows[1]}
	default:
		f.ignored.add(d.name, d.line)
	}
	return nil
}

func (f *openVPNFile) readKeys(d directive) error {
	if d.name == "peer-fingerprint" && d.body == nil {
		d.body = append([]string{f.blocks[d.name]}, d.args...)
	}
	switch {
	case d.body != nil:
		text, err := rewriters[d.name](strings.Join(d.body, "\n") + "\n")
		if err != nil {
			return refuse(FieldConfig, "Line %d: <%s> %v", d.line, d.name, err)
		}
		if text == "" {
			f.ignored.add(d.name, d.line)
		} else {
			f.blocks[d.name] = text
		}
	case len(d.args) > 0 && slices.Contains(SideFiles, d.name):
		f.paths[d.name] = d.args[0]
		if d.name == "tls-auth" && len(d.args) > 1 {
			return f.keep(d.line, "key-direction", d.args[1])
		}
	default:
		f.ignored.add(d.name, d.line)
	}
	return nil
}

// complete adds the side files, and refuses a file that still lacks something.
func (f *openVPNFile) complete(sideFiles map[string]string) error {
	if len(f.servers.remotes) == 0 {
		return refuse(FieldConfig, "The file names no VPN server: it has no remote line")
	}
	for _, name := range SideFiles {
		if err := f.addSideFile(name, sideFiles[name]); err != nil {
			return err
		}
	}
	wrappings := slices.DeleteFunc([]string{"tls-auth", "tls-crypt", "tls-crypt-v2"}, func(name string) bool { return f.blocks[name] == "" })
	if len(wrappings) > 1 {
		return refuse(FieldConfig, "The file has both %s and %s. OpenVPN takes only one", wrappings[0], wrappings[1])
	}
	if mismatched(f.blocks["cert"], f.blocks["key"]) {
		return refuse(FieldConfig, "The private key does not belong to the client certificate")
	}
	return nil
}

func (f *openVPNFile) addSideFile(name, content string) error {
	implied := name == "ca" && f.blocks["peer-fingerprint"] == "" ||
		name == "cert" && f.blocks["key"]+f.paths["key"] != "" || name == "key" && f.blocks["cert"] != ""
	switch named := f.paths[name]; {
	case f.blocks[name] != "" || named == "" && !implied:
		return nil
	case strings.TrimSpace(content) != "":
	case named != "":
		return refuse(name, "The configuration refers to another file, %.60q. Add it too: it came in the same download",
			path.Base(strings.ReplaceAll(named, `\`, "/")))
	default:
		return refuse(name, "The configuration has no <%s>. Add that file too: it came in the same download", name)
	}
	lines, err := linesOf(name, content)
	if err != nil {
		return err
	}
	if f.blocks[name], err = rewriters[name](strings.Join(lines, "\n") + "\n"); err != nil {
		return refuse(name, "This file %v", err)
	}
	return nil
}

func (f *openVPNFile) account(upload wire.OpenVPN) (wire.OpenVPN, error) {
	account := wire.OpenVPN{
		Username: cmp.Or(strings.TrimSpace(upload.Username), strings.TrimSpace(f.ownAccount.Username)),
		Password: cmp.Or(strings.TrimSpace(upload.Password), strings.TrimSpace(f.ownAccount.Password)),
	}
	needed := f.asksPassword || f.blocks["cert"] == "" || account != wire.OpenVPN{}
	for _, part := range []struct{ field, label, value string }{
		{FieldUsername, "user name", account.Username}, {FieldPassword, "password", account.Password},
	} {
		if needed && part.value == "" {
			return account, refuse(part.field, "This VPN needs a %s. Many providers issue a separate one for routers and manual set-up", part.label)
		}
		if len(part.value) > maxAccountBytes || strings.ContainsFunc(part.value, unicode.IsControl) {
			return account, refuse(part.field, "The %s must be one line of at most %d characters", part.label, maxAccountBytes)
		}
	}
	return account, nil
}

func (f *openVPNFile) write() string {
	var text strings.Builder
	text.WriteString("client\ndev-type tun\nnobind\n")
	if usesTCP := f.servers.write(&text); usesTCP {
		delete(f.options, "fragment") // OpenVPN will not start with both.
	}
	text.WriteString(lineOf("data-ciphers", strings.Join(cipherOffer(f.ciphers, f.fallbackCipher), ":")))
	if f.fallbackCipher != "" {
		text.WriteString(lineOf("data-ciphers-fallback", f.fallbackCipher))
	}
	for _, name := range slices.Sorted(maps.Keys(f.options)) {
		text.WriteString(f.options[name])
	}
	for _, resolver := range f.resolvers {
		text.WriteString(lineOf("dhcp-option", "DNS", resolver))
	}
	for _, name := range slices.Sorted(maps.Keys(f.blocks)) {
		text.WriteString("<" + name + ">\n" + f.blocks[name] + "</" + name + ">\n")
	}
	return text.String()
}
