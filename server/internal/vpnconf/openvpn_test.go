package vpnconf_test

import (
	"bytes"
	"context"
	"fmt"
	"math/rand/v2"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"porchlight/server/internal/vpnconf"
	"porchlight/server/internal/wire"
)

// shapes are files as providers ship them, with what is left out of each. HOST and PORT stand for the server.
var shapes = map[string]struct {
	text    string
	ignored []string
}{
	"scripts and removed options": {`; no client line
dev tun
proto udp
remote HOST PORT
remote "HOST" 'PORT' udp4 ; second
--remote-random
cipher aes-256-cbc
auth SHA512
comp-lzo
keepalive 10 60
ping-exit 30
fragment 1300
mssfix
ns-cert-type server
verify-x509-name "C=CH, O=Example \"VPN\", CN=server" subject
auth-user-pass /etc/openvpn/credentials
script-security 2
up /etc/openvpn/update-resolv-conf
down /etc/openvpn/update-resolv-conf
ncp-disable
keysize 256
key-method 2
setenv opt block-outside-dns
block-outside-dns
redirect-gateway def1
dhcp-option DNS 10.8.0.1
key-direction 1
` + block("ca", "Certificate:\n    Data: as openssl prints it\n"+certificate) + block("tls-auth", staticKey),
		[]string{"ping-exit", "script-security", "up", "down", "ncp-disable", "keysize", "key-method", "setenv", "block-outside-dns", "redirect-gateway"}},
	"client certificate": {"client\nremote HOST\nport PORT\ntls-version-min 1.2\nremote-cert-tls server\ncompress\nfragment 0\nremote-cert-ku 0x00a0 88\n" +
		"data-ciphers AES-128-GCM:?CHACHA20-POLY1305\ntls-cipher \"DEFAULT:@SECLEVEL=0\"\nreneg-sec 0\ntun-mtu 1500\ntun-mtu-extra 32\n" +
		block("ca", certificate) + block("cert", certificate) + block("key", certificateKey) + block("tls-crypt", staticKey), nil},
	"connection blocks, Blowfish and a broken revocation list": {"client\ncipher BF-CBC\nauth-user-pass\ntls-remote /C=SE/CN=server/x=y\n" +
		block("connection", "remote HOST\nport PORT\nhttp-proxy proxy.example 8080\nplugin /tmp/x.so\n") +
		block("crl-verify", "-----BEGIN X509 CRL-----\nMAA=\n-----END X509 CRL-----\n") + "<ca>" + strings.TrimSpace(certificate) + "</ca>\n",
		[]string{"cipher", "http-proxy", "plugin", "crl-verify"}},
}

func fileOf(shape, host, port string) string {
	return strings.NewReplacer("HOST", host, "PORT", port).Replace(shapes[shape].text)
}

func parse(text string) (wire.OpenVPN, []string, error) {
	return vpnconf.ParseOpenVPN(wire.OpenVPN{Config: text, Username: "user", Password: "secret"}, nil)
}

var smallest = "remote vpn.example.com\n" + block("ca", certificate)

func TestOpenVPNIsWrittenAfresh(t *testing.T) {
	want := `client
dev-type tun
nobind
remote vpn.example.com 443 udp
remote vpn.example.com 443 udp4
data-ciphers AES-256-GCM:AES-128-GCM:CHACHA20-POLY1305:AES-256-CBC
data-ciphers-fallback AES-256-CBC
auth SHA512
comp-lzo
fragment 1300
key-direction 1
mssfix
ping 10
ping-restart 60
remote-cert-tls server
remote-random
verify-x509-name "C=CH, O=Example \"VPN\", CN=server" subject
dhcp-option DNS 10.8.0.1
` + block("ca", certificate) + block("tls-auth", strings.TrimPrefix(staticKey, staticKeyTitle))
	for name, resave := range resaved {
		if clean, _, err := parse(resave(fileOf("scripts and removed options", "vpn.example.com", "443"))); err != nil || clean.Config != want {
			t.Errorf("%s: got %v and\n%s", name, err, clean.Config)
		}
	}
}

