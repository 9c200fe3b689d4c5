package node

import (
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/mail"
	"net/netip"
	"net/url"
	"strings"
	"time"

	"porchlight/server/internal/billing"
	"porchlight/server/internal/lists"
	"porchlight/server/internal/notify"
)

// Config is a node's settings. The tags make each a flag of `porchlight serve`, and a PORCHLIGHT_*
// variable. A zero value switches a thing off, so an empty Config contacts nothing outside.
type Config struct {
	Storage
	TLS

	Listen    string `default:"127.0.0.1:8080" placeholder:"ADDR" help:"Address to listen on."`
	PublicURL string `name:"public-url" placeholder:"URL" help:"Where people and routers reach this server, such as https://porchlight.example. Every link is built from it."`

	NATSURL      string   `name:"nats-url" placeholder:"URLS" help:"NATS servers to use in place of the embedded one. Needed for several nodes."`
	EnrolmentKey string   `placeholder:"KEY" help:"What a new router must know to enrol. By default it is derived from the secret key."`
	TrustedProxy []string `placeholder:"CIDR" help:"Reverse proxies whose X-Forwarded-For is believed."`

	SMTPURL  string `name:"smtp-url" placeholder:"URL" help:"Mail server, as smtp://user:password@host:587 or smtps://…. Without it, mail is written to the outbox directory."`
	MailFrom string `placeholder:"ADDRESS" help:"Sender of mail. By default porchlight@ the public URL's host."`

	BlockLists []string `default:"default" placeholder:"LIST" help:"Block lists: off, or any of default, ads=URL, malware=URL, adult=URL and bypass=URL. A file's absolute path can stand for a URL."`

	Environment string     `default:"prod" enum:"dev,stage,prod" help:"What the apps are told that this server is: dev, stage or prod."`
	SupportURL  string     `name:"support-url" placeholder:"URL" help:"Where the apps' help links lead."`
	VideoURL    string     `name:"video-url" placeholder:"URL" help:"A set-up video for onboarding."`
	LogLevel    slog.Level `default:"info" help:"debug, info, warn or error."`

	Billing       billing.Config `embed:""`
	LogFormat     string         `default:"text" enum:"text,json" help:"text or json."`
	MetricsListen string         `placeholder:"ADDR" help:"A private address on which to serve Prometheus metrics and Go profiles."`

	ProtectionConfig

	// Now is the clock, and Log where the log goes. By default they are the real one and stderr.
	Now func() time.Time `kong:"-"`
	Log slog.Handler     `kong:"-"`
	// Push carries pushes to phones. Without it, none is sent.
	Push notify.PushTransport `kong:"-"`
}

// Check names every problem at once, so that an operator does not meet them one start at a time.
func (c *Config) Check() error {
	var problems []error
	check := func(flag string, err error) {
		if err != nil {
			problems = append(problems, fmt.Errorf("--%s %w", flag, err))
		}
	}
	check("public-url", checkOrigin(c.PublicURL))
	check("support-url", checkLink(c.SupportURL))
	check("video-url", checkLink(c.VideoURL))
	check("vpn-code-url", checkLink(c.Billing.VPNCodeURL))
	c.Billing.Check(check)
	_, err := c.trustedProxies()
	check("trusted-proxy", err)
	_, err = lists.ParseSources(c.BlockLists)
	check("block-lists", err)
	if c.SMTPURL != "" {
		_, err := notify.ParseSMTP(c.SMTPURL)
		check("smtp-url", err)
	}
	if _, err := mail.ParseAddress(c.MailFrom); c.MailFrom != "" && err != nil {
		check("mail-from", errors.New("must be an address, such as Porchlight <hello@porchlight.example>"))
	}
	c.Storage.check(check)
	c.TLS.check(c.PublicURL, check)
	check("listen", checkAddress(c.Listen))
	check("metrics-listen", checkAddress(c.MetricsListen))
	if host, _, err := net.SplitHostPort(c.Listen); err == nil && c.PublicURL == "" && (host == "" || net.ParseIP(host).IsUnspecified()) {
		check("public-url", errors.New("is needed when listening on every address: links are built from it"))
	}
	if c.NATSURL != "" && (c.DatabaseURL == "" || c.SecretKey == "") {
		check("nats-url", errors.New("is for several nodes, which must share --database-url and --secret-key"))
	}
	if _, err := c.loadOffer(); err != nil {
		problems = append(problems, err)
	}
	if len(problems) > 0 {
		return fmt.Errorf("the configuration is wrong:\n%w", errors.Join(problems...))
	}
	return nil
}

func checkAddress(address string) error {
	if _, _, err := net.SplitHostPort(address); address != "" && err != nil {
		return errors.New("must be a host and a port, such as 127.0.0.1:8080 or :8080")
	}
	return nil
}

func checkOrigin(origin string) error {
	if origin == "" {
		return nil
	}
	parsed, err := url.Parse(origin)
	if err != nil || checkLink(origin) != nil || strings.Trim(parsed.Path, "/") != "" || parsed.RawQuery != "" {
		return errors.New("must be a scheme and a host with no path, such as https://porchlight.example")
	}
	return nil
}

func checkLink(link string) error {
	parsed, err := url.Parse(link)
	if link != "" && (err != nil || parsed.Host == "" || (parsed.Scheme != "http" && parsed.Scheme != "https")) {
		return errors.New("must begin with http:// or https://")
	}
	return nil
}

func (c *Config) trustedProxies() ([]netip.Prefix, error) {
	var proxies []netip.Prefix
	for _, text := range c.TrustedProxy {
		text = strings.TrimSpace(text)
		if address, err := netip.ParseAddr(text); err == nil {
			text = netip.PrefixFrom(address, address.BitLen()).String()
		}
		prefix, err := netip.ParsePrefix(text)
		if err != nil {
			return nil, fmt.Errorf("has %q, which is neither an address nor a range such as 10.0.0.0/8", text)
		}
		proxies = append(proxies, prefix.Masked())
	}
	return proxies, nil
}
