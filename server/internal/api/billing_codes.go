package api

import (
	"context"

	"porchlight/server/internal/billing"
)

// CodeList is an owner's third-party codes, and those that their routers can still claim.
type CodeList struct {
	Codes     []ClaimedCode   `json:"codes"`
	Unclaimed []UnclaimedCode `json:"unclaimed_codes"`
}

// ClaimedCode is a code that was bought, included or claimed.
type ClaimedCode struct {
	Code       string `json:"code" doc:"Empty while it is owed, for want of stock."`
	Type       string `json:"type"`
	ConsumedOn int64  `json:"consumed_on"`
}

// UnclaimedCode is a router's reward.
type UnclaimedCode struct {
	AdapterID string   `json:"adapter_id"`
	CodeTypes []string `json:"code_types"`
}

// ClaimCodeRequest claims a router's reward.
type ClaimCodeRequest struct {
	AdapterID string `json:"adapter_id"`
	CodeType  string `json:"code_type"`
}

// RedeemRequest spends a code on a router.
type RedeemRequest struct {
	AdapterID string `json:"adapter_id"`
	Code      string `json:"redemption_code" maxLength:"200"`
}

func (a *API) codeRoutes() {
	get(a, "/v1/subscription/list-codes", Owner, "List the third-party codes", a.listCodes)

	post(a, "/v1/subscription/claim-code", Owner, "Claim the code that comes with a router",
		func(ctx context.Context, c call, in ClaimCodeRequest) (Result, error) {
			return Result{Result: "Code claimed"}, a.Billing.ClaimReward(ctx, c.AccountID, in.AdapterID, in.CodeType)
		})

	post(a, "/v1/subscription/apply-redemption-code", Owner, "Redeem a code for a year of the fullest plan",
		func(ctx context.Context, c call, in RedeemRequest) (Result, error) {
			return Result{Result: "Code applied"}, a.Billing.Redeem(ctx, c.AccountID, in.AdapterID, in.Code)
		})
}

func (a *API) listCodes(ctx context.Context, c call, _ none) (CodeList, error) {
	codes, err := a.Billing.Codes(ctx, c.AccountID)
	if err != nil {
		return CodeList{}, err
	}
	rewards, err := a.Billing.Rewards(ctx, c.AccountID)
	return CodeList{
		Codes: each(codes, func(code billing.OwnedCode) ClaimedCode {
			return ClaimedCode{Code: code.Code, Type: code.Type, ConsumedOn: code.Created}
		}),
		Unclaimed: each(rewards, func(routerID string) UnclaimedCode {
			return UnclaimedCode{AdapterID: routerID, CodeTypes: []string{billing.VPNCode}}
		}),
	}, err
}