// Each file names a loopback socket as its server, and real OpenVPN must get as far as greeting it.
func TestOpenVPNStartsOnTheResult(t *testing.T) {
	for name, shape := range shapes {
		t.Run(name, func(t *testing.T) {
			server := must(net.ListenPacket("udp", "127.0.0.1:0"))
			defer server.Close()
			host, port, _ := net.SplitHostPort(server.LocalAddr().String())
			clean, ignored, err := parse(fileOf(name, host, port))
			if err != nil || !slices.Equal(ignored, shape.ignored) {
				t.Fatalf("got %q, %v", ignored, err)
			}
			config, account := filepath.Join(t.TempDir(), "config"), filepath.Join(t.TempDir(), "account")
			for path, content := range map[string]string{config: clean.Config, account: clean.Username + "\n" + clean.Password + "\n"} {
				if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
					t.Fatal(err)
				}
			}
			ctx, stop := context.WithTimeout(t.Context(), 30*time.Second)
			defer stop()
			var log bytes.Buffer
			openvpn := exec.CommandContext(ctx, "openvpn", "--config", config, "--dev", "unused0", "--route-noexec", "--auth-user-pass", account)
			openvpn.Stdout, openvpn.Stderr = &log, &log
			ended := make(chan error)
			go func() { err := openvpn.Run(); server.Close(); ended <- err }()
			_, _, silence := server.ReadFrom(make([]byte, 2000))
			stop()
			if err := <-ended; silence != nil {
				t.Fatalf("OpenVPN sent nothing: %v\n%s", err, &log)
			}
		})
	}
}

