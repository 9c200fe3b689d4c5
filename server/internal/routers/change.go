package routers

import (
	"context"
	"slices"
	"time"

	"porchlight/server/internal/fault"
	"porchlight/server/internal/hub"
	"porchlight/server/internal/plan"
	"porchlight/server/internal/settings"
	"porchlight/server/internal/store"
	"porchlight/server/internal/validate"
	"porchlight/server/internal/wire"
)

const (
	// confirmationWait is how long a write waits for the router before it answers "waiting".
	confirmationWait = time.Second
	rejectionsKept   = 8
	maxReasonRunes   = 300
)

// Outcome is where a Change stands.
type Outcome string

// The outcomes.
const (
	Done     Outcome = "done"
	Waiting  Outcome = "waiting"
	Rejected Outcome = "rejected"
)

// Change is one write, on its way to the router or arrived.
type Change struct {
	RouterID string
	Section  wire.Section
	Revision int64
	Outcome  Outcome
	Reason   string
}

// Decision says what to change. It runs with the router locked, and sees its desired settings, so
// that two changes in a row build on each other. Its edits are of one section, or of none.
type Decision func(tx *store.Tx, home *Home) ([]settings.Edit, error)

// Set is Change for edits that do not depend on the present values.
func (s *Service) Set(ctx context.Context, routerID string, edits ...settings.Edit) (Change, error) {
	return s.Change(ctx, routerID, func(*store.Tx, *Home) ([]settings.Edit, error) { return edits, nil })
}

// Change checks edits against the plan and their own rules, stores them, and waits briefly for the
// router. The caller has already decided that the router may be touched.
func (s *Service) Change(ctx context.Context, routerID string, decide Decision) (Change, error) {
	return s.change(ctx, routerID, "", decide)
}

// Rearrange is Change for a decision that also edits rows from which the rules are composed, such
// as a device's profile. Those rows change at once, and are not rolled back by a rejection.
func (s *Service) Rearrange(ctx context.Context, routerID string, decide Decision) (Change, error) {
	return s.change(ctx, routerID, wire.SectionRules, decide)
}

func (s *Service) change(ctx context.Context, routerID string, section wire.Section, decide Decision) (Change, error) {
	change := Change{RouterID: routerID, Section: section, Outcome: Waiting}
	var online bool
	err := s.DB.Write(ctx, func(tx *store.Tx) error {
		router, err := Lock(tx, routerID)
		if err != nil {
			return err
		}
		online = router.Online()
		return s.propose(tx, router, decide, &change)
	})
	if err != nil || !online || change.Outcome == Done {
		return change, err
	}
	err = s.Hub.Await(ctx, routerID, confirmationWait, func() (bool, error) {
		router, err := store.One[store.Router](s.DB.Read(ctx).Select("id", "sync").Where("id = ?", routerID), fault.NoSuchRouter)
		if err == nil {
			change = Progress(router, change.Section, change.Revision)
		}
		return change.Outcome != Waiting, err
	})
	if change.Outcome == Rejected {
		return change, fault.RouterRejected.Because("The router refused the change: %s", change.Reason)
	}
	return change, err
}

func (s *Service) propose(tx *store.Tx, router *store.Router, decide Decision, change *Change) error {
	desired, err := s.Ledger.Desired(tx.DB, router.ID)
	if err != nil {
		return err
	}
	home := s.home(router, desired)
	edits, err := decide(tx, home)
	if err != nil {
		return err
	}
	change.Revision = s.nextRevision(router)
	needsRouter := false
	for _, edit := range edits {
		if err := edit.AllowedBy(home.Plan); err != nil {
			return err
		}
		if err := s.Ledger.Propose(tx, router, edit, change.Revision); err != nil {
			return err
		}
		if edit.Section != "" {
			change.Section = edit.Section
			needsRouter = needsRouter || !edit.WhileOffline
		}
	}
	switch {
	case change.Section == "":
		change.Outcome = Done
		return s.noteOwnChange(tx, router, change.Revision)
	case needsRouter && !router.Online():
		return fault.RouterOffline
	}
	return s.raise(tx, router, change.Revision, change.Section)
}

