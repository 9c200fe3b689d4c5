package store

import "porchlight/server/internal/plan"

// Price is our copy of a Stripe price and its product.
type Price struct {
	ID          string
	ProductID   string
	Name        string
	Description string
	Features    []string          `gorm:"serializer:json"`
	Permissions []plan.Permission `gorm:"serializer:json"`
	// VPNCode is whether each payment earns a third-party code.
	VPNCode bool `gorm:"column:vpn_code"`
	// Amount is in the currency's smallest unit.
	Amount   int64
	Currency string
	// BilledEvery is "month" or "year", and empty for a one-time price.
	BilledEvery string
	ForSale     bool
}

// Customer is an account as Stripe knows it.
type Customer struct {
	AccountID string `gorm:"primaryKey"`
	// StripeID is nil until Stripe has made the customer.
	StripeID *string
	// Balance is negative for credit.
	Balance  int64
	Currency string
	// Queued is whether a job that will read Stripe has yet to begin.
	Queued bool
	// Due is when Stripe is read again if no webhook comes.
	Due         int64
	LeaseHolder string
	LeaseEnds   int64
}

// Subscription is our copy of a Stripe subscription, and the router that it is for.
type Subscription struct {
	ID        string
	AccountID string
	RouterID  *string
	// Status is Stripe's.
	Status           string
	PriceID          string
	Price            Price
	ScheduledPriceID *string
	ScheduledPrice   *Price
	PeriodEnd        int64
	// CancelAt is when a cancellation takes effect, or 0.
	CancelAt int64
	// Redeemed is whether what Stripe calls a trial is a year from a code.
	Redeemed bool
	// PaymentMethod is the one that Stripe will charge: the subscription's, or else the customer's.
	PaymentMethod string
	CardBrand     string
	CardDigits    string
	// GraceEnds is set while a payment is overdue.
	GraceEnds int64
	// Stopped is when it ceased to grant its plan, or 0 while it does.
	Stopped int64
	// Orphaned is set once its router is deleted, which has it cancelled.
	Orphaned bool
	Created  int64
}

// Invoice is our copy of a Stripe invoice.
type Invoice struct {
	ID        string
	AccountID string
	Status    string
	Total     int64
	Currency  string
	Created   int64
}

// Order is something that an owner has begun and Stripe has to finish. It is stored before Stripe
// hears of it, so that whatever comes of it can be traced back.
type Order struct {
	ID        string
	AccountID string
	RouterID  *string
	Kind      string
	Form      string
	// Onboarding has Checkout return there, and not to the account page.
	Onboarding     bool
	Status         string
	PriceID        string
	PromotionID    string
	SubscriptionID string
	// MAC is the one whose trial the order holds.
	MAC string `gorm:"column:mac"`
	// StripeID names the Checkout Session, invoice or SetupIntent that waits for the owner.
	StripeID string
	// Secret is that object's client secret, encrypted.
	Secret string
	// Failures counts the errors that Stripe would replay under the same idempotency key.
	Failures int64
	Created  int64
}

// RedemptionCode is a code of ours. Only its digest is kept.
type RedemptionCode struct {
	Digest string `gorm:"primaryKey"`
	Type   string
	// OrderID holds the code while it is being redeemed.
	OrderID  *string
	Created  int64
	Consumed int64
}

// StockCode is a third party's code, encrypted.
type StockCode struct {
	Digest   string `gorm:"primaryKey"`
	Type     string
	Sealed   string
	Created  int64
	Consumed int64
}

// CodeGrant is an account's right to one StockCode.
type CodeGrant struct {
	// Source is what earned it, such as a line of an invoice, so that nothing earns twice.
	Source    string `gorm:"primaryKey"`
	AccountID string
	Type      string
	// CodeDigest is nil while the code is owed.
	CodeDigest *string
	Created    int64
}

// MACFlags is what is remembered of a piece of hardware, whoever owns it.
type MACFlags struct {
	MAC           string   `gorm:"primaryKey;column:mac"`
	ClaimedCodes  []string `gorm:"serializer:json"`
	TrialConsumed bool
	ReturnCount   int64
	Brand         string
	Created       int64
}

// TableName is for GORM, which would split the initials.
func (MACFlags) TableName() string { return "mac_flags" }
