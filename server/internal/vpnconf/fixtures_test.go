package vpnconf_test

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/hex"
	"encoding/pem"
	"errors"
	"math/big"
	"strings"
	"testing"
	"time"

	"porchlight/server/internal/vpnconf"
)

const staticKeyTitle = "#\n# 2048 bit OpenVPN static key\n#\n"

var (
	certificate, certificateKey = newCertificate()
	_, strangersKey             = newCertificate()
	staticKey                   = staticKeyTitle + "-----BEGIN OpenVPN Static key V1-----\n" +
		strings.Repeat(hex.EncodeToString([]byte(rand.Text()[:16]))+"\n", 16) + "-----END OpenVPN Static key V1-----\n"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func newCertificate() (certificate, key string) {
	private := must(ecdsa.GenerateKey(elliptic.P256(), rand.Reader))
	template := &x509.Certificate{
		SerialNumber: big.NewInt(1), Subject: pkix.Name{CommonName: "Example VPN"}, IsCA: true, BasicConstraintsValid: true,
		NotBefore: time.Now().Add(-time.Hour), NotAfter: time.Now().Add(time.Hour),
	}
	encode := func(kind string, content []byte) string {
		return string(pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: content}))
	}
	return encode("CERTIFICATE", must(x509.CreateCertificate(rand.Reader, template, template, private.Public(), private))),
		encode("PRIVATE KEY", must(x509.MarshalPKCS8PrivateKey(private)))
}

func block(name, content string) string { return "<" + name + ">\n" + content + "</" + name + ">\n" }

// resaved are the ways in which editors and browsers change a file without changing its meaning.
var resaved = map[string]func(string) string{
	"BOM":             func(text string) string { return "\ufeff" + text },
	"CRLF":            func(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") },
	"CR":              func(text string) string { return strings.ReplaceAll(text, "\n", "\r") },
	"no last newline": func(text string) string { return strings.TrimRight(text, "\n") },
	"indented":        func(text string) string { return strings.ReplaceAll(text, "\n", " \t\n\u00a0  ") },
	"blank lines":     func(text string) string { return "\n" + strings.ReplaceAll(text, "\n", "\n\n") },
}

func wantRefusal(t *testing.T, err error, field, cause string) {
	t.Helper()
	refusal, ok := errors.AsType[*vpnconf.Error](err)
	if !ok || refusal.Field != field || !strings.Contains(refusal.Message, cause) {
		t.Errorf("got %#v, want a refusal of %s that says %q", err, field, cause)
	}
}
