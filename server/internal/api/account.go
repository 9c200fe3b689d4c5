package api

import (
	"context"
	"strconv"

	"porchlight/server/internal/account"
	"porchlight/server/internal/fault"
)

// SignIn is a session's token and whom it is for.
type SignIn struct {
	Token        string `json:"token"`
	Email        string `json:"email"`
	Admin        bool   `json:"admin"`
	Expires      int64  `json:"expires" doc:"When the token must be renewed."`
	HasPassword  bool   `json:"has_password"`
	Impersonated bool   `json:"impersonated"`
}

// LoginRequest signs in with a password.
type LoginRequest struct {
	Email    string `json:"id" doc:"The account's email address."`
	Password string `json:"pwd"`
}

// NewCustomerRequest asks for a sign-in mail.
type NewCustomerRequest struct {
	Email    string `json:"email"`
	Callback string `json:"callback,omitempty" doc:"Only picks the variant: a web link, marked as new if this has newCustomer=true. Without it the mail holds a code."`
}

// ConfirmRequest brings back a link's token, or a code with its address.
type ConfirmRequest struct {
	Verify    string `json:"verify"`
	Email     string `json:"email,omitempty" doc:"Sent with a code."`
	Password  string `json:"pwd,omitempty" doc:"Required with a web link."`
	CheckOnly bool   `json:"expchk,omitempty" doc:"Checks the link without spending it. The reply's token is empty."`
}

// ChangePasswordRequest replaces a password.
type ChangePasswordRequest struct {
	Old string `json:"old"`
	New string `json:"new"`
}

// ChangeEmailRequest asks for a link to be sent to a new address.
type ChangeEmailRequest struct {
	Email    string `json:"email"`
	Password string `json:"pwd,omitempty" doc:"Required if the account has a password."`
}

// ConfirmEmailRequest brings back that link's token.
type ConfirmEmailRequest struct {
	Verify string `json:"verify"`
}

// ConfirmedEmail is an account's new address.
type ConfirmedEmail struct {
	Email string `json:"email"`
}

// NearbyRouters are the routers on the caller's network, under keys that mean nothing.
type NearbyRouters struct {
	Routers map[string]NearbyRouter `json:"routers"`
}

// NearbyRouter is a router that shares the caller's public address.
type NearbyRouter struct {
	Claimed bool   `json:"claimed"`
	Online  bool   `json:"online"`
	Email   string `json:"email" doc:"The owner's, masked. Empty if unclaimed."`
}

type renewQuery struct {
	Key string `query:"key" doc:"The app key."`
}

func (a *API) accountRoutes() {
	post(a, "/v1/auth/login", Visitor, "Sign in with a password",
		func(ctx context.Context, c call, in LoginRequest) (SignIn, error) {
			return signInView(a.Accounts.Login(ctx, c.Address, in.Email, in.Password))
		})

	get(a, "/v1/auth/renew", TokenHolder, "Exchange a token, expired or not, for a fresh one",
		func(ctx context.Context, c call, in renewQuery) (SignIn, error) {
			if in.Key != "" && in.Key != a.Client.AppKey {
				return SignIn{}, fault.InvalidAppKey
			}
			return signInView(a.Accounts.Renew(ctx, c.Bearer))
		})

	act(a, "/v1/auth/logout", TokenHolder, "End the session",
		func(ctx context.Context, c call, _ none) (Result, error) {
			return acknowledge(a.Accounts.Logout(ctx, c.Bearer))
		})

	post(a, "/v1/auth/newcustomer", Visitor, "Mail a link or a code, to create an account or reset its password",
		func(ctx context.Context, c call, in NewCustomerRequest) (Result, error) {
			return acknowledge(a.Accounts.RequestSignIn(ctx, c.Address, in.Email, in.Callback))
		})

	post(a, "/v1/auth/confirmcustomer", Visitor, "Sign in with an emailed link or code",
		func(ctx context.Context, c call, in ConfirmRequest) (SignIn, error) {
			proof := account.Proof{Verify: in.Verify, Email: in.Email}
			if in.CheckOnly {
				return SignIn{}, a.Accounts.CheckProof(ctx, c.Address, proof)
			}
			return signInView(a.Accounts.Confirm(ctx, c.Address, proof, in.Password))
		})

	post(a, "/v1/auth/chgpwd", OwnerInPerson, "Change the password, and end the other sessions",
		func(ctx context.Context, c call, in ChangePasswordRequest) (Result, error) {
			return acknowledge(a.Accounts.ChangePassword(ctx, c.Caller, in.Old, in.New))
		})

	post(a, "/v1/auth/chgemail", OwnerInPerson, "Mail a confirmation link to a new address",
		func(ctx context.Context, c call, in ChangeEmailRequest) (Result, error) {
			return acknowledge(a.Accounts.RequestEmailChange(ctx, c.Caller, in.Email, in.Password))
		})

	post(a, "/v1/auth/confirmemail", Visitor, "Move an account to the address that a link was sent to",
		func(ctx context.Context, _ call, in ConfirmEmailRequest) (ConfirmedEmail, error) {
			email, err := a.Accounts.ConfirmEmailChange(ctx, in.Verify)
			return ConfirmedEmail{Email: email}, err
		})

	act(a, "/v1/auth/chkrouters", Visitor, "List the routers on the caller's network", a.nearbyRouters)
}

func (a *API) nearbyRouters(ctx context.Context, c call, _ none) (NearbyRouters, error) {
	neighbours, err := a.Routers.Nearby(ctx, c.Address)
	reply := NearbyRouters{Routers: map[string]NearbyRouter{}}
	for i, neighbour := range neighbours {
		router := NearbyRouter{Claimed: neighbour.AccountID != nil, Online: neighbour.Online()}
		if router.Claimed {
			router.Email = account.MaskEmail(neighbour.OwnerEmail)
		}
		reply.Routers[strconv.Itoa(i)] = router
	}
	return reply, err
}

func signInView(signIn *account.SignIn, err error) (SignIn, error) {
	if err != nil {
		return SignIn{}, err
	}
	return SignIn{
		Token: signIn.Token, Email: signIn.Account.Email, Admin: signIn.Account.Admin, Expires: signIn.Expires,
		HasPassword: signIn.Account.PasswordHash != "", Impersonated: signIn.Impersonated,
	}, nil
}
