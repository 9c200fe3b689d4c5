package notify

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"porchlight/server/internal/jobs"
	"porchlight/server/internal/secret"
	"porchlight/server/internal/store"
)

// Push is a notification on an owner's phones. It may arrive late, so its text must stay true.
type Push struct {
	Title string `json:"title"`
	Body  string `json:"body"`
	// Location is the code of the screen that a tap opens, on the router RouterID. SubjectID is the
	// device or the profile of that screen, if it has one.
	Location  string `json:"location"`
	RouterID  string `json:"router_id"`
	SubjectID string `json:"subject_id,omitempty"`
	// ID and At are set by Send. A phone shows one notification for an ID, however often it arrives.
	ID string `json:"id"`
	At int64  `json:"at"`
}

// ErrPhoneGone is a PushTransport's answer for a token that will never work again.
var ErrPhoneGone = errors.New("the phone is no longer registered")

// PushTransport carries a push out of the server.
type PushTransport interface {
	Deliver(ctx context.Context, to store.Phone, push Push) error
}

// Pusher queues and sends pushes.
type Pusher struct {
	DB        *store.DB
	Queue     *jobs.Queue
	Keys      *secret.Keyring
	Now       func() time.Time
	Transport PushTransport
}

// One job for each phone, so that one phone's trouble repeats nothing on another. It names the
// session, so a phone that signs out meanwhile gets nothing.
type pushJob struct {
	SessionID string `json:"session_id"`
	Sealed    string `json:"sealed"`
}

func (pushJob) Kind() string { return "push" }

// Attach has the queue run the pushes.
func (p *Pusher) Attach() { jobs.Handle(p.Queue, p.deliver) }

// Send queues a push for each of an account's phones, which leaves if the transaction commits.
func (p *Pusher) Send(tx *store.Tx, accountID string, push Push) error {
	var phones []store.Phone
	if err := tx.Scopes(store.PhonesOf(accountID, p.Now().Unix())).Find(&phones).Error; err != nil {
		return err
	}
	push.ID, push.At = store.NewID(), p.Now().Unix()
	plain, err := json.Marshal(push)
	if err != nil {
		return err
	}
	for _, phone := range phones {
		if err := p.Queue.Add(tx, pushJob{SessionID: phone.SessionID, Sealed: p.Keys.Seal(plain)}); err != nil {
			return err
		}
	}
	return nil
}

func (p *Pusher) deliver(ctx context.Context, job pushJob) error {
	phone, err := store.One[store.Phone](p.DB.Read(ctx).Where("session_id = ?", job.SessionID), nil)
	if err != nil || phone == nil {
		return err
	}
	if p.Transport == nil {
		return errors.New("a push is waiting, and this node has no --firebase-credentials")
	}
	plain, err := p.Keys.Open(job.Sealed)
	if err != nil {
		return fmt.Errorf("decrypt a queued push: %w", err)
	}
	var push Push
	if err := json.Unmarshal(plain, &push); err != nil {
		return jobs.GiveUp(err)
	}
	if err = p.Transport.Deliver(ctx, *phone, push); errors.Is(err, ErrPhoneGone) {
		return p.DB.Exec(ctx, "DELETE FROM phones WHERE token = ?", phone.Token)
	}
	return err
}