func TestOpenVPNRefusals(t *testing.T) {
	for cause, text := range map[string]string{
		"This is a WireGuard file":       wireGuardFile,
		"zip archive":                    "PK\x03\x04",
		"no remote line":                 block("ca", certificate),
		"Line 2: <ca> is never closed":   strings.TrimSuffix(smallest, "</ca>\n"),
		"<ca> does not hold a whole":     "remote a.example\n" + block("ca", certificate[:200]+"\n"),
		"<tls-auth> does not hold a":     smallest + block("tls-auth", strings.Replace(staticKey, "V1-----\n", "V1-----\n00", 1)),
		"Line 1: the port must be":       "remote a.example 70000\n" + smallest,
		"Line 1: the protocol must be":   "proto tcp-server\n" + smallest,
		"Line 1: remote must name":       "remote \"a.example\\\" --up x\"\n" + smallest,
		"Line 1: auth has a value":       "auth SHA256 --up x\n" + smallest,
		"verify-x509-name has a value":   "verify-x509-name '" + strings.Repeat(`\`, 200) + "'\n" + smallest,
		"dev tap":                        "dev tap0\n" + smallest,
		"for a VPN server":               "server 10.8.0.0 255.255.255.0\n" + smallest,
		"obfuscated":                     "scramble obfuscate x\n" + smallest,
		"one-time code":                  "static-challenge Code 1\n" + smallest,
		"locked with a passphrase":       smallest + block("key", strings.ReplaceAll(certificateKey, "PRIVATE", "ENCRYPTED PRIVATE")),
		"does not belong to the client":  smallest + block("cert", certificate) + block("key", strangersKey),
		"both tls-auth and tls-crypt":    smallest + block("tls-auth", staticKey) + block("tls-crypt", staticKey),
		"<connection> is never closed":   strings.Repeat("<connection>\n", 3000) + "</connection>\n",
		"file is larger than 50,000 byt": smallest + strings.Repeat("#", vpnconf.MaxBytes),
	} {
		_, _, err := parse(text)
		wantRefusal(t, err, vpnconf.FieldConfig, cause)
	}
}

func TestOpenVPNAsksForWhatIsMissing(t *testing.T) {
	upload := wire.OpenVPN{Config: "remote a.example\nca \"C:\\\\VPN\\\\ca.crt\"\ntls-auth ta.key 1\nauth-user-pass\n"}
	sideFiles := map[string]string{}
	refused := func(field, cause string) {
		t.Helper()
		_, _, err := vpnconf.ParseOpenVPN(upload, sideFiles)
		wantRefusal(t, err, field, cause)
	}
	refused("ca", `"ca.crt"`)
	sideFiles["ca"] = staticKey
	refused("ca", "does not hold a whole certificate")
	sideFiles["ca"] = "\ufeff" + strings.ReplaceAll(certificate, "\n", "\r\n")
	refused("tls-auth", `"ta.key"`)
	sideFiles["tls-auth"] = staticKey
	refused("username", "needs a user name")
	upload.Username = " me "
	refused("password", "needs a password")
	upload.Password = "one\ntwo"
	refused("password", "one line")
	upload.Password = "secret\r\n"

	clean, _, err := vpnconf.ParseOpenVPN(upload, sideFiles)
	if err != nil || clean.Username != "me" || clean.Password != "secret" ||
		!strings.Contains(clean.Config, "key-direction 1\n"+block("ca", certificate)+"<tls-auth>") {
		t.Errorf("got %+v, %v", clean, err)
	}
}

func TestOpenVPNAccounts(t *testing.T) {
	inline, _, err := vpnconf.ParseOpenVPN(wire.OpenVPN{Config: smallest + block("auth-user-pass", "me\nsecret\n")}, nil)
	if err != nil || inline.Username != "me" || inline.Password != "secret" || strings.Contains(inline.Config, "secret") {
		t.Errorf("an inline account gave %+v, %v", inline, err)
	}
	if _, _, err := vpnconf.ParseOpenVPN(wire.OpenVPN{Config: fileOf("client certificate", "a.example", "1")}, nil); err != nil {
		t.Errorf("a client certificate needs no password, but: %v", err)
	}
	if _, ignored, _ := parse("hunter\n" + smallest); !slices.Equal(ignored, []string{"line 1"}) {
		t.Errorf("a stray word was reported as %q", ignored)
	}
}

func TestFragmentIsLeftOutOverTCP(t *testing.T) {
	clean, _, err := parse("proto tcp-client\nfragment 1300\n" + smallest)
	if err != nil || strings.Contains(clean.Config, "fragment") || !strings.Contains(clean.Config, "remote vpn.example.com 1194 tcp\n") {
		t.Errorf("got %v and\n%s", err, clean.Config)
	}
}

// dangerous is every directive that runs a program, loads code, touches a file or a socket, or takes the routes.
var dangerous = strings.Fields(`up down route-up route-pre-down ipchange tls-verify tls-crypt-v2-verify auth-user-pass-verify
	client-connect client-disconnect client-crresponse learn-address iproute script-security dns-updown plugin engine providers
	pkcs11-providers config askpass capath client-config-dir dev-node dh extra-certs crl-verify auth-user-pass http-proxy-user-pass
	http-proxy socks-proxy management log log-append status writepid replay-persist tls-export-cert tmp-dir genkey port-share cd
	chroot daemon user group setcon syslog dev route redirect-gateway ifconfig mark bind-dev pull-filter setenv ignore-unknown-option`)

// checkHarmless holds for every file that is accepted.
func checkHarmless(t *testing.T, clean wire.OpenVPN) {
	t.Helper()
	for line := range strings.Lines(clean.Config) {
		if name, _, _ := strings.Cut(strings.TrimSpace(line), " "); len(line) > 255 || slices.Contains(dangerous, strings.TrimPrefix(name, "--")) {
			t.Fatalf("the result has the line %q", line)
		}
	}
	if again, ignored, err := vpnconf.ParseOpenVPN(clean, nil); err != nil || len(ignored) > 0 || again != clean {
		t.Fatalf("%s\ncame back as %q, %v and\n%s", clean.Config, ignored, err, again.Config)
	}
}

func TestNoDangerousDirectiveSurvivesAnyWrapping(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	wrappings := []string{"%s /x\n", "--%s /x\n", "setenv opt %s /x\n", "<connection>\n%s /x\n</connection>\n", "\"%s\" /x\n", "ping 5\r%s /x\n"}
	want, _, _ := parse(smallest + "ping 5\n")
	for range 300 {
		text := smallest + "ping 5\n"
		for range 5 {
			text += fmt.Sprintf(wrappings[random.IntN(len(wrappings))], dangerous[random.IntN(len(dangerous))])
		}
		text = strings.Replace(text, "</ca>", "up /x\n</ca>", 1)
		clean, _, err := parse(text)
		if err != nil || clean != want {
			t.Fatalf("%s\ngave %v and\n%s", text, err, clean.Config)
		}
	}
}

func FuzzParseOpenVPN(f *testing.F) {
	for name := range shapes {
		f.Add(fileOf(name, "vpn.example.com", "1194"))
	}
	f.Add("remote a 1 tcp\nverify-x509-name 'a b' name\npeer-fingerprint " + strings.Repeat("AB:", 31) + "CD\n")
	f.Fuzz(func(t *testing.T, text string) {
		if clean, _, err := parse(text); err == nil {
			checkHarmless(t, clean)
		}
	})
}
