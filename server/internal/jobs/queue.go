// Package jobs runs the work that must survive a crash, on River. A job runs at least once, on any
// node, so its handler must be safe to repeat.
package jobs

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver"
	"github.com/riverqueue/river/riverdriver/riverdatabasesql"
	"github.com/riverqueue/river/riverdriver/riversqlite"
	"github.com/riverqueue/river/rivermigrate"
	"github.com/riverqueue/river/rivertype"

	"porchlight/server/internal/store"
)

const (
	workers    = 10
	jobTimeout = 4 * time.Minute
	// With the longest wait between them, the attempts last a week.
	maxAttempts = 2000
	longestWait = 5 * time.Minute
)

// Job is a job's arguments, stored as JSON. Its Kind and its fields outlive releases.
type Job = river.JobArgs

// Queue stores and runs jobs. Handlers are added before Start.
type Queue struct {
	client   *river.Client[*sql.Tx]
	handlers *river.Workers
	periodic map[string]func(context.Context) error
	log      *slog.Logger
}

// New prepares the queue and its tables.
func New(ctx context.Context, db *store.DB, log *slog.Logger) (*Queue, error) {
	var driver riverdriver.Driver[*sql.Tx] = riversqlite.New(db.Pool)
	if db.Postgres {
		driver = riverdatabasesql.New(db.Pool)
	}
	quiet := slog.New(warningsOnly{log.Handler()})
	migrator, err := rivermigrate.New(driver, &rivermigrate.Config{Logger: quiet})
	if err != nil {
		return nil, err
	}
	err = db.Exclusively(ctx, func() error {
		_, err := migrator.Migrate(ctx, rivermigrate.DirectionUp, nil)
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("migrate the job queue: %w", err)
	}
	queue := &Queue{handlers: river.NewWorkers(), periodic: map[string]func(context.Context) error{}, log: log}
	Handle(queue, queue.runPeriodic)
	queue.client, err = river.NewClient(driver, &river.Config{
		Queues:               map[string]river.QueueConfig{river.QueueDefault: {MaxWorkers: workers}},
		Workers:              queue.handlers,
		Logger:               quiet,
		JobTimeout:           jobTimeout,
		RescueStuckJobsAfter: jobTimeout + time.Minute,
		MaxAttempts:          maxAttempts,
		RetryPolicy:          backOff{},
	})
	return queue, err
}

// Handle says how to run one kind of job. After an error it is tried again, later each time.
func Handle[J Job](queue *Queue, run func(context.Context, J) error) {
	river.AddWorker(queue.handlers, river.WorkFunc(func(ctx context.Context, job *river.Job[J]) error {
		err := run(ctx, job.Args)
		if _, again := errors.AsType[*river.JobSnoozeError](err); err != nil && !again && ctx.Err() == nil {
			queue.log.Warn("job failed", "kind", job.Kind, "id", job.ID, "attempt", job.Attempt, "error", err)
		}
		return err
	}))
}

// GiveUp marks a handler's error as one that no further attempt can mend.
func GiveUp(err error) error { return river.JobCancel(err) }

// GaveUp reports whether err came from GiveUp.
func GaveUp(err error) bool { return errors.Is(err, &river.JobCancelError{}) }

// Again is a handler's result when it has done a share of long work, and wants another turn.
func Again() error { return river.JobSnooze(0) }

// Add stores a job with the transaction, so that both happen or neither does.
func (q *Queue) Add(tx *store.Tx, job Job) error { return q.AddAfter(tx, job, 0) }

// AddAfter is Add for a job that waits first.
func (q *Queue) AddAfter(tx *store.Tx, job Job, wait time.Duration) error {
	options := &river.InsertOpts{}
	if wait > 0 {
		options.ScheduledAt = time.Now().Add(wait)
	}
	_, err := q.client.InsertTx(tx.Statement.Context, tx.Statement.ConnPool.(*sql.Tx), job, options)
	return err
}

type periodicJob struct {
	Name string `json:"name"`
}

func (periodicJob) Kind() string { return "periodic" }

// Every runs work soon after start-up and then at an interval, on one node at a time. A failed run
// is not tried again before the next.
func (q *Queue) Every(name string, interval time.Duration, work func(context.Context) error) {
	q.periodic[name] = work
	q.client.PeriodicJobs().Add(river.NewPeriodicJob(river.PeriodicInterval(interval),
		func() (river.JobArgs, *river.InsertOpts) { return periodicJob{name}, &river.InsertOpts{MaxAttempts: 1} },
		&river.PeriodicJobOpts{RunOnStart: true}))
}

func (q *Queue) runPeriodic(ctx context.Context, job periodicJob) error {
	work, known := q.periodic[job.Name]
	if !known {
		return fmt.Errorf("this node has no periodic work called %q", job.Name)
	}
	return work(ctx)
}

// Start begins to run jobs.
func (q *Queue) Start(ctx context.Context) error { return q.client.Start(context.WithoutCancel(ctx)) }

// Stop lets running jobs finish until ctx ends, and then interrupts them.
func (q *Queue) Stop(ctx context.Context) error {
	if q.client.Stop(ctx) == nil {
		return nil
	}
	return q.client.StopAndCancel(context.WithoutCancel(ctx))
}

type backOff struct{}

func (backOff) NextRetry(job *rivertype.JobRow) time.Time {
	return time.Now().Add(min(time.Duration(job.Attempt*job.Attempt)*time.Second, longestWait))
}

// warningsOnly drops River's running commentary.
type warningsOnly struct{ slog.Handler }

func (h warningsOnly) Enabled(ctx context.Context, level slog.Level) bool {
	return level >= slog.LevelWarn && h.Handler.Enabled(ctx, level)
}
