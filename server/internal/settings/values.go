package settings

import "porchlight/server/internal/plan"

// Values is the settings of one router and of its profiles and devices, as its plan enforces them.
type Values struct {
	entries map[address]entry
	plan    plan.Plan
}

type address struct{ subject, name string }

type entry struct {
	text  []byte
	since int64
}

// Under returns the same values as another plan would enforce them. plan.Unlimited shows all that
// is kept.
func (v Values) Under(other plan.Plan) Values {
	v.plan = other
	return v
}

func (v Values) find(spec Spec, subject string) (entry, bool) {
	if !spec.OutlivesPlan && !v.plan.Includes(spec.Plan) {
		return entry{}, false
	}
	found, set := v.entries[address{subject, spec.Name}]
	return found, set
}
