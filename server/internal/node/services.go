package node

import (
	"cmp"
	"context"
	"errors"
	"net/netip"
	"net/url"
	"path/filepath"
	"time"

	"porchlight/server/internal/account"
	"porchlight/server/internal/api"
	"porchlight/server/internal/family"
	"porchlight/server/internal/limit"
	"porchlight/server/internal/notify"
	"porchlight/server/internal/routers"
	"porchlight/server/internal/settings"
)

// buildServices builds each area after those that it uses.
func (n *Node) buildServices(ctx context.Context) error {
	for _, build := range []func(context.Context) error{
		n.buildMail,
		n.buildCore,
		n.buildPrivacy,
		n.buildBilling,
		n.buildDownloads,
		n.buildFamily,
		n.buildUsage,
		n.buildAlerts,
		n.buildProtection,
		n.buildAdmin,
	} {
		if err := build(ctx); err != nil {
			return err
		}
	}
	n.buildOperations()
	return nil
}

// OutboxDir is where mail goes when there is no SMTP server.
func (n *Node) OutboxDir() string { return filepath.Join(n.Config.Data, "outbox") }

func (n *Node) buildMail(context.Context) (err error) {
	var transport notify.Transport = notify.Outbox(n.OutboxDir())
	if n.Config.SMTPURL != "" {
		if transport, err = notify.ParseSMTP(n.Config.SMTPURL); err != nil {
			return err
		}
	}
	n.Mail = notify.NewMailer(n.Queue, n.Keys, transport, cmp.Or(n.Config.MailFrom, defaultSender(n.Config.PublicURL)))
	return nil
}

func defaultSender(publicURL string) string {
	host := "localhost"
	if parsed, err := url.Parse(publicURL); err == nil && parsed.Hostname() != "" {
		if _, err := netip.ParseAddr(parsed.Hostname()); err != nil {
			host = parsed.Hostname()
		}
	}
	return "Porchlight <porchlight@" + host + ">"
}

func (n *Node) buildCore(context.Context) (err error) {
	config, limits := n.Config, limit.Limiter{DB: n.DB, Now: n.Now}
	n.Accounts = &account.Service{DB: n.DB, Keys: n.Keys, Limits: limits, Mail: n.Mail, Now: n.Now, PublicURL: config.PublicURL}
	n.Routers = &routers.Service{
		DB: n.DB, Hub: n.Hub, Keys: n.Keys, Ledger: settings.Ledger{Keys: n.Keys}, Limits: limits,
		Log: n.Logs.API.Logger, Now: n.Now, EnrolmentKey: cmp.Or(config.EnrolmentKey, n.Keys.Token("enrolment", "")),
	}
	n.loops = append(n.loops, n.Routers.Patrol)
	n.Queue.Every("prune", time.Hour, func(ctx context.Context) error {
		return errors.Join(limits.Prune(ctx), n.Accounts.Prune(ctx), n.Routers.Prune(ctx))
	})
	n.Client = api.ClientConfig{
		AppKey: n.Keys.Token("app", ""), Environment: cmp.Or(config.Environment, "prod"),
		SupportURL: config.SupportURL, VideoURL: config.VideoURL,
	}
	n.TrustedProxies, err = config.trustedProxies()
	return err
}

func (n *Node) buildFamily(context.Context) error {
	n.Family = &family.Service{DB: n.DB, Routers: n.Routers, Now: n.Now}
	n.Family.Attach()
	return nil
}
