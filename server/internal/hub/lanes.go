package hub

import (
	"context"
)

// lane is a few goroutines that make the Backend's calls for every connection, in the order asked.
// Ten thousand routers that reconnect together then wait here, and not in front of the owners'
// requests at the database; and only these goroutines grow the deep stacks that queries need.
type lane chan func()

func (h *Hub) newLane(width int) lane {
	work := make(lane)
	for range width {
		h.workers.Go(func() {
			for task := range work {
				task()
			}
		})
	}
	return work
}

// run waits for a turn and for the task, unless ctx ends first.
func (l lane) run(ctx context.Context, task func() error) error {
	done := make(chan error, 1)
	select {
	case l <- func() { done <- task() }:
		return <-done
	case <-ctx.Done():
		return ctx.Err()
	}
}
