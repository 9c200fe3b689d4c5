package servertest

import (
	"io"
	"mime"
	"mime/multipart"
	"net"
	"net/mail"
	"regexp"
	"slices"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/emersion/go-smtp"
)

// Mail is a message as it arrived.
type Mail struct {
	To, Subject, Text, HTML string
	Header                  mail.Header
}

var (
	tokenPattern = regexp.MustCompile(`verify=(\w+)`)
	codePattern  = regexp.MustCompile(`\b(\d{8})\b`)
)

// Token returns the verify parameter of the mail's link.
func (m Mail) Token() string { return firstGroup(tokenPattern, m.Text) }

// Code returns the mail's sign-in code.
func (m Mail) Code() string { return firstGroup(codePattern, m.Text) }

func firstGroup(pattern *regexp.Regexp, text string) string {
	if match := pattern.FindStringSubmatch(text); match != nil {
		return match[1]
	}
	return ""
}

// Mailbox is an SMTP server that keeps what it receives.
type Mailbox struct {
	URL string
	// Down makes it refuse mail for now, and Refused counts how often it has.
	Down    atomic.Bool
	Refused atomic.Int64
	// Replies holds the SMTP code with which an address is refused.
	Replies sync.Map

	t      testing.TB
	mu     sync.Mutex
	unread []Mail
}

func startMailbox(t testing.TB) *Mailbox {
	t.Helper()
	listener := must(net.Listen("tcp", "127.0.0.1:0"))(t)
	box := &Mailbox{t: t, URL: "smtp://" + listener.Addr().String() + "?tls=off"}
	server := smtp.NewServer(smtp.BackendFunc(func(*smtp.Conn) (smtp.Session, error) { return &delivery{box: box}, nil }))
	go func() { _ = server.Serve(listener) }()
	t.Cleanup(func() { _, _ = server.Close(), listener.Close() })
	return box
}

// Next waits for the oldest unread mail to an address.
func (b *Mailbox) Next(to string) (found Mail) {
	b.t.Helper()
	Eventually(b.t, "a mail to "+to, func() bool {
		b.mu.Lock()
		defer b.mu.Unlock()
		at := slices.IndexFunc(b.unread, func(m Mail) bool { return m.To == to })
		if at >= 0 {
			found = b.unread[at]
			b.unread = slices.Delete(b.unread, at, at+1)
		}
		return at >= 0
	})
	return found
}

// Unread returns the mail that Next has not taken.
func (b *Mailbox) Unread() []Mail {
	b.mu.Lock()
	defer b.mu.Unlock()
	return slices.Clone(b.unread)
}

type delivery struct {
	box *Mailbox
	to  string
}

func (*delivery) Reset()                               {}
func (*delivery) Logout() error                        { return nil }
func (*delivery) Mail(string, *smtp.MailOptions) error { return nil }

func (d *delivery) Rcpt(to string, _ *smtp.RcptOptions) error {
	if d.box.Down.Load() {
		d.box.Refused.Add(1)
		return &smtp.SMTPError{Code: 451, Message: "try again later"}
	}
	if code, refused := d.box.Replies.Load(to); refused {
		return &smtp.SMTPError{Code: code.(int), Message: "not for this address"}
	}
	d.to = to
	return nil
}

func (d *delivery) Data(content io.Reader) error {
	message, err := mail.ReadMessage(content)
	if err != nil {
		return err
	}
	received := Mail{To: d.to, Header: message.Header}
	if received.Subject, err = new(mime.WordDecoder).DecodeHeader(message.Header.Get("Subject")); err != nil {
		return err
	}
	_, parameters, err := mime.ParseMediaType(message.Header.Get("Content-Type"))
	if err != nil {
		return err
	}
	parts := multipart.NewReader(message.Body, parameters["boundary"])
	for _, into := range []*string{&received.Text, &received.HTML} {
		part, err := parts.NextPart()
		if err != nil {
			return err
		}
		text, err := io.ReadAll(part)
		if err != nil {
			return err
		}
		*into = string(text)
	}
	d.box.mu.Lock()
	defer d.box.mu.Unlock()
	d.box.unread = append(d.box.unread, received)
	return nil
}
