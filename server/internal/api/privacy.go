package api

import (
	"context"
	"net/http"

	"github.com/danielgtaylor/huma/v2"
)

// RemoveAdapterRequest names the router to remove.
type RemoveAdapterRequest struct {
	ID string `json:"id"`
}

// DeleteAccountRequest confirms that the caller's account is to be deleted.
type DeleteAccountRequest struct {
	Password string `json:"pwd,omitempty" doc:"Required if the account has a password."`
}

func (a *API) privacyRoutes() {
	const exportPath = "/v1/account/export"
	get(a, exportPath, OwnerInPerson, "Download all of the account's data",
		func(ctx context.Context, c call, _ none) (func(huma.Context), error) {
			export, err := a.Privacy.Export(ctx, c.AccountID)
			return func(reply huma.Context) {
				reply.SetHeader("Content-Type", "application/zip")
				reply.SetHeader("Content-Disposition", `attachment; filename="porchlight-data.zip"`)
				reply.SetStatus(http.StatusOK)
				// It is too late for an error reply. The archive is left without its index, and will not open.
				if err := export.WriteZip(ctx, reply.BodyWriter()); err != nil && ctx.Err() == nil {
					a.Logs.API.WarnContext(ctx, "an export was cut short", "error", err)
				}
			}, err
		})
	a.OpenAPI().Paths[exportPath].Get.Responses["200"].Content = map[string]*huma.MediaType{
		"application/zip": {Schema: &huma.Schema{Type: huma.TypeString, Format: "binary"}},
	}

	post(a, "/v1/adapter/remove", OwnerInPerson, "Remove a router, with its devices, profiles, usage and subscription",
		func(ctx context.Context, c call, in RemoveAdapterRequest) (Result, error) {
			return acknowledge(a.Privacy.RemoveRouter(ctx, c.AccountID, in.ID))
		})

	post(a, "/v1/account/delete", OwnerInPerson, "Delete the account and everything in it",
		func(ctx context.Context, c call, in DeleteAccountRequest) (Result, error) {
			return acknowledge(a.Privacy.DeleteOwnAccount(ctx, c.Caller, in.Password))
		})
}
