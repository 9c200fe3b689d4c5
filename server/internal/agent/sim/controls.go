package sim

import (
	"encoding/json"
	"net/http"
	"time"

	"porchlight/server/internal/agent"
	"porchlight/server/internal/wire"
)

// snapshot is what GET /sim/state answers.
type snapshot struct {
	RouterID       string            `json:"router_id"`
	ActivationCode string            `json:"activation_code"`
	Connected      bool              `json:"connected"`
	Claimed        bool              `json:"claimed"`
	Applied        wire.State        `json:"applied"`
	Status         wire.Status       `json:"status"`
	Devices        []wire.SeenDevice `json:"devices"`
	// Blocked lists the MACs of the devices that have no internet.
	Blocked []string `json:"blocked"`
}

// order holds the arguments of every control that has no type of its own.
type order struct {
	MAC     string       `json:"mac"`
	Offline bool         `json:"offline"`
	Section wire.Section `json:"section"`
	Reason  string       `json:"reason"`
	Stalled bool         `json:"stalled"`
	Version string       `json:"version"`
	Seconds float64      `json:"seconds"`
}

// Controls serves the simulator's controls under /sim/, for tests in other languages.
func (s *System) Controls(router *agent.Agent) http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /sim/state", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(s.snapshot(router))
	})
	mux.Handle("POST /sim/join", control(s.Join))
	mux.Handle("POST /sim/firmware", control(s.SetFirmware))
	mux.Handle("POST /sim/usage", control(s.AddUsage))
	for name, do := range map[string]func(order){
		"leave":        func(o order) { s.Leave(o.MAC) },
		"offline":      func(o order) { s.SetOffline(o.Offline) },
		"reject-next":  func(o order) { s.RejectNext(o.Section, o.Reason) },
		"stall":        func(o order) { s.Stall(o.Section, o.Stalled) },
		"update":       func(o order) { s.Update(o.Version, time.Duration(o.Seconds*float64(time.Second))) },
		"fail-tunnel":  func(o order) { s.FailTunnel(o.Reason) },
		"reboot":       func(order) { s.Reboot() },
		"request-code": func(order) { router.RequestCode() },
	} {
		mux.Handle("POST /sim/"+name, control(do))
	}
	return http.NewCrossOriginProtection().Handler(mux)
}

func (s *System) snapshot(router *agent.Agent) snapshot {
	now := snapshot{
		RouterID: router.RouterID(), ActivationCode: router.ActivationCode(),
		Connected: router.Connected(), Claimed: router.Claimed(),
		Applied: s.Applied(), Status: s.Status(), Devices: s.Devices(), Blocked: []string{},
	}
	for _, device := range now.Devices {
		if s.Blocked(device.MAC) {
			now.Blocked = append(now.Blocked, device.MAC)
		}
	}
	return now
}

func control[T any](do func(T)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		decoder := json.NewDecoder(http.MaxBytesReader(w, r.Body, wire.MaxMessageBytes))
		decoder.DisallowUnknownFields()
		var body T
		if err := decoder.Decode(&body); err != nil {
			http.Error(w, "The body must be a JSON object: "+err.Error(), http.StatusUnprocessableEntity)
			return
		}
		do(body)
		w.WriteHeader(http.StatusNoContent)
	}
}