// Progress returns where an earlier change stands.
func Progress(router *store.Router, section wire.Section, revision int64) Change {
	change := Change{RouterID: router.ID, Section: section, Revision: revision, Outcome: Waiting}
	sync := router.Sync[section]
	for _, rejection := range sync.Rejections {
		if rejection.After < revision && revision <= rejection.Through {
			change.Outcome, change.Reason = Rejected, rejection.Reason
			return change
		}
	}
	if sync.Confirmed >= revision {
		change.Outcome = Done
	}
	return change
}

// Touch has a locked router sent its state again, because something that those sections are
// composed from has changed.
func (s *Service) Touch(tx *store.Tx, router *store.Router, sections ...wire.Section) error {
	return s.raise(tx, router, s.nextRevision(router), sections...)
}

// SetPlan gives a locked router a new plan, and has it enforced.
func (s *Service) SetPlan(tx *store.Tx, router *store.Router, granted plan.Plan) error {
	router.Plan = granted
	if err := tx.Select("plan").Updates(router).Error; err != nil {
		return err
	}
	return s.Touch(tx, router, wire.SectionRules, wire.SectionVPN)
}

func (s *Service) nextRevision(router *store.Router) int64 {
	revision := s.Now().Unix()
	for _, sync := range router.Sync {
		revision = max(revision, sync.Desired+1)
	}
	return revision
}

func (s *Service) raise(tx *store.Tx, router *store.Router, revision int64, sections ...wire.Section) error {
	for _, section := range sections {
		sync := router.Sync[section]
		sync.Desired = revision
		router.Sync[section] = sync
	}
	link := hub.LinkOf(router)
	tx.AfterCommit(func() { s.Hub.Refresh(link) })
	return s.saveSync(tx, router)
}

// noteOwnChange records a change that the router need not hear of, under no section, so that
// revisions keep rising and polling apps see it.
func (s *Service) noteOwnChange(tx *store.Tx, router *store.Router, revision int64) error {
	router.Sync[""] = store.Sync{Desired: revision, Confirmed: revision}
	return s.saveSync(tx, router)
}

func (s *Service) saveSync(tx *store.Tx, router *store.Router) error {
	router.Behind = slices.ContainsFunc(wire.Sections, func(section wire.Section) bool { return router.Sync[section].Waiting() })
	router.Updated = s.Now().Unix()
	return tx.Select("sync", "behind", "updated").Updates(router).Error
}

func (s *Service) confirm(tx *store.Tx, router *store.Router, answer *wire.Confirmation) error {
	sync := router.Sync[answer.Section]
	// A revision that was never sent comes from before a restore, or from another server.
	if !slices.Contains(wire.Sections, answer.Section) || answer.Revision > sync.Desired {
		return nil
	}
	if answer.Error != "" {
		return s.reject(tx, router, answer)
	}
	if answer.Revision != sync.Rollback {
		sync.Trouble = ""
	}
	sync.Confirmed = max(sync.Confirmed, answer.Revision)
	if before := router.Sync[answer.Section]; sync.Confirmed == before.Confirmed && sync.Trouble == before.Trouble {
		return nil
	}
	router.Sync[answer.Section] = sync
	if err := settings.Confirm(tx, router.ID, answer.Section, answer.Revision); err != nil {
		return err
	}
	if answer.Section == wire.SectionRules {
		if err := announce(s.On.RulesConfirmed, tx, router); err != nil {
			return err
		}
	}
	return s.saveSync(tx, router)
}

func (s *Service) reject(tx *store.Tx, router *store.Router, answer *wire.Confirmation) error {
	sync := router.Sync[answer.Section]
	sync.Trouble = validate.Label(answer.Error, maxReasonRunes)
	if answered := sync.Answered(); answer.Revision > answered {
		sync.Rejections = append(sync.Rejections, store.Rejection{After: answered, Through: answer.Revision, Reason: sync.Trouble})
		sync.Rejections = sync.Rejections[max(0, len(sync.Rejections)-rejectionsKept):]
	}
	undone, err := settings.Drop(tx, router.ID, answer.Section, answer.Revision)
	if err != nil {
		return err
	}
	if undone {
		sync.Rollback = s.nextRevision(router)
	}
	router.Sync[answer.Section] = sync
	// With nothing to undo, a new revision would hold the same state, and be rejected for ever.
	if !undone {
		return s.saveSync(tx, router)
	}
	return s.raise(tx, router, sync.Rollback, answer.Section)
}
