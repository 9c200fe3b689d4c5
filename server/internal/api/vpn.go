package api

import (
	"context"
	"net/http"

	"github.com/labstack/echo/v5"

	"porchlight/server/internal/protection"
	"porchlight/server/internal/store"
	"porchlight/server/internal/vpnconf"
)

// VPNProvider is one way to set up a tunnel, with the form that it needs.
type VPNProvider struct {
	Provider         string     `json:"provider"`
	GroupName        string     `json:"group_name" doc:"Providers of one group are variants of each other."`
	DisplayName      string     `json:"display_name"`
	Description      string     `json:"description"`
	SupportedVersion string     `json:"supported_version" doc:"The oldest router software that can run it."`
	Supported        bool       `json:"supported" doc:"Whether the router that was named can. True if none was."`
	Creds            []VPNField `json:"creds"`
}

// VPNField is one input of a provider's form.
type VPNField struct {
	Field    string          `json:"field"`
	Prompt   string          `json:"prompt"`
	Optional bool            `json:"optional"`
	Options  VPNFieldOptions `json:"options"`
}

// VPNFieldOptions say how a field is shown and checked.
type VPNFieldOptions struct {
	Advanced    bool           `json:"advanced,omitempty" doc:"Shown behind the advanced switch."`
	Hidden      bool           `json:"hidden,omitempty" doc:"Shown once an error names it, as for a file that an upload refers to."`
	Amendable   bool           `json:"amendable,omitempty" doc:"May be sent with use_saved, to replace the saved value."`
	Password    bool           `json:"password,omitempty"`
	Multiline   bool           `json:"multiline,omitempty" doc:"Takes a text file."`
	MaxBytes    int            `json:"max_bytes,omitempty"`
	Selections  []VPNSelection `json:"selections,omitempty" doc:"The first is the default."`
	Validation  *VPNValidation `json:"validation,omitempty"`
	Help        string         `json:"html_extra,omitempty" doc:"A line of help, as plain text."`
	Placeholder string         `json:"placeholder,omitempty"`
}

// VPNSelection is one value that a field offers.
type VPNSelection struct {
	Value string `json:"value"`
	Label string `json:"label"`
}

// VPNValidation is a regular expression that a trimmed value must match.
type VPNValidation struct {
	Pattern string `json:"pattern"`
	Message string `json:"message,omitempty"`
}

// VPNRequest sets up a tunnel and switches it on.
type VPNRequest struct {
	ID       string            `json:"id"`
	Provider string            `json:"provider"`
	Country  string            `json:"country,omitempty" doc:"For Porchlight VPN."`
	Creds    map[string]string `json:"creds,omitempty" doc:"The values of the provider's fields."`
	UseSaved bool              `json:"use_saved,omitempty" doc:"Use the provider's saved credentials, changed by any amendable field in creds."`
}

// VPNChange is a Change, with what was left out of an uploaded file.
type VPNChange struct {
	Change
	Ignored []string `json:"ignored"`
}

// ForgetVPNRequest deletes a provider's saved credentials.
type ForgetVPNRequest struct {
	ID       string `json:"id"`
	Provider string `json:"provider"`
}

func (a *API) vpnRoutes() {
	get(a, "/v1/adapter/cfg/vpn/services", Owner, "List the VPN providers, and whether a router supports each",
		func(ctx context.Context, c call, in optionalID) (_ []VPNProvider, err error) {
			router := &store.Router{}
			if in.ID != "" {
				if router, err = a.Routers.Managed(ctx, c.AccountID, in.ID); err != nil {
					return nil, err
				}
			}
			return each(a.Protection.Providers(), func(provider protection.Provider) VPNProvider {
				return VPNProvider{
					Provider: provider.ID, GroupName: provider.Group, DisplayName: provider.Name, Description: provider.Description,
					SupportedVersion: provider.OldestAgent, Supported: provider.SupportedBy(router), Creds: each(provider.Fields, vpnFieldView),
				}
			}), nil
		})

	post(a, "/v1/adapter/cfg/vpn", Owner, "Set up a VPN and switch it on",
		func(ctx context.Context, c call, in VPNRequest) (VPNChange, error) {
			change, ignored, err := a.Protection.ConfigureVPN(ctx, c.AccountID, in.ID,
				protection.VPNSetUp{Provider: in.Provider, Country: in.Country, Form: in.Creds, UseSaved: in.UseSaved})
			view, err := changeView(change, err)
			return VPNChange{Change: view, Ignored: append([]string{}, ignored...)}, err
		})

	post(a, "/v1/adapter/cfg/vpn/forget", Owner, "Delete a VPN provider's saved credentials",
		func(ctx context.Context, c call, in ForgetVPNRequest) (Change, error) {
			return changeView(a.Protection.ForgetVPN(ctx, c.AccountID, in.ID, in.Provider))
		})

	// A gateway proves itself with the token that the operator gave it.
	a.raw(http.MethodGet, "/v1/vpn/peers", Public, func(exchange *echo.Context, c call) error {
		gateway, err := a.Protection.GatewayByToken(c.Bearer)
		if err != nil {
			return err
		}
		peers, err := a.Protection.Peers(exchange.Request().Context(), gateway)
		if err != nil {
			return err
		}
		return exchange.String(http.StatusOK, peers)
	})
}

func vpnFieldView(field protection.Field) VPNField {
	options := VPNFieldOptions{
		Advanced: field.Advanced, Hidden: field.Hidden, Amendable: field.Amendable, Password: field.Password, Multiline: field.Multiline,
		Help: field.Help, Placeholder: field.Placeholder,
		Selections: each(field.Selections, func(selection protection.Selection) VPNSelection { return VPNSelection(selection) }),
	}
	if field.Multiline {
		options.MaxBytes = vpnconf.MaxBytes
	}
	if field.Pattern != "" {
		options.Validation = &VPNValidation{Pattern: field.Pattern, Message: field.Message}
	}
	return VPNField{Field: field.Name, Prompt: field.Prompt, Optional: field.Optional, Options: options}
}
