package api

import (
	"context"

	"porchlight/server/internal/admin"
)

type adminHandler[In, Out any] = func(ctx context.Context, act *admin.Act, in In) (Out, error)

func (a *API) adminRoutes() {
	a.adminAccountRoutes()
	a.adminRouterRoutes()
	a.adminCodeRoutes()
	a.adminMailRoutes()
	a.adminOperationRoutes()
}

// adminPost adds a call under /v1/admin/ that goes into the audit log, where its summary names it.
func adminPost[In, Out any](a *API, name, summary string, handle adminHandler[In, Out]) {
	post(a, "/v1/admin/"+name, Admin, summary, audited(a, summary, handle))
}

func audited[In, Out any](a *API, action string, handle adminHandler[In, Out]) handler[In, Out] {
	return func(ctx context.Context, c call, in In) (out Out, err error) {
		err = a.Admin.Record(ctx, c.Caller, action, func(act *admin.Act) (err error) {
			out, err = handle(ctx, act, in)
			return err
		})
		return out, err
	}
}

// Intake says what became of a pasted list.
type Intake struct {
	Result  string    `json:"result"`
	Added   int       `json:"added"`
	Skipped int       `json:"skipped"`
	Invalid int       `json:"invalid"`
	LeftOut []LeftOut `json:"left_out" doc:"The first 100 of the skipped and invalid entries."`
}

// LeftOut is an entry of a list that was not taken.
type LeftOut struct {
	Value  string `json:"value"`
	Reason string `json:"reason"`
}

func intakeView(intake admin.Intake, err error) (Intake, error) {
	return Intake{
		Result: "ok", Added: intake.Added, Skipped: intake.Skipped, Invalid: intake.Invalid,
		LeftOut: each(intake.LeftOut, func(entry admin.LeftOut) LeftOut { return LeftOut(entry) }),
	}, err
}
