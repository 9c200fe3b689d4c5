package account

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"encoding/base64"
	"fmt"
	"runtime"
	"strings"
	"time"

	"golang.org/x/crypto/argon2"

	"porchlight/server/internal/fault"
	"porchlight/server/internal/validate"
)

const (
	argonHashBytes = 32
	argonCosts     = "m=%d,t=%d,p=%d"
	longestQueue   = 45 * time.Second
)

// argonHash is stored with its costs, so that they can rise and old hashes still verify.
type argonHash struct {
	memoryKiB, passes uint32
	lanes             uint8
	salt, sum         []byte
}

// Each hash takes 19 MB while it runs, so a crowd of sign-ins takes turns.
var hashingSlots = make(chan struct{}, min(runtime.GOMAXPROCS(0), 8))

func freshArgonHash() argonHash {
	return argonHash{memoryKiB: 19 << 10, passes: 2, lanes: 1, salt: []byte(rand.Text()[:16])}
}

// inTurn runs work that computes a hash, once there is a slot for it.
func inTurn(ctx context.Context, work func() error) error {
	select {
	case hashingSlots <- struct{}{}:
		defer func() { <-hashingSlots }()
		return work()
	case <-time.After(longestQueue):
		return fault.Busy
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (h argonHash) compute(password string) []byte {
	return argon2.IDKey([]byte(password), h.salt, h.passes, h.memoryKiB, h.lanes, argonHashBytes)
}

// newPasswordHash checks a password against the rules and returns its hash in the PHC format.
func newPasswordHash(ctx context.Context, field, password string) (string, error) {
	if _, err := validate.Password(field, password); err != nil {
		return "", err
	}
	hash := freshArgonHash()
	err := inTurn(ctx, func() error {
		hash.sum = hash.compute(password)
		return nil
	})
	encode := base64.RawStdEncoding.EncodeToString
	return fmt.Sprintf("$argon2id$v=%d$"+argonCosts+"$%s$%s",
		argon2.Version, hash.memoryKiB, hash.passes, hash.lanes, encode(hash.salt), encode(hash.sum)), err
}

// passwordMatches takes as long with no stored hash as with one, so that timing does not tell which
// accounts exist.
func passwordMatches(stored, password string) (bool, error) {
	hash := freshArgonHash()
	if parts := strings.Split(stored, "$"); len(parts) == 6 {
		if _, err := fmt.Sscanf(parts[3], argonCosts, &hash.memoryKiB, &hash.passes, &hash.lanes); err != nil {
			return false, fmt.Errorf("read a stored password hash: %w", err)
		}
		// A damaged salt or sum matches no password.
		hash.salt, _ = base64.RawStdEncoding.DecodeString(parts[4])
		hash.sum, _ = base64.RawStdEncoding.DecodeString(parts[5])
	}
	return subtle.ConstantTimeCompare(hash.compute(password), hash.sum) == 1, nil
}
