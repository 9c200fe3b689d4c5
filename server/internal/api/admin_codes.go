package api

import (
	"context"

	"porchlight/server/internal/admin"
	"porchlight/server/internal/billing"
)

// AddStockRequest adds a third party's codes.
type AddStockRequest struct {
	Type  string   `json:"type" enum:"vpn-1-year"`
	Codes []string `json:"codes" doc:"Lines as they were pasted."`
}

// CreateCodesRequest makes redemption codes.
type CreateCodesRequest struct {
	Type     string `json:"type" enum:"premium-1-year"`
	Quantity int    `json:"quantity"`
}

// CreatedCodes are new redemption codes. They cannot be read again.
type CreatedCodes struct {
	Result string   `json:"result"`
	Codes  []string `json:"codes"`
}

// CodeReportRequest is a period, in UTC dates such as 2025-01-31.
type CodeReportRequest struct {
	Start string `json:"start"`
	End   string `json:"end" doc:"The first day that is left out."`
}

// CodeCount is the use of one type of code.
type CodeCount struct {
	Type      string `json:"type" enum:"vpn-1-year,premium-1-year"`
	Consumed  int64  `json:"consumed"`
	Remaining int64  `json:"remaining" doc:"As of now."`
	Owed      int64  `json:"owed" doc:"Earned while there was no stock, and sent as soon as there is."`
}

// MACFlagsRequest reads a MAC's flags, and first sets those that it holds.
type MACFlagsRequest struct {
	MAC           string    `json:"mac"`
	ClaimedCodes  *[]string `json:"claimed_codes,omitempty"`
	TrialConsumed *bool     `json:"trial_consumed,omitempty"`
	ReturnCount   *int64    `json:"return_count,omitempty"`
	Brand         *string   `json:"brand,omitempty"`
}

// MACFlags is what is remembered of a piece of hardware, whoever owns it.
type MACFlags struct {
	MAC           string   `json:"mac"`
	ClaimedCodes  []string `json:"claimed_codes"`
	TrialConsumed bool     `json:"trial_consumed"`
	ReturnCount   int64    `json:"return_count"`
	Brand         string   `json:"brand"`
	Created       int64    `json:"created" doc:"0 if none was ever set."`
}

func (a *API) adminCodeRoutes() {
	adminPost(a, "addthirdpartycodes", "Add third-party codes",
		func(ctx context.Context, act *admin.Act, in AddStockRequest) (Intake, error) {
			return intakeView(a.Admin.AddStock(ctx, act, in.Type, in.Codes))
		})

	adminPost(a, "addredemptioncodes", "Create redemption codes",
		func(ctx context.Context, act *admin.Act, in CreateCodesRequest) (CreatedCodes, error) {
			codes, err := a.Admin.CreateCodes(ctx, act, in.Type, in.Quantity)
			return CreatedCodes{Result: "ok", Codes: codes}, err
		})

	adminPost(a, "codereport", "Report on codes",
		func(ctx context.Context, act *admin.Act, in CodeReportRequest) ([]CodeCount, error) {
			counts, err := a.Admin.CodeReport(ctx, act, in.Start, in.End)
			return each(counts, codeCountView), err
		})

	adminPost(a, "macflags", "Read or set MAC flags",
		func(ctx context.Context, act *admin.Act, in MACFlagsRequest) (MACFlags, error) {
			flags, err := a.Admin.MACFlags(ctx, act, in.MAC, billing.MACEdit{
				ClaimedCodes: in.ClaimedCodes, TrialConsumed: in.TrialConsumed, ReturnCount: in.ReturnCount, Brand: in.Brand,
			})
			if err != nil {
				return MACFlags{}, err
			}
			return MACFlags(*flags), nil
		})
}

func codeCountView(count billing.CodeCount) CodeCount { return CodeCount(count) }
