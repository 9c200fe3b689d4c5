package account

import "sync"

const verifiedTokensKept = 50_000

// verifiedTokens remembers the claims of tokens whose signature was good, as checking one is a
// fifth of the cost of a poll. It says nothing of whether their sessions live.
type verifiedTokens struct {
	mu     sync.RWMutex
	claims map[string]*claims
}

func (v *verifiedTokens) lookUp(token string, parse func(string) (*claims, error)) (*claims, error) {
	v.mu.RLock()
	claimed := v.claims[token]
	v.mu.RUnlock()
	if claimed != nil {
		return claimed, nil
	}
	claimed, err := parse(token)
	if err != nil {
		return nil, err
	}
	v.mu.Lock()
	defer v.mu.Unlock()
	if v.claims == nil || len(v.claims) >= verifiedTokensKept {
		v.claims = map[string]*claims{}
	}
	v.claims[token] = claimed
	return claimed, nil
}
