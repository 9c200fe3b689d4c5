package notify

import (
	"context"
	"errors"
	"net/url"
	"os"
	"path/filepath"
	"strconv"
	"time"

	gomail "github.com/wneessen/go-mail"

	"porchlight/server/internal/jobs"
	"porchlight/server/internal/store"
)

// SMTP delivers to a mail server.
type SMTP struct {
	host    string
	options []gomail.Option
}

// ParseSMTP reads smtp://user:password@host:587, which requires STARTTLS unless it ends in
// ?tls=off, or smtps://user:password@host:465.
func ParseSMTP(address string) (*SMTP, error) {
	parsed, err := url.Parse(address)
	if err != nil || parsed.Hostname() == "" || (parsed.Scheme != "smtp" && parsed.Scheme != "smtps") {
		// The parser's own error would repeat the password.
		return nil, errors.New("must look like smtp://user:password@host:587 or smtps://user:password@host:465")
	}
	port, auth := 587, gomail.SMTPAuthAutoDiscover
	var options []gomail.Option
	switch {
	case parsed.Scheme == "smtps":
		port, options = 465, append(options, gomail.WithSSL())
	case parsed.Query().Get("tls") == "off":
		auth, options = gomail.SMTPAuthPlainNoEnc, append(options, gomail.WithTLSPolicy(gomail.NoTLS))
	}
	if given, err := strconv.Atoi(parsed.Port()); err == nil {
		port = given
	}
	options = append(options, gomail.WithPort(port))
	if password, given := parsed.User.Password(); given {
		options = append(options, gomail.WithSMTPAuth(auth),
			gomail.WithUsername(parsed.User.Username()), gomail.WithPassword(password))
	}
	return &SMTP{host: parsed.Hostname(), options: options}, nil
}

// Deliver sends one message. It gives up only when the server says that the mailbox does not exist:
// any other refusal may be a mistake of configuration that the operator will mend.
func (s *SMTP) Deliver(ctx context.Context, message *gomail.Msg) error {
	client, err := gomail.NewClient(s.host, s.options...)
	if err != nil {
		return err
	}
	err = client.DialAndSendWithContext(ctx, message)
	if message.IsDelivered() {
		return nil
	}
	if refusal, ok := errors.AsType[*gomail.SendError](err); ok && refusal.EnhancedStatusCode() == "5.1.1" {
		return jobs.GiveUp(err)
	}
	return err
}

// IsUndeliverable reports whether SendNow failed because of the address, for good.
func IsUndeliverable(err error) bool {
	refusal, ok := errors.AsType[*gomail.SendError](err)
	return jobs.GaveUp(err) || ok && refusal.Reason == gomail.ErrSMTPRcptTo && refusal.ErrorCode() >= 500
}

// Outbox is a directory that takes the mail of a server with no SMTP, as .eml files.
type Outbox string

// Deliver writes one message. It appears whole or not at all.
func (o Outbox) Deliver(_ context.Context, message *gomail.Msg) error {
	if err := os.MkdirAll(string(o), 0o700); err != nil {
		return err
	}
	path := filepath.Join(string(o), time.Now().UTC().Format("20060102-150405.000-")+store.NewID()[:6])
	if err := message.WriteToFile(path); err != nil {
		return err
	}
	return os.Rename(path, path+".eml")
}
