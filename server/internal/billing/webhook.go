package billing

import (
	"context"
	"encoding/json"
	"errors"
	"strings"
	"time"

	"github.com/stripe/stripe-go/v85/webhook"

	"porchlight/server/internal/fault"
	"porchlight/server/internal/store"
)

const (
	// WebhookPath is where Stripe posts its events.
	WebhookPath = "/v1/subscription/webhook"

	reconcileEvery = 5 * time.Minute
	// reconcileFor keeps a run within the time that a job is given.
	reconcileFor   = 2 * time.Minute
	reconcileBatch = 1000
)

var webhookEvents = []string{
	"checkout.session.completed", "checkout.session.expired", "customer.updated", "customer.deleted",
	"customer.subscription.created", "customer.subscription.updated", "customer.subscription.deleted",
	"invoice.paid", "invoice.payment_failed", "invoice.voided", "invoice.marked_uncollectible", "setup_intent.succeeded",
	"subscription_schedule.updated", "subscription_schedule.released",
	"product.updated", "product.deleted", "price.created", "price.updated", "price.deleted",
}

type syncJob struct {
	AccountID string `json:"account_id"`
}

func (syncJob) Kind() string { return "stripe-sync" }

type catalogueJob struct{}

func (catalogueJob) Kind() string { return "stripe-catalogue" }

// Receive takes an event as a sign that something should be read again. Its order, its age, its API
// version and whether it came before are thus all of no account.
func (s *Service) Receive(ctx context.Context, payload []byte, signature string) error {
	// The SDK would accept a payload that was signed with the empty key.
	if s.Config.StripeWebhookSecret == "" {
		return fault.BadSignature.Because("This server has no webhook secret, and accepts no event.")
	}
	if webhook.ValidatePayload(payload, signature, s.Config.StripeWebhookSecret) != nil {
		return fault.BadSignature.Because("The signature is wrong, or more than five minutes old.")
	}
	var event struct {
		Type string
		Data struct {
			Object struct{ ID, Object, Customer string }
		}
	}
	if json.Unmarshal(payload, &event) != nil {
		return fault.BadJSON
	}
	return s.DB.Write(ctx, func(tx *store.Tx) error {
		subject := event.Data.Object
		switch {
		case strings.HasPrefix(event.Type, "product.") || strings.HasPrefix(event.Type, "price."):
			return s.Queue.Add(tx, catalogueJob{})
		case subject.Object == "customer":
			return s.queueSync(tx, "stripe_id", subject.ID)
		}
		return s.queueSync(tx, "stripe_id", subject.Customer)
	})
}

// queueSync adds no job beside one that has yet to begin, since one payment brings several events.
func (s *Service) queueSync(tx *store.Tx, column, value string) error {
	var accountID string
	err := tx.Raw("UPDATE customers SET queued = TRUE, due = 0 WHERE NOT queued AND "+column+" = ? RETURNING account_id", value).Scan(&accountID).Error
	if err != nil || accountID == "" {
		return err
	}
	return s.Queue.Add(tx, syncJob{AccountID: accountID})
}

func (s *Service) runSync(ctx context.Context, job syncJob) error {
	if !s.Config.On() {
		return nil
	}
	return s.Sync(ctx, job.AccountID)
}

func (s *Service) runCatalogue(ctx context.Context, _ catalogueJob) error {
	if !s.Config.On() {
		return nil
	}
	return s.RefreshCatalogue(ctx)
}

// Sync brings one account up to date with Stripe.
func (s *Service) Sync(ctx context.Context, accountID string) error {
	err := s.visit(ctx, accountID, func(ctx context.Context, v *visit) error {
		if err := s.DB.Exec(ctx, "UPDATE customers SET queued = FALSE WHERE account_id = ?", accountID); err != nil {
			return err
		}
		return v.sync(ctx, nil)
	})
	if errors.Is(err, fault.NoSuchID) {
		return nil
	}
	return err
}

// Reconcile syncs the accounts that are due, one after another to stay within Stripe's rate limit.
// It mends whatever a lost webhook left wrong, and ends grace periods.
func (s *Service) Reconcile(ctx context.Context) error {
	var due []string
	err := s.DB.Read(ctx).Model(&store.Customer{}).Where("due <= ?", s.Now().Unix()).Order("due").Limit(reconcileBatch).Pluck("account_id", &due).Error
	began := time.Now()
	for _, accountID := range due {
		if time.Since(began) > reconcileFor || ctx.Err() != nil {
			break
		}
		if failure := s.Sync(ctx, accountID); failure != nil {
			// It goes to the back, so that it cannot hold up the rest.
			err = errors.Join(failure, s.postpone(ctx, accountID, reconcileEvery))
		}
	}
	return err
}

func (s *Service) postpone(ctx context.Context, accountID string, by time.Duration) error {
	return s.DB.Exec(ctx, "UPDATE customers SET due = ? WHERE account_id = ?", s.Now().Add(by).Unix(), accountID)
}
