package jobs

import (
	"context"

	"porchlight/server/internal/store"
)

// Census counts the jobs that have not succeeded, by state: available, scheduled, running,
// retryable, and discarded or cancelled for those given up.
func Census(ctx context.Context, db *store.DB) (map[string]int64, error) {
	var rows []struct {
		State string
		Jobs  int64
	}
	err := db.Read(ctx).Raw("SELECT state, COUNT(*) AS jobs FROM river_job WHERE state <> 'completed' GROUP BY state").Scan(&rows).Error
	census := map[string]int64{"available": 0, "retryable": 0, "discarded": 0}
	for _, row := range rows {
		census[row.State] = row.Jobs
	}
	return census, err
}
