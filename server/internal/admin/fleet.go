package admin

import (
	"context"
	"errors"

	"porchlight/server/internal/billing"
	"porchlight/server/internal/jobs"
)

const (
	failedJobsShown = 20
	talliesShown    = 20
)

// Fleet is the state of the whole installation.
type Fleet struct {
	Accounts, Online, Offline, Unclaimed int64
	// Versions and Plans count claimed routers. The plan with no name is none.
	Versions, Plans []Tally
	CodeStock       []billing.CodeCount
	FailedJobs      []jobs.Failure
}

// Tally is how many routers have something.
type Tally struct {
	Name  string
	Count int64
}

// Fleet sums up the installation.
func (s *Service) Fleet(ctx context.Context) (fleet Fleet, err error) {
	// The two engines share no way to read JSON that is stored as text.
	version := `json_extract(status, '$.firmware.os.version')`
	if s.DB.Postgres {
		version = `CAST(status AS json) #>> '{firmware,os,version}'`
	}
	const product = `(SELECT prices.name FROM subscriptions JOIN prices ON prices.id = price_id
		WHERE router_id = routers.id AND stopped = 0 ORDER BY subscriptions.created DESC LIMIT 1)`

	var versionsErr, plansErr, stockErr, jobsErr error
	fleet.Versions, versionsErr = s.tally(ctx, version)
	fleet.Plans, plansErr = s.tally(ctx, product)
	fleet.CodeStock, stockErr = s.Billing.CodeReport(ctx, 0, s.Now().Unix()+1)
	fleet.FailedJobs, jobsErr = s.Queue.Failures(ctx, failedJobsShown)
	err = s.DB.Read(ctx).Raw(`SELECT (SELECT COUNT(*) FROM accounts WHERE NOT admin),
		COUNT(CASE WHEN account_id IS NOT NULL AND node_id <> '' THEN 1 END),
		COUNT(CASE WHEN account_id IS NOT NULL AND node_id = '' THEN 1 END),
		COUNT(CASE WHEN account_id IS NULL THEN 1 END) FROM routers`).
		Row().Scan(&fleet.Accounts, &fleet.Online, &fleet.Offline, &fleet.Unclaimed)
	return fleet, errors.Join(err, versionsErr, plansErr, stockErr, jobsErr)
}

func (s *Service) tally(ctx context.Context, expression string) (tallies []Tally, err error) {
	err = s.DB.Read(ctx).Raw(`SELECT COALESCE(`+expression+`, '') AS name, COUNT(*) AS count
		FROM routers WHERE account_id IS NOT NULL GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT ?`, talliesShown).Scan(&tallies).Error
	return tallies, err
}
