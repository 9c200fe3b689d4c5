package jobs

import (
	"context"
	"time"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/rivertype"
)

// Failure is a job whose last attempt failed. Its arguments, which may be secret, are left out.
type Failure struct {
	ID       int64
	Kind     string
	Attempts int
	// Retrying is false once the queue has given up.
	Retrying bool
	At       time.Time
	Error    string
}

// Failures returns the newest of the jobs that failed and have not succeeded since. The queue keeps
// one that it gave up on for a day at least.
func (q *Queue) Failures(ctx context.Context, most int) ([]Failure, error) {
	listed, err := q.client.JobList(ctx, river.NewJobListParams().
		States(rivertype.JobStateRetryable, rivertype.JobStateDiscarded, rivertype.JobStateCancelled).
		OrderBy(river.JobListOrderByID, river.SortOrderDesc).First(most))
	if err != nil {
		return nil, err
	}
	var failures []Failure
	for _, job := range listed.Jobs {
		if len(job.Errors) > 0 {
			last := job.Errors[len(job.Errors)-1]
			failures = append(failures, Failure{
				ID: job.ID, Kind: job.Kind, Attempts: len(job.Errors), At: last.At, Error: last.Error,
				Retrying: job.State == rivertype.JobStateRetryable,
			})
		}
	}
	return failures, nil
}
