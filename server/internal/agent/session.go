package agent

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"reflect"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"porchlight/server/internal/wire"
)

const maxRunningCommands = 8

// session is one welcomed connection. One goroutine listens; another compares what is true with
// what was last sent, so reports cannot pile up or arrive out of order.
type session struct {
	host       *Host
	conn       *websocket.Conn
	reconciler *reconciler
	ledger     *ledger

	tasks    sync.WaitGroup
	commands chan struct{}
	gotState atomic.Bool

	reporting   sync.Mutex
	sentStatus  *wire.Status
	sentDevices *wire.DeviceReport
}

func newSession(host *Host, conn *websocket.Conn, reconciler *reconciler, ledger *ledger) *session {
	return &session{host: host, conn: conn, reconciler: reconciler, ledger: ledger, commands: make(chan struct{}, maxRunningCommands)}
}

func (s *session) run(ctx context.Context, welcome wire.Welcome) error {
	if welcome.Time > 0 {
		s.host.clock.set(time.Unix(welcome.Time, 0))
	}
	s.reconciler.takeConfirmations() // They answer an earlier connection's states.
	s.ledger.sendAgain()
	s.ledger.collect()
	s.host.agent.server.welcomed(welcome)
	defer s.host.agent.server.lost()
	s.host.Log.Info("connected to the server", "router", welcome.RouterID)

	ctx, end := context.WithCancelCause(ctx)
	s.tasks.Go(func() { end(s.speak(ctx)) })
	end(s.listen(ctx))
	_ = s.conn.CloseNow()
	s.tasks.Wait()
	return context.Cause(ctx)
}

func (s *session) listen(ctx context.Context) error {
	for {
		patience, cancel := context.WithTimeout(ctx, wire.SilenceLimit)
		_, text, err := s.conn.Read(patience)
		cancel()
		if err != nil {
			return err
		}
		var message wire.ToRouter
		if err := json.Unmarshal(text, &message); err != nil {
			s.host.Log.Warn("ignored a malformed message from the server", "error", err)
			continue
		}
		if message.Refusal != nil {
			return refused(message.Refusal)
		}
		s.receive(ctx, message)
		s.host.Changed()
	}
}

func (s *session) receive(ctx context.Context, message wire.ToRouter) {
	activation := &s.host.agent.activation
	switch {
	case message.State != nil:
		first := !s.gotState.Load()
		activation.observe(message.State.Claimed, first)
		s.gotState.Store(true)
		s.reconciler.want(message.State, first)
	case message.Activation != nil:
		if activation.receive(*message.Activation) {
			s.host.Log.Info("enter this activation code in the Porchlight app", "code", message.Activation.Code)
		}
	case message.UsageAck != nil:
		s.ledger.acknowledge(*message.UsageAck)
	case message.Command != nil:
		select {
		case s.commands <- struct{}{}:
			s.tasks.Go(func() {
				s.obey(ctx, *message.Command)
				<-s.commands
			})
		default:
			s.answer(ctx, *message.Command, nil, errors.New("the router is busy with other commands"))
		}
	}
}

func (s *session) obey(ctx context.Context, command wire.Command) {
	system := s.host.agent.config.System
	s.host.Log.Info("received a command", "kind", command.Kind)
	switch command.Kind {
	case wire.CommandCallHome:
		s.ledger.hurry()
		s.answer(ctx, command, nil, s.report(ctx, true))
	case wire.CommandReboot, wire.CommandRestart:
		s.answer(ctx, command, nil, nil)
		if _, err := system.Do(context.WithoutCancel(ctx), command); err != nil {
			s.host.Log.Error("a command failed", "kind", command.Kind, "error", err)
		}
	default:
		speed, err := system.Do(ctx, command)
		s.answer(ctx, command, speed, err)
	}
}

func (s *session) answer(ctx context.Context, command wire.Command, speed *wire.Speed, failure error) {
	result := wire.Result{ID: command.ID, Speed: speed}
	if failure != nil {
		result.Error = Sentence(failure)
	}
	_ = s.send(ctx, wire.ToServer{Result: &result}) // A failed write closes the connection, and listen sees that.
}

func (s *session) speak(ctx context.Context) error {
	heartbeat := time.NewTicker(wire.HeartbeatEvery)
	defer heartbeat.Stop()
	for {
		err := s.report(ctx, false)
		if err != nil {
			return err
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-s.host.agent.news:
		case <-heartbeat.C:
			if err := s.send(ctx, wire.ToServer{}); err != nil {
				return err
			}
		}
	}
}

// report sends whatever the server has not heard, or with repeat set, the status and devices too.
func (s *session) report(ctx context.Context, repeat bool) error {
	s.reporting.Lock()
	defer s.reporting.Unlock()
	// Taken before the status is read and sent after it, so the status is never the older of the two.
	confirmations := s.reconciler.takeConfirmations()

	var messages []wire.ToServer
	if status := new(currentStatus(s.host)); repeat || !reflect.DeepEqual(status, s.sentStatus) {
		s.sentStatus = status
		messages = append(messages, wire.ToServer{Status: status})
	}
	for _, confirmation := range confirmations {
		messages = append(messages, wire.ToServer{Confirmation: &confirmation})
	}
	if devices := currentDevices(s.host); repeat || !reflect.DeepEqual(devices, s.sentDevices) {
		s.sentDevices = devices
		messages = append(messages, wire.ToServer{Devices: devices})
	}
	if s.gotState.Load() {
		if request := s.host.agent.activation.takeRequest(); request != nil {
			messages = append(messages, wire.ToServer{CodeRequest: request})
		}
	}
	if batch := s.ledger.takeDue(); batch != nil {
		messages = append(messages, wire.ToServer{Usage: batch})
	}
	for _, message := range messages {
		if err := s.send(ctx, message); err != nil {
			return err
		}
	}
	return nil
}

func (s *session) send(ctx context.Context, message wire.ToServer) error {
	ctx, cancel := context.WithTimeout(ctx, wire.SilenceLimit)
	defer cancel()
	return wsjson.Write(ctx, s.conn, message)
}

func currentStatus(host *Host) wire.Status {
	status := host.agent.config.System.Status()
	status.Firmware.OS.Version = cmp.Or(status.Firmware.OS.Version, host.Version)
	return status
}

func currentDevices(host *Host) *wire.DeviceReport {
	devices := append([]wire.SeenDevice{}, host.agent.config.System.Devices()...)
	slices.SortFunc(devices, func(a, b wire.SeenDevice) int { return cmp.Compare(a.MAC, b.MAC) })
	return &wire.DeviceReport{Devices: devices[:min(len(devices), wire.MaxDevices)]}
}
