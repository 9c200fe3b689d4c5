package billing

import (
	"errors"
	"net/netip"
	"net/url"
	"strings"
)

// Config is the operator's Stripe account. With no keys, billing is off.
type Config struct {
	StripeSecretKey      string `placeholder:"KEY" help:"Stripe's secret or restricted key. Without it nothing is sold and everything is unlocked."`
	StripePublishableKey string `placeholder:"KEY" help:"Stripe's publishable key."`
	StripeWebhookSecret  string `placeholder:"SECRET" help:"The signing secret that 'porchlight stripe setup' prints."`
	StripeAPIURL         string `name:"stripe-api-url" hidden:"" help:"A stand-in for Stripe's API, on loopback."`
	VPNCodeURL           string `name:"vpn-code-url" placeholder:"URL" help:"Where owners activate the third-party VPN codes that you sell or give away."`
}

// On reports whether the server bills.
func (c Config) On() bool { return c.StripeSecretKey != "" }

func (c Config) sandbox() bool { return strings.Contains(c.StripeSecretKey, "_test_") }

// Check reports each problem with the flag that has it. No message repeats a key.
func (c Config) Check(report func(flag string, problem error)) {
	expect := func(flag string, ok bool, problem string) {
		if !ok {
			report(flag, errors.New(problem))
		}
	}
	if !c.On() {
		expect("stripe-secret-key", c.StripePublishableKey == "" && c.StripeWebhookSecret == "", "is needed beside the other Stripe settings")
		return
	}
	expect("stripe-secret-key", isKey(c.StripeSecretKey, "sk_") || isKey(c.StripeSecretKey, "rk_"), "must begin with sk_ or rk_, and hold no spaces")
	expect("stripe-publishable-key", isKey(c.StripePublishableKey, "pk_"), "must begin with pk_, and hold no spaces")
	expect("stripe-publishable-key", c.StripePublishableKey == "" || strings.Contains(c.StripePublishableKey, "_test_") == c.sandbox(),
		"and --stripe-secret-key must both be live keys or both be test keys")
	expect("stripe-webhook-secret", c.StripeWebhookSecret == "" || isKey(c.StripeWebhookSecret, "whsec_"), "must begin with whsec_, and hold no spaces")
	// The secret key goes wherever this points.
	expect("stripe-api-url", c.StripeAPIURL == "" || isLoopback(c.StripeAPIURL), "must be a loopback address, such as http://127.0.0.1:12111")
}

func isKey(key, prefix string) bool {
	return strings.HasPrefix(key, prefix) && !strings.ContainsAny(key, " \t\r\n\"'")
}

func isLoopback(link string) bool {
	parsed, err := url.Parse(link)
	if err != nil || (parsed.Scheme != "http" && parsed.Scheme != "https") {
		return false
	}
	address, err := netip.ParseAddr(parsed.Hostname())
	return err == nil && address.IsLoopback()
}
