package api

import (
	"context"
	"log/slog"
	"strings"

	"porchlight/server/internal/admin"
	"porchlight/server/internal/jobs"
	"porchlight/server/internal/store"
)

const defaultLogMinutes = 5

// LevelNames is a level for each stream of the log: debug, info, warn or error.
type LevelNames struct {
	API      string `json:"api"`
	HTTP     string `json:"uvicorn" doc:"The HTTP server's."`
	Database string `json:"database"`
}

// LogLevelsRequest changes the levels of every node.
type LogLevelsRequest struct {
	LevelNames
	Minutes *float64 `json:"timeout,omitempty" doc:"Minutes until they revert, 5 if absent. 0 keeps them until they are set again."`
}

// LogLevels is the levels that are in force.
type LogLevels struct {
	LevelNames
	Reverts int64 `json:"reverts" doc:"0 for never."`
}

// Overview is the state of the fleet.
type Overview struct {
	Accounts   int64       `json:"accounts"`
	Online     int64       `json:"online"`
	Offline    int64       `json:"offline"`
	Unclaimed  int64       `json:"unclaimed"`
	Billing    bool        `json:"billing"`
	Versions   []Tally     `json:"versions" doc:"Claimed routers, by the version of their agent."`
	Plans      []Tally     `json:"plans" doc:"Claimed routers, by product. The empty name is no plan."`
	CodeStock  []CodeCount `json:"code_stock"`
	FailedJobs []FailedJob `json:"failed_jobs"`
}

// Tally is how many there are of something.
type Tally struct {
	Name  string `json:"name"`
	Count int64  `json:"count"`
}

// FailedJob is background work whose last attempt failed.
type FailedJob struct {
	ID       int64  `json:"id"`
	Kind     string `json:"kind"`
	Attempts int    `json:"attempts"`
	Retrying bool   `json:"retrying"`
	At       int64  `json:"at"`
	Error    string `json:"error"`
}

// AuditPage is a part of the audit log, newest first.
type AuditPage struct {
	Entries []AuditEntry `json:"entries"`
	Next    string       `json:"next" doc:"The value of before for the next page, or empty on the last."`
}

// AuditEntry is one thing that an admin did.
type AuditEntry struct {
	ID           string `json:"id"`
	At           int64  `json:"at"`
	Admin        string `json:"admin"`
	Address      string `json:"address"`
	Action       string `json:"action"`
	AccountID    string `json:"account_id"`
	AccountEmail string `json:"account_email"`
	Detail       string `json:"detail"`
	Outcome      string `json:"outcome" enum:"started,done,refused"`
	Reason       string `json:"reason"`
}

type auditQuery struct {
	Search string `query:"q" maxLength:"300" doc:"Words that an entry must all hold."`
	Before string `query:"before"`
}

func (a *API) adminOperationRoutes() {
	get(a, "/v1/admin/overview", Admin, "Sum up the fleet", a.overview)

	get(a, "/v1/admin/audit", Admin, "Search the audit log",
		func(ctx context.Context, _ call, in auditQuery) (AuditPage, error) {
			entries, next, err := a.Admin.SearchAudit(ctx, in.Search, in.Before)
			return AuditPage{each(entries, func(entry store.AuditEntry) AuditEntry { return AuditEntry(entry) }), next}, err
		})

	get(a, "/v1/admin/loglevels", Admin, "Read the log levels",
		func(ctx context.Context, _ call, _ none) (LogLevels, error) {
			levels, err := a.Admin.LogLevels(ctx)
			name := func(level slog.Level) string { return strings.ToLower(level.String()) }
			return LogLevels{LevelNames{name(levels.API), name(levels.HTTP), name(levels.Database)}, max(0, levels.Reverts.Unix())}, err
		})

	adminPost(a, "loglevels", "Set the log levels", a.setLogLevels)
}

func (a *API) setLogLevels(ctx context.Context, act *admin.Act, in LogLevelsRequest) (_ Result, err error) {
	var levels admin.LogLevels
	if levels.API, err = admin.ParseLevel("api", in.API); err != nil {
		return Result{}, err
	}
	if levels.HTTP, err = admin.ParseLevel("uvicorn", in.HTTP); err != nil {
		return Result{}, err
	}
	if levels.Database, err = admin.ParseLevel("database", in.Database); err != nil {
		return Result{}, err
	}
	if in.Minutes == nil {
		in.Minutes = new(float64(defaultLogMinutes))
	}
	return acknowledge(a.Admin.SetLogLevels(ctx, act, levels, *in.Minutes))
}

func (a *API) overview(ctx context.Context, _ call, _ none) (Overview, error) {
	fleet, err := a.Admin.Fleet(ctx)
	tally := func(counted admin.Tally) Tally { return Tally(counted) }
	return Overview{
		Accounts: fleet.Accounts, Online: fleet.Online, Offline: fleet.Offline, Unclaimed: fleet.Unclaimed, Billing: a.Client.Billing,
		Versions: each(fleet.Versions, tally), Plans: each(fleet.Plans, tally), CodeStock: each(fleet.CodeStock, codeCountView),
		FailedJobs: each(fleet.FailedJobs, func(job jobs.Failure) FailedJob {
			return FailedJob{ID: job.ID, Kind: job.Kind, Attempts: job.Attempts, Retrying: job.Retrying, At: job.At.Unix(), Error: job.Error}
		}),
	}, err
}
