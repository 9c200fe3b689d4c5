package api

import (
	"context"
	"io"
	"net/http"

	"github.com/labstack/echo/v5"

	"porchlight/server/internal/billing"
	"porchlight/server/internal/fault"
	"porchlight/server/internal/store"
)

// PurchaseRequest buys something once.
type PurchaseRequest struct {
	PriceID       string `json:"price_id"`
	PromotionCode string `json:"promotion_code,omitempty" maxLength:"500" doc:"As the owner typed it."`
}

// SubscribeRequest buys a plan for a router.
type SubscribeRequest struct {
	PurchaseRequest
	AdapterID  string `json:"adapter_id"`
	Onboarding bool   `json:"onboarding,omitempty" doc:"Has Checkout return to onboarding, and not to the account page."`
}

// PaymentForm is what Stripe's client needs to take a payment.
type PaymentForm struct {
	ClientSecret string `json:"client_secret" doc:"A Checkout Session's. For PaymentSheet, a PaymentIntent's or a SetupIntent's, or empty when there is nothing to collect."`
	SessionID    string `json:"session_id" doc:"For session-status."`
}

// SessionStatus is where a payment stands.
type SessionStatus struct {
	Status   string    `json:"status" enum:"open,complete,expired"`
	Mode     string    `json:"mode" enum:"subscription,payment,setup"`
	Products []Product `json:"products"`
}

// InvoiceList is what an owner has been billed, newest first.
type InvoiceList struct {
	Invoices []Invoice `json:"invoices"`
	Balance  int64     `json:"balance" doc:"Negative for credit."`
	Currency string    `json:"currency" doc:"The balance's, and empty before the first invoice."`
}

// Invoice is one bill.
type Invoice struct {
	ID       string `json:"invoice_id"`
	Created  int64  `json:"created"`
	Status   string `json:"status" enum:"open,paid,uncollectible,void"`
	Total    int64  `json:"total"`
	Currency string `json:"currency"`
	PDF      string `json:"invoice_pdf" doc:"A link that needs no session, and lasts a day."`
}

type sessionQuery struct {
	SessionID string `query:"session_id" required:"true"`
}

func (a *API) paymentRoutes() {
	a.formRoutes("/v1/subscription/create-checkout-session-", billing.Checkout, "Open embedded Checkout")
	a.formRoutes("/v1/subscription/create-payment-sheet-", billing.Sheet, "Prepare PaymentSheet")

	get(a, "/v1/subscription/session-status", Owner, "Ask Stripe how a payment ended, and apply it",
		func(ctx context.Context, c call, in sessionQuery) (SessionStatus, error) {
			outcome, err := a.Billing.Outcome(ctx, c.AccountID, in.SessionID)
			return SessionStatus{Status: outcome.Status, Mode: outcome.Kind, Products: each(outcome.Prices, productView)}, err
		})

	get(a, "/v1/subscription/list-invoices", Owner, "List the invoices",
		func(ctx context.Context, c call, _ none) (InvoiceList, error) {
			statement, err := a.Billing.Statement(ctx, c.AccountID)
			return InvoiceList{Balance: statement.Balance, Currency: statement.Currency, Invoices: each(statement.Invoices, func(from store.Invoice) Invoice {
				return Invoice{ID: from.ID, Created: from.Created, Status: from.Status, Total: from.Total, Currency: from.Currency, PDF: a.Billing.InvoiceLink(from)}
			})}, err
		})

	a.raw(http.MethodGet, billing.InvoicePath, Public, func(exchange *echo.Context, _ call) error {
		url, err := a.Billing.InvoicePDF(exchange.Request().Context(), exchange.QueryParam("token"))
		if err != nil {
			return err
		}
		return exchange.Redirect(http.StatusSeeOther, url)
	})

	a.raw(http.MethodPost, billing.WebhookPath, Public, func(exchange *echo.Context, _ call) error {
		request := exchange.Request()
		payload, err := io.ReadAll(http.MaxBytesReader(exchange.Response(), request.Body, maxBodyBytes))
		if err != nil {
			return fault.BodyTooLarge
		}
		if err := a.Billing.Receive(request.Context(), payload, request.Header.Get("Stripe-Signature")); err != nil {
			return err
		}
		return exchange.NoContent(http.StatusOK)
	})
}

func (a *API) formRoutes(prefix, form, summary string) {
	begin := func(ctx context.Context, c call, wish billing.Wish) (PaymentForm, error) {
		wish.Form = form
		payment, err := a.Billing.Begin(ctx, c.AccountID, wish)
		return PaymentForm{ClientSecret: payment.Secret, SessionID: payment.OrderID}, err
	}
	post(a, prefix+"subscription", Owner, summary+" for a plan",
		func(ctx context.Context, c call, in SubscribeRequest) (PaymentForm, error) {
			return begin(ctx, c, billing.Wish{
				Kind: billing.Subscribe, RouterID: in.AdapterID, PriceID: in.PriceID, PromotionCode: in.PromotionCode, Onboarding: in.Onboarding,
			})
		})
	post(a, prefix+"one-time-payment", Owner, summary+" for a purchase",
		func(ctx context.Context, c call, in PurchaseRequest) (PaymentForm, error) {
			return begin(ctx, c, billing.Wish{Kind: billing.Purchase, PriceID: in.PriceID, PromotionCode: in.PromotionCode})
		})
	post(a, prefix+"payment-method-update", Owner, summary+" for a new payment method",
		func(ctx context.Context, c call, in SubscriptionRequest) (PaymentForm, error) {
			return begin(ctx, c, billing.Wish{Kind: billing.SetCard, SubscriptionID: in.SubscriptionID})
		})
}
