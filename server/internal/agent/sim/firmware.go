package sim

import (
	"cmp"
	"time"

	"porchlight/server/internal/wire"
)

const updateSteps = 20

// SetFirmware sets what the router reports, and abandons any update. An empty OS version stands for
// the agent's own.
func (s *System) SetFirmware(firmware wire.Firmware) {
	s.change(func() {
		s.firmware = firmware
		s.updates++
	})
}

// Update downloads a version over a stretch of real time, with progress, and reboots into it. It
// returns at once.
func (s *System) Update(version string, duration time.Duration) {
	var mine int
	s.change(func() {
		s.updates++
		mine = s.updates
		s.firmware.OS.Updating, s.firmware.OS.Percent = true, 0
	})
	var advance func()
	advance = func() {
		finished := false
		s.change(func() {
			if s.updates != mine {
				return
			}
			s.firmware.OS.Percent += 100 / updateSteps
			if finished = s.firmware.OS.Percent >= 100; !finished {
				time.AfterFunc(duration/updateSteps, advance)
				return
			}
			previous := s.firmware.OS.Version
			if s.host != nil {
				previous = cmp.Or(previous, s.host.Version)
			}
			s.firmware = wire.Firmware{OS: wire.Image{Version: version}, Recovery: wire.Image{Version: previous}}
		})
		if finished {
			s.Reboot()
		}
	}
	time.AfterFunc(duration/updateSteps, advance)
}
