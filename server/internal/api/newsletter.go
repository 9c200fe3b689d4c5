package api

import "context"

// Newsletter is an owner's choice.
type Newsletter struct {
	Subscribed bool `json:"subscribed"`
}

func (a *API) newsletterRoutes() {
	get(a, "/v2/account/newsletter", Owner, "Tell whether the owner gets the newsletter",
		func(ctx context.Context, c call, _ none) (Newsletter, error) {
			subscribed, err := a.Billing.ReadsNewsletter(ctx, c.AccountID)
			return Newsletter{Subscribed: subscribed}, err
		})

	post(a, "/v2/account/newsletter", Owner, "Join or leave the newsletter",
		func(ctx context.Context, c call, in Newsletter) (Newsletter, error) {
			return in, a.Billing.SetNewsletter(ctx, c.AccountID, in.Subscribed)
		})
}
