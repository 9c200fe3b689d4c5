package node

import (
	"context"
	"crypto/tls"
	"errors"
	"net/url"
	"strings"

	"golang.org/x/crypto/acme"
	"golang.org/x/crypto/acme/autocert"

	"porchlight/server/internal/secret"
	"porchlight/server/internal/store"
)

// TLS says how a node that is not behind a proxy gets its certificate.
type TLS struct {
	AutoTLS       bool   `name:"auto-tls" help:"Get and renew a certificate for the public URL from Let's Encrypt, accepting its terms. Port 443 must reach this server."`
	ACMEDirectory string `name:"acme-directory" placeholder:"URL" help:"Another ACME authority for --auto-tls."`
	TLSCert       string `name:"tls-cert" placeholder:"FILE" help:"Your own certificate chain, read at start."`
	TLSKey        string `name:"tls-key" placeholder:"FILE" help:"The key of that certificate."`
}

func (t TLS) check(publicURL string, check func(flag string, err error)) {
	ownCertificate := t.TLSCert != "" || t.TLSKey != ""
	switch {
	case t.AutoTLS && ownCertificate:
		check("auto-tls", errors.New("cannot be used with --tls-cert"))
	case (t.AutoTLS || ownCertificate) && !strings.HasPrefix(publicURL, "https://"):
		check("public-url", errors.New("must begin with https:// when this server does TLS"))
	}
	if ownCertificate {
		if _, err := tls.LoadX509KeyPair(t.TLSCert, t.TLSKey); err != nil {
			check("tls-cert", errors.New("and --tls-key must name a certificate and its key: "+err.Error()))
		}
	}
	check("acme-directory", checkLink(t.ACMEDirectory))
}

// tlsConfig returns nil for a node that speaks plain HTTP.
func (n *Node) tlsConfig() (*tls.Config, error) {
	switch config := n.Config; {
	case config.TLSCert != "":
		certificate, err := tls.LoadX509KeyPair(config.TLSCert, config.TLSKey)
		return &tls.Config{Certificates: []tls.Certificate{certificate}, NextProtos: []string{"h2", "http/1.1"}}, err
	case config.AutoTLS:
		public, err := url.Parse(config.PublicURL)
		if err != nil {
			return nil, err
		}
		manager := &autocert.Manager{
			Prompt: autocert.AcceptTOS, HostPolicy: autocert.HostWhitelist(public.Hostname()),
			Cache: certificateStore{n.DB, n.Keys}, Client: &acme.Client{DirectoryURL: config.ACMEDirectory},
		}
		return manager.TLSConfig(), nil
	}
	return nil, nil
}

// certificateStore keeps certificates in the database, where every node and the backup find them.
type certificateStore struct {
	db   *store.DB
	keys *secret.Keyring
}

const certificatePrefix = "acme/"

func (s certificateStore) Get(ctx context.Context, name string) ([]byte, error) {
	row, err := store.One[struct{ Value string }](
		s.db.Read(ctx).Table("installation").Where("name = ?", certificatePrefix+name), autocert.ErrCacheMiss)
	if err != nil {
		return nil, err
	}
	return s.keys.Open(row.Value)
}

func (s certificateStore) Put(ctx context.Context, name string, content []byte) error {
	return s.db.Exec(ctx, "INSERT INTO installation (name, value) VALUES (?, ?) ON CONFLICT (name) DO UPDATE SET value = excluded.value",
		certificatePrefix+name, s.keys.Seal(content))
}

func (s certificateStore) Delete(ctx context.Context, name string) error {
	return s.db.Exec(ctx, "DELETE FROM installation WHERE name = ?", certificatePrefix+name)
}
