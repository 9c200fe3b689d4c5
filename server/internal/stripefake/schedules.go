package stripefake

import "fmt"

func phase(priceID string, start, end, trialEnd int64) Object {
	return Object{"items": []Object{{"price": priceID}}, "start_date": start, "end_date": end, "trial_end": trialEnd}
}

func enter(schedule, phase Object) {
	schedule["current_phase"] = Object{"start_date": phase["start_date"], "end_date": phase["end_date"]}
}

func (a *Account) createSchedule(in form) Object {
	subscription := a.get("subscription", in.Get("from_subscription"))
	require(subscription["schedule"] == nil, "The subscription is already attached to a schedule.")
	item := subscription.item()
	present := phase(item.inner("price").id(), item.Number("current_period_start"), item.Number("current_period_end"), 0)
	if subscription.is("trialing") {
		present["trial_end"] = subscription["trial_end"]
	}
	schedule := a.create("subscription_schedule", "sub_sched", Object{
		"status": "active", "customer": subscription["customer"], "subscription": subscription.id(), "phases": []Object{present},
		"default_settings": Object{"default_payment_method": subscription["default_payment_method"]},
	})
	enter(schedule, present)
	subscription["schedule"] = schedule.id()
	return schedule
}

func (a *Account) updateSchedule(in form) Object {
	schedule := a.get("subscription_schedule", in.id)
	require(schedule.is("active"), "The schedule is no longer active.")
	if in.Has("default_settings[default_payment_method]") {
		schedule["default_settings"] = in.hash("default_settings")
	}
	var phases []Object
	start := in.number("phases[0][start_date]")
	for i, priceID := range in.list("phases", "[items][0][price]") {
		end := in.number(fmt.Sprintf("phases[%d][end_date]", i))
		if end == 0 {
			end = periodEnd(a.get("price", priceID), start)
		}
		phases, start = append(phases, phase(priceID, start, end, in.number(fmt.Sprintf("phases[%d][trial_end]", i)))), end
	}
	if phases != nil {
		running := schedule.objects("phases")[0]
		require(phases[0]["start_date"] == running["start_date"], "You can not modify the start date of the current phase.")
		// Stripe would do as it is told, and bill at once.
		require(phases[0]["trial_end"] == running["trial_end"], "That would end the trial.")
		schedule["phases"] = phases
	}
	return a.emit("subscription_schedule.updated", schedule)
}

func (a *Account) releaseSchedule(in form) Object {
	schedule := a.get("subscription_schedule", in.id)
	require(schedule.is("active"), "The schedule is no longer active.")
	schedule["status"], schedule["current_phase"], a.objects[schedule.Text("subscription")]["schedule"] = "released", nil, nil
	return a.emit("subscription_schedule.released", schedule)
}

func (a *Account) followSchedule(subscription Object, at int64) {
	schedule := a.objects[subscription.Text("schedule")]
	if schedule == nil {
		return
	}
	for _, next := range schedule.objects("phases") {
		if next["start_date"] == at {
			enter(schedule, next)
			subscription.item()["price"] = a.objects[next.objects("items")[0].Text("price")]
			subscription["default_payment_method"] = schedule.inner("default_settings")["default_payment_method"]
			return
		}
	}
	a.releaseSchedule(form{id: schedule.id()})
}
