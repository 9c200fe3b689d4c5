package releases

import (
	"bytes"
	"crypto/ed25519"
	"crypto/sha256"
	"crypto/x509"
	"debug/buildinfo"
	"encoding/hex"
	"encoding/pem"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"strings"

	"porchlight/server/internal/wire"
)

// Signed is a release with the public key that checks it. It is the content of a signature file.
type Signed struct {
	wire.Release
	Key string `json:"release_key"`
}

// CreateKey writes a new signing key, and never replaces one.
func CreateKey(file string) (wire.ReleaseKey, error) {
	public, private, err := ed25519.GenerateKey(nil)
	if err != nil {
		return nil, err
	}
	encoded, err := x509.MarshalPKCS8PrivateKey(private)
	if err != nil {
		return nil, err
	}
	out, err := os.OpenFile(file, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if errors.Is(err, fs.ErrExist) {
		return nil, fmt.Errorf("%s exists already, and routers installed with its key would take no other", file)
	}
	if err != nil {
		return nil, err
	}
	return wire.ReleaseKey(public), errors.Join(pem.Encode(out, &pem.Block{Type: "PRIVATE KEY", Bytes: encoded}), out.Close())
}

// ReadKey reads what CreateKey wrote.
func ReadKey(file string) (ed25519.PrivateKey, error) {
	text, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	if block, _ := pem.Decode(text); block != nil {
		parsed, _ := x509.ParsePKCS8PrivateKey(block.Bytes)
		if key, ok := parsed.(ed25519.PrivateKey); ok {
			return key, nil
		}
	}
	return nil, fmt.Errorf("%s is not a signing key made by `porchlight release keygen`", file)
}

// Describe makes the unsigned release of a program, after checking that it is an agent of that version.
func Describe(program []byte, version, channel string) (wire.Release, error) {
	version = strings.TrimPrefix(strings.TrimSpace(version), "v")
	if !wire.ValidVersion(version) {
		return wire.Release{}, fmt.Errorf("the version must look like 1.4.0 or 1.5.0-beta.2, not %q", version)
	}
	info, err := buildinfo.Read(bytes.NewReader(program))
	if err != nil || path.Base(info.Path) != "porchlight-agent" {
		return wire.Release{}, errors.New("it is not a porchlight-agent program")
	}
	if !bytes.Contains(program, []byte(version+"\x00")) {
		return wire.Release{}, fmt.Errorf("it was not built as version %s", version)
	}
	release := wire.Release{Version: version, Channel: channel, Size: int64(len(program)), SHA256: checksum(program)}
	for _, setting := range info.Settings {
		if setting.Key == "GOARCH" {
			release.Arch = setting.Value
		}
	}
	return release, nil
}

// Sign signs a release.
func Sign(release wire.Release, key ed25519.PrivateKey) Signed {
	release.Sign(key)
	return Signed{release, wire.ReleaseKey(key[ed25519.SeedSize:]).String()}
}

func checksum(program []byte) string {
	sum := sha256.Sum256(program)
	return hex.EncodeToString(sum[:])
}
