// Package notify tells people things, by mail and by push. Every message goes through the job
// queue, so an outage delays it and loses nothing.
package notify

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	gomail "github.com/wneessen/go-mail"

	"porchlight/server/internal/jobs"
	"porchlight/server/internal/secret"
	"porchlight/server/internal/store"
)

// Mail is a message in the one layout that all of ours share. Every field is plain text.
type Mail struct {
	To         string   `json:"to"`
	Subject    string   `json:"subject"`
	Paragraphs []string `json:"paragraphs"`
	// Code is shown large, to be typed somewhere.
	Code   string `json:"code,omitempty"`
	Button Link   `json:"button,omitzero"`
	Footer string `json:"footer,omitempty"`
	// Unsubscribe is set on bulk mail.
	Unsubscribe Unsubscribe `json:"unsubscribe,omitzero"`
}

// Unsubscribe is the two ways out of bulk mail.
type Unsubscribe struct {
	// Page is the link at the foot of the mail.
	Page string `json:"page"`
	// OneClick is where a mail program posts to, as in RFC 8058.
	OneClick string `json:"one_click"`
}

// Link is a button in a mail.
type Link struct {
	Label string `json:"label"`
	URL   string `json:"url"`
}

// Transport carries a finished message out of the server.
type Transport interface {
	Deliver(ctx context.Context, message *gomail.Msg) error
}

// Mailer queues and sends mail.
type Mailer struct {
	queue     *jobs.Queue
	keys      *secret.Keyring
	transport Transport
	from      string
}

// The mail is encrypted while it waits, because its links sign people in.
type mailJob struct {
	Sealed string `json:"sealed"`
}

func (mailJob) Kind() string { return "mail" }

// NewMailer returns a mailer whose messages come from an address such as "Name <a@example.com>".
func NewMailer(queue *jobs.Queue, keys *secret.Keyring, transport Transport, from string) *Mailer {
	mailer := &Mailer{queue: queue, keys: keys, transport: transport, from: from}
	jobs.Handle(queue, mailer.deliver)
	return mailer
}

// Send queues a mail, which leaves if the transaction commits.
func (m *Mailer) Send(tx *store.Tx, mail Mail) error {
	plain, err := json.Marshal(mail)
	if err != nil {
		return err
	}
	return m.queue.Add(tx, mailJob{Sealed: m.keys.Seal(plain)})
}

func (m *Mailer) deliver(ctx context.Context, job mailJob) error {
	plain, err := m.keys.Open(job.Sealed)
	if err != nil {
		return fmt.Errorf("decrypt a queued mail: %w", err)
	}
	var mail Mail
	if err := json.Unmarshal(plain, &mail); err != nil {
		return jobs.GiveUp(err)
	}
	return m.SendNow(ctx, mail)
}

// SendNow delivers a mail without queueing it, for a job that keeps its own record of what was sent.
func (m *Mailer) SendNow(ctx context.Context, mail Mail) error {
	message, err := m.compose(mail)
	if err != nil {
		return jobs.GiveUp(err)
	}
	return m.transport.Deliver(ctx, message)
}

func (m *Mailer) compose(mail Mail) (*gomail.Msg, error) {
	message := gomail.NewMsg(gomail.WithNoDefaultUserAgent())
	message.Subject(mail.Subject)
	message.SetGenHeader("Auto-Submitted", "auto-generated")
	if link := mail.Unsubscribe.OneClick; link != "" {
		message.SetGenHeaderPreformatted(gomail.HeaderListUnsubscribe, "<"+link+">")
		message.SetGenHeader(gomail.HeaderListUnsubscribePost, "List-Unsubscribe=One-Click")
	}
	return message, errors.Join(
		message.From(m.from),
		message.To(mail.To),
		message.SetBodyTextTemplate(textLayout, mail),
		message.AddAlternativeHTMLTemplate(htmlLayout, mail),
	)
}
