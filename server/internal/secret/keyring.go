// Package secret derives every key of an installation from one master key, so that there is one
// thing to back up and one thing for the nodes of a cluster to share.
package secret

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"crypto/subtle"
	"encoding/base64"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// FileName is the master key's file in the data directory.
const FileName = "secret.key"

// MinLength is the shortest master key that is accepted.
const MinLength = 32

// Keyring signs and encrypts.
type Keyring struct {
	master []byte
	box    cipher.AEAD
}

// New returns the keyring of a master key.
func New(master string) (*Keyring, error) {
	if len(master) < MinLength {
		return nil, fmt.Errorf("the secret key must have at least %d characters", MinLength)
	}
	keys := &Keyring{master: []byte(master)}
	block, err := aes.NewCipher(keys.Derive("encryption", ""))
	if err != nil {
		return nil, err
	}
	keys.box, err = cipher.NewGCMWithRandomNonce(block)
	return keys, err
}

// Load returns the keyring kept in a directory, making the key on first use.
func Load(dir string) (*Keyring, error) {
	path := filepath.Join(dir, FileName)
	master, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		master = []byte(rand.Text() + rand.Text() + "\n")
		err = writeOnce(path, master)
	}
	if err != nil {
		return nil, err
	}
	return New(strings.TrimSpace(string(master)))
}

// The key must be on the disk before anything is encrypted with it.
func writeOnce(path string, content []byte) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	_, err = file.Write(content)
	return errors.Join(err, file.Sync(), file.Close())
}

// Derive returns 32 bytes particular to a purpose and a subject.
func (k *Keyring) Derive(purpose, subject string) []byte {
	mac := hmac.New(sha256.New, k.master)
	mac.Write([]byte(purpose + "\x00" + subject))
	return mac.Sum(nil)
}

// Token returns text that only this installation can make for a purpose and a subject.
func (k *Keyring) Token(purpose, subject string) string {
	return hex.EncodeToString(k.Derive(purpose, subject)[:16])
}

// Sign returns a subject joined to its Token.
func (k *Keyring) Sign(purpose, subject string) string {
	return subject + "." + k.Token(purpose, subject)
}

// Verify returns the subject of text that Sign made for the same purpose.
func (k *Keyring) Verify(purpose, signed string) (subject string, ok bool) {
	subject = signed[:max(strings.LastIndexByte(signed, '.'), 0)]
	return subject, Equal(signed, k.Sign(purpose, subject))
}

// Seal encrypts a value for storage.
func (k *Keyring) Seal(plain []byte) string {
	return base64.StdEncoding.EncodeToString(k.box.Seal(nil, nil, plain, nil))
}

// Open decrypts what Seal made.
func (k *Keyring) Open(sealed string) ([]byte, error) {
	raw, err := base64.StdEncoding.DecodeString(sealed)
	if err != nil {
		return nil, err
	}
	return k.box.Open(nil, nil, raw, nil)
}

// Equal compares two secrets in constant time.
func Equal(a, b string) bool { return subtle.ConstantTimeCompare([]byte(a), []byte(b)) == 1 }
