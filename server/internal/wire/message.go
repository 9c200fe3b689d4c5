// Package wire is the protocol between the server and a router's agent.
//
// The agent dials one WebSocket and both ends send JSON text messages. Routers update late, so
// the protocol only grows: a field is never renamed or given a new meaning, and each end ignores
// what it does not know.
package wire

import "time"

// Version is the newest protocol that this build speaks.
const Version = 1

// ConnectPath is where an agent dials. The other calls under /agent/ carry Welcome.Token as a
// bearer token.
const ConnectPath = "/agent/connect"

const (
	// HeartbeatEvery is how often the agent sends an empty message, which the server echoes.
	HeartbeatEvery = 20 * time.Second
	// SilenceLimit is how long either end waits for any message before it hangs up.
	SilenceLimit = 50 * time.Second
	// UsageEvery is how often the agent reports usage, unless UsageAck asks for a longer rest.
	UsageEvery = time.Minute
	// MaxMessageBytes bounds a message in either direction.
	MaxMessageBytes = 1 << 20
	// MaxDevices bounds the devices that one router reports, and that the server keeps for it.
	MaxDevices = 2000
	// CodeLife is how long an activation code lives after boot or a visit to the set-up page.
	CodeLife = 30 * time.Minute
)

// ToRouter is a message from the server. One field is set, or none for a heartbeat.
type ToRouter struct {
	Challenge  *Challenge  `json:"challenge,omitempty"`
	Welcome    *Welcome    `json:"welcome,omitempty"`
	Refusal    *Refusal    `json:"refusal,omitempty"`
	State      *State      `json:"state,omitempty"`
	Activation *Activation `json:"activation,omitempty"`
	Command    *Command    `json:"command,omitempty"`
	UsageAck   *UsageAck   `json:"usage_ack,omitempty"`
}

// ToServer is a message from the agent. One field is set, or none for a heartbeat.
type ToServer struct {
	Hello        *Hello        `json:"hello,omitempty"`
	Confirmation *Confirmation `json:"confirmation,omitempty"`
	Status       *Status       `json:"status,omitempty"`
	Devices      *DeviceReport `json:"devices,omitempty"`
	Usage        *UsageBatch   `json:"usage,omitempty"`
	CodeRequest  *CodeRequest  `json:"code_request,omitempty"`
	Result       *Result       `json:"result,omitempty"`
}

// CodeRequest asks that an unclaimed router's activation code be live for Seconds more, CodeLife at
// most. A live code keeps its digits. The server answers with an Activation.
type CodeRequest struct {
	Seconds int64 `json:"seconds"`
}

// Activation is the code that an owner types to claim the router. Code is empty once it is claimed.
type Activation struct {
	Code    string `json:"code,omitempty"`
	Seconds int64  `json:"seconds,omitempty"`
}
