package vpnconf

import (
	"crypto/tls"
	"crypto/x509"
	"encoding/asn1"
	"encoding/hex"
	"encoding/pem"
	"errors"
	"regexp"
	"slices"
	"strings"
)

// SideFiles are the directives whose file may come apart from the configuration.
var SideFiles = []string{"ca", "cert", "key", "tls-auth", "tls-crypt", "tls-crypt-v2"}

// rewriters decode each kind of block and encode it again, so nothing else can ride along in one.
var rewriters = map[string]func(text string) (string, error){
	"ca": certificates, "cert": certificates, "extra-certs": certificates,
	"key": privateKey, "tls-auth": staticKey, "tls-crypt": staticKey, "tls-crypt-v2": clientKey,
	"crl-verify": revocations, "peer-fingerprint": fingerprints,
}

// pemBlocks returns no block at all if one is damaged, which package pem would pass over.
func pemBlocks(text, typeSuffix string) []*pem.Block {
	var blocks []*pem.Block
	for block, rest := pem.Decode([]byte(text)); block != nil; block, rest = pem.Decode(rest) {
		blocks = append(blocks, block)
	}
	if len(blocks) != strings.Count(text, "-----BEGIN ") {
		return nil
	}
	return slices.DeleteFunc(blocks, func(block *pem.Block) bool { return !strings.HasSuffix(block.Type, typeSuffix) })
}

func encode(kind string, content []byte) string {
	return string(pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: content}))
}

// isDER asks less than package x509, which refuses old certificates that OpenVPN takes.
func isDER(content []byte) bool {
	var value asn1.RawValue
	rest, err := asn1.Unmarshal(content, &value)
	return err == nil && len(rest) == 0 && value.Tag == asn1.TagSequence
}

func certificates(text string) (string, error) {
	blocks := pemBlocks(text, "CERTIFICATE")
	if len(blocks) == 0 || slices.ContainsFunc(blocks, func(block *pem.Block) bool { return !isDER(block.Bytes) }) {
		return "", errors.New("does not hold a whole certificate, from BEGIN CERTIFICATE to END CERTIFICATE")
	}
	var written strings.Builder
	for _, block := range blocks {
		written.WriteString(encode("CERTIFICATE", block.Bytes))
	}
	return written.String(), nil
}

func privateKey(text string) (string, error) {
	if strings.Contains(text, "BEGIN ENCRYPTED") || strings.Contains(text, "4,ENCRYPTED") {
		return "", errors.New("is locked with a passphrase. Export it again without one")
	}
	for _, block := range pemBlocks(text, "PRIVATE KEY") {
		if slices.Contains([]string{"PRIVATE KEY", "RSA PRIVATE KEY", "EC PRIVATE KEY"}, block.Type) && isDER(block.Bytes) {
			return encode(block.Type, block.Bytes), nil
		}
	}
	return "", errors.New("does not hold a whole private key, from BEGIN PRIVATE KEY to END PRIVATE KEY")
}

func clientKey(text string) (string, error) {
	const kind = "OpenVPN tls-crypt-v2 client key"
	if blocks := pemBlocks(text, kind); len(blocks) == 1 && len(blocks[0].Bytes) > staticKeyBytes {
		return encode(kind, blocks[0].Bytes), nil
	}
	return "", errors.New("does not hold a whole " + kind)
}

const (
	staticKeyBytes = 256
	staticKeyBegin = "-----BEGIN OpenVPN Static key V1-----"
	staticKeyEnd   = "-----END OpenVPN Static key V1-----"
)

func staticKey(text string) (string, error) {
	_, rest, _ := strings.Cut(text, staticKeyBegin)
	digits, _, _ := strings.Cut(rest, staticKeyEnd)
	key, err := hex.DecodeString(strings.Join(strings.Fields(digits), ""))
	if err != nil || len(key) != staticKeyBytes {
		return "", errors.New("does not hold a whole OpenVPN static key")
	}
	written := staticKeyBegin + "\n"
	for row := range slices.Chunk(key, 16) {
		written += hex.EncodeToString(row) + "\n"
	}
	return written + staticKeyEnd + "\n", nil
}

// revocations returns nothing for a malformed list. Some providers ship one, and OpenVPN would
// refuse every server over it.
func revocations(text string) (string, error) {
	var written strings.Builder
	for _, block := range pemBlocks(text, "X509 CRL") {
		if _, err := x509.ParseRevocationList(block.Bytes); err == nil {
			written.WriteString(encode("X509 CRL", block.Bytes))
		}
	}
	return written.String(), nil
}

var fingerprint = regexp.MustCompile(`(?m)^[[:xdigit:]]{2}(:[[:xdigit:]]{2}){31}$`)

func fingerprints(text string) (string, error) {
	found := fingerprint.FindAllString(text, -1)
	if len(found) == 0 {
		return "", errors.New("does not hold a SHA-256 fingerprint")
	}
	return strings.Join(found, "\n") + "\n", nil
}

// mismatched is false for a pair that Go cannot read, which OpenVPN still may.
func mismatched(certificate, key string) bool {
	_, err := tls.X509KeyPair([]byte(certificate), []byte(key))
	return err != nil && strings.Contains(err.Error(), "does not match")
}
