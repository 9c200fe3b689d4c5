package demo

import (
	"context"
	"time"

	"porchlight/server/internal/family"
	"porchlight/server/internal/store"
	"porchlight/server/internal/wire"
)

// livedInProfile is a profile of the owner's home.
type livedInProfile struct {
	name, icon string
	// devices maps a host name to the name that the owner gave it.
	devices  map[string]string
	bedtime  *family.BedtimeEdit
	settings *family.ProfileEdit
}

var sundayToThursday = []bool{true, true, true, true, true, false, false}

var ownersProfiles = []livedInProfile{
	{
		name: "Kids", icon: "rocket",
		devices:  map[string]string{"Kids-iPad": "Kids' iPad", "Nintendo-Switch": "Nintendo Switch"},
		bedtime:  &family.BedtimeEdit{Enabled: new(true), School: new(19*60 + 30), Other: new(20*60 + 30), SchoolNights: sundayToThursday},
		settings: &family.ProfileEdit{SafeSearch: new(true), RestrictYouTube: new(true), BlockAdult: new(true)},
	},
	{
		name: "Teen", icon: "headphones",
		devices:  map[string]string{"Pixel-9": "Pixel 9", "PS5": "PlayStation 5", "School-Chromebook": "School Chromebook"},
		bedtime:  &family.BedtimeEdit{Enabled: new(true), School: new(22 * 60), Other: new(23*60 + 30), SchoolNights: sundayToThursday},
		settings: &family.ProfileEdit{SafeSearch: new(true), BlockAdult: new(true)},
	},
	{name: "Parents", icon: "coffee", devices: map[string]string{"Work-MacBook": "Work MacBook", "iPhone": "My iPhone"}},
}

var sharedDevices = map[string]string{"Living-Room-TV": "Living room TV", "Kitchen-Speaker": "Kitchen speaker"}

// furnishFamily sorts the owner's devices into profiles. The guest's phone stays new.
func furnishFamily(ctx context.Context, d *Demo, home resident) error {
	service := d.Node.Family
	var devices []store.Device
	err := waitFor(ctx, "the router's devices", func() bool {
		_, devices, _ = service.Devices(ctx, home.accountID, home.routerID) // A failure is tried again.
		return len(devices) > 0
	})
	if err != nil {
		return err
	}
	if err := settleDevices(ctx, d, home, devices, sharedDevices, ""); err != nil {
		return err
	}
	for _, wanted := range ownersProfiles {
		profile, err := service.CreateProfile(ctx, home.accountID, home.routerID, &wanted.name, wanted.icon)
		if err == nil && wanted.bedtime != nil {
			_, err = service.SetBedtime(ctx, home.accountID, profile.ID, *wanted.bedtime)
		}
		if err == nil && wanted.settings != nil {
			_, err = service.SetProfile(ctx, home.accountID, profile.ID, *wanted.settings)
		}
		if err == nil {
			err = settleDevices(ctx, d, home, devices, wanted.devices, profile.ID)
		}
		if err != nil {
			return err
		}
	}
	const livedHere = 60 * 24 * time.Hour
	err = d.Node.DB.Exec(ctx, "UPDATE devices SET discovered = ? WHERE router_id = ? AND NOT guest",
		d.Node.Now().Add(-livedHere).Unix(), home.routerID)
	if err != nil {
		return err
	}
	return awaitRules(ctx, d, home)
}

func settleDevices(ctx context.Context, d *Demo, home resident, devices []store.Device, names map[string]string, profileID string) error {
	for _, device := range devices {
		name, listed := names[device.Hostname]
		if !listed {
			continue
		}
		if err := d.Node.Family.Identify(ctx, home.accountID, device.ID, &name, nil); err != nil {
			return err
		}
		if _, err := d.Node.Family.Assign(ctx, home.accountID, device.ID, profileID); err != nil {
			return err
		}
	}
	return nil
}

func awaitRules(ctx context.Context, d *Demo, home resident) error {
	return waitFor(ctx, "the router to confirm its rules", func() bool {
		router, err := d.Node.Routers.Managed(ctx, home.accountID, home.routerID)
		return err == nil && !router.Sync[wire.SectionRules].Waiting()
	})
}
