package node_test

import (
	"bytes"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"porchlight/server/internal/node"
	"porchlight/server/internal/servertest"
	"porchlight/server/internal/store"
)

func fetch(t *testing.T, client *http.Client, url string) (http.Header, string) {
	t.Helper()
	response, err := client.Get(url)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	if err != nil {
		t.Fatal(err)
	}
	return response.Header, string(text)
}

func TestEveryWrongSettingIsNamedAtOnce(t *testing.T) {
	data := filepath.Join(t.TempDir(), "data")
	_, err := node.Start(t.Context(), node.Config{
		Storage: node.Storage{Data: data, SecretKey: "hunter2", DatabaseURL: "postgres://me:hunter2@[host"},
		TLS:     node.TLS{TLSCert: "missing.pem"},
		Listen:  "8080", PublicURL: "porchlight.example", SMTPURL: "mail://me:hunter2@host", MailFrom: "nobody",
		TrustedProxy: []string{"the-proxy"},
	})
	if err == nil {
		t.Fatal("it started")
	}
	for _, flag := range []string{"secret-key", "database-url", "tls-cert", "listen", "public-url", "smtp-url", "mail-from", "trusted-proxy"} {
		if !strings.Contains(err.Error(), "\n--"+flag+" ") {
			t.Errorf("--%s is not named in: %v", flag, err)
		}
	}
	if _, statErr := os.Stat(data); statErr == nil || strings.Contains(err.Error(), "hunter2") {
		t.Errorf("it made the data directory, or repeated a secret: %v", err)
	}
}

func TestNewerDatabaseIsRefusedUntouched(t *testing.T) {
	server := servertest.Start(t)
	// It lacks a table that this release would add, so a migration would show.
	for _, statement := range []string{
		"INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, TRUE)",
		"DELETE FROM goose_db_version WHERE version_id = 8",
		"DROP TABLE installation",
	} {
		if err := server.DB.Exec(t.Context(), statement); err != nil {
			t.Fatal(err)
		}
	}
	server.AllowErrors()
	server.Stop()
	file := filepath.Join(server.Config.Data, store.FileName)
	before, _ := os.ReadFile(file)
	_, err := node.Open(t.Context(), server.Config)
	if err == nil || !strings.Contains(err.Error(), "newer Porchlight") {
		t.Fatalf("it answered %v", err)
	}
	if after, _ := os.ReadFile(file); !bytes.Equal(before, after) {
		t.Error("the database was changed")
	}
}

func TestAnotherSecretKeyIsRefused(t *testing.T) {
	config := servertest.Start(t).Config
	config.SecretKey = strings.Repeat("k", 32)
	if _, err := node.Open(t.Context(), config); err == nil || !strings.Contains(err.Error(), "secret key is not the one") {
		t.Fatalf("it answered %v", err)
	}
}

func TestMetricsAndRequestIDs(t *testing.T) {
	server := servertest.Start(t, func(config *node.Config) {
		config.MetricsListen, config.LogLevel = "127.0.0.1:0", slog.LevelDebug
	})
	home := server.NewHome()
	id := home.Get("/v1/chosen-by-the-caller").Header.Get("X-Request-Id")
	servertest.Eventually(t, "the request in the log", func() bool { return id != "" && strings.Contains(server.Log(), "request="+id) })

	_, private := fetch(t, http.DefaultClient, "http://"+server.MetricsAddress.String()+"/metrics")
	for _, want := range []string{
		"porchlight_routers_connected 1\n", `porchlight_jobs{state="discarded"} 0`,
		`porchlight_request_seconds_count{route="/v1/adapter/claim",status="200"} 1`,
	} {
		if !strings.Contains(private, want) {
			t.Errorf("no %q in the metrics", want)
		}
	}
	_, public := fetch(t, http.DefaultClient, server.URL+"/metrics")
	_, profiles := fetch(t, http.DefaultClient, server.URL+"/debug/pprof/")
	if strings.Contains(public, "porchlight_") || strings.Contains(profiles, "goroutine") || strings.Contains(private, "chosen-by") {
		t.Error("metrics are public, or labelled by a caller's path")
	}
}

func TestOwnCertificateAndHeaders(t *testing.T) {
	// httptest holds a certificate for loopback, and a client that trusts it.
	lender := httptest.NewTLSServer(nil)
	defer lender.Close()
	certificate, dir := lender.TLS.Certificates[0], t.TempDir()
	key, err := x509.MarshalPKCS8PrivateKey(certificate.PrivateKey)
	if err != nil {
		t.Fatal(err)
	}
	write := func(name, kind string, content []byte) string {
		path := filepath.Join(dir, name)
		if err := os.WriteFile(path, pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: content}), 0o600); err != nil {
			t.Fatal(err)
		}
		return path
	}
	server := servertest.Start(t, func(config *node.Config) {
		config.PublicURL, config.VideoURL = "https://porchlight.example", "https://video.example/intro?x=1"
		config.TLSCert, config.TLSKey = write("cert", "CERTIFICATE", certificate.Certificate[0]), write("key", "PRIVATE KEY", key)
	})
	header, _ := fetch(t, lender.Client(), "https://"+server.Address.String()+"/login")
	policy := header.Get("Content-Security-Policy")
	if header.Get("Strict-Transport-Security") == "" || header.Get("X-Content-Type-Options") != "nosniff" ||
		!strings.Contains(policy, "script-src 'self';") || !strings.Contains(policy, "frame-src 'self' https://video.example;") {
		t.Errorf("the headers are %v", header)
	}
	if _, err := tls.Dial("tcp", server.Address.String(), &tls.Config{InsecureSkipVerify: true, MinVersion: tls.VersionTLS10, MaxVersion: tls.VersionTLS11}); err == nil {
		t.Error("TLS 1.1 was accepted")
	}
}
