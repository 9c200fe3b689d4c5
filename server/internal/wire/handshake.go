package wire

import "crypto/ed25519"

// Challenge opens every connection. The agent answers with a Hello, and the server with a Welcome
// followed by the State, or with a Refusal.
type Challenge struct {
	Nonce []byte `json:"nonce"`
}

// Hello proves that the agent holds its key. A key that the server has never seen enrols a new
// router, if EnrolmentKey is right.
type Hello struct {
	Version      int      `json:"version"`
	PublicKey    []byte   `json:"public_key"`
	Signature    []byte   `json:"signature"`
	EnrolmentKey string   `json:"enrolment_key,omitempty"`
	Hardware     Hardware `json:"hardware"`
	Status       Status   `json:"status"`
}

// Hardware describes the box. The MAC is a label for support staff, never an identity.
type Hardware struct {
	MAC string `json:"mac"`
	// Type is the kind of System, such as "linux", "openwrt" or "simulator".
	Type  string `json:"type"`
	Model string `json:"model"`
	Arch  string `json:"arch"`
}

// Welcome accepts a Hello.
type Welcome struct {
	RouterID string `json:"router_id"`
	// Token authorises the router's HTTP calls under /agent/.
	Token string `json:"token"`
	// Time is the server's clock in epoch seconds, for routers that boot with a wrong one.
	Time int64 `json:"time"`
}

// Refusal says why the server is about to hang up.
type Refusal struct {
	Reason string `json:"reason"`
}

// Sign fills in the key and the signature that answer a challenge.
func (h *Hello) Sign(key ed25519.PrivateKey, challenge Challenge) {
	h.PublicKey = key[ed25519.SeedSize:]
	h.Signature = ed25519.Sign(key, signedText(challenge))
}

// Answers reports whether the Hello was signed, for this challenge, by the key that it names.
func (h *Hello) Answers(challenge Challenge) bool {
	return len(h.PublicKey) == ed25519.PublicKeySize &&
		ed25519.Verify(h.PublicKey, signedText(challenge), h.Signature)
}

// The prefix stops a server from having the router sign anything but a greeting.
func signedText(challenge Challenge) []byte {
	return append([]byte("porchlight hello\x00"), challenge.Nonce...)
}
