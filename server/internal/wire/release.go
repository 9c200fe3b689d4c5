package wire

import (
	"crypto/ed25519"
	"encoding/hex"
	"errors"
	"fmt"
	"strings"

	"golang.org/x/mod/semver"
)

const (
	// ReleasesPath followed by CHANNEL/ARCH answers with the newest Release for that channel, or 204.
	// The beta channel includes the stable releases.
	ReleasesPath = "/agent/releases/"
	// ProgramsPath followed by a Release's SHA256 serves its program. It needs no token, so that a
	// router can be installed from it.
	ProgramsPath = "/agent/programs/"
	// MaxProgramBytes bounds a release's program.
	MaxProgramBytes = 64 << 20
)

// Release describes one build of the agent. The operator signs it with a key that the server never
// holds, and routers check it against the public key that they were installed with.
type Release struct {
	// Version is a semantic version, such as 1.4.0 or 1.5.0-beta.2.
	Version string `json:"version"`
	Channel string `json:"channel"`
	// Arch is Go's name for the processor.
	Arch string `json:"arch"`
	Size int64  `json:"size"`
	// SHA256 is the program's checksum, in lower-case hexadecimal.
	SHA256    string `json:"sha256"`
	Signature []byte `json:"signature"`
}

// Sign fills in the signature, which covers every other field.
func (r *Release) Sign(key ed25519.PrivateKey) { r.Signature = ed25519.Sign(key, r.signedText()) }

// SignedBy reports whether the Release is, unchanged, what the key's holder signed.
func (r *Release) SignedBy(key ReleaseKey) bool {
	return len(key) == ed25519.PublicKeySize && ed25519.Verify(ed25519.PublicKey(key), r.signedText(), r.Signature)
}

func (r *Release) signedText() []byte {
	return fmt.Appendf(nil, "porchlight release\x00%s\x00%s\x00%s\x00%d\x00%s", r.Version, r.Channel, r.Arch, r.Size, r.SHA256)
}

// Suits reports whether a router on a channel takes the Release.
func (r *Release) Suits(channel string) bool {
	return r.Channel == ChannelStable || r.Channel == channel
}

// CompareVersions orders two versions, with or without a leading v. One that is not a semantic
// version, as in a development build, comes before all that are.
func CompareVersions(a, b string) int { return semver.Compare(withV(a), withV(b)) }

// ValidVersion reports whether a version can be released.
func ValidVersion(version string) bool { return semver.Canonical(withV(version)) == withV(version) }

func withV(version string) string { return "v" + strings.TrimPrefix(version, "v") }

// ReleaseKey is the public half of the operator's signing key. As text it is hexadecimal.
type ReleaseKey ed25519.PublicKey

func (k ReleaseKey) String() string { return hex.EncodeToString(k) }

// ParseReleaseKey reads what ReleaseKey.String wrote.
func ParseReleaseKey(text string) (ReleaseKey, error) {
	key, err := hex.DecodeString(strings.TrimSpace(text))
	if err != nil || len(key) != ed25519.PublicKeySize {
		return nil, errors.New("the release key must be the 64 characters that `porchlight release keygen` printed")
	}
	return key, nil
}
