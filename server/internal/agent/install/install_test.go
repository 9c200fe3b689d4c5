package install

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// rcCommon stands for OpenWrt's script of that name: it loads the service, and notes what it asks of procd.
const rcCommon = `#!/bin/sh
procd_open_instance() { :; }
procd_close_instance() { :; }
procd_set_param() { echo "$*" >>"$0.log"; }
. "$1"
echo "$2" >>"$0.log"
[ "$2" != restart ] || start_service
`

func filesUnder(root string) (paths []string) {
	_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			paths = append(paths, strings.TrimPrefix(path, root))
		}
		return err
	})
	return paths
}

// The lab installs on systemd.
func TestOpenWrt(t *testing.T) {
	rc := filepath.Join(t.TempDir(), "rc.common")
	if err := os.WriteFile(rc, []byte(rcCommon), 0o700); err != nil {
		t.Fatal(err)
	}
	target := OpenWrt("/etc/state")
	target.root = t.TempDir()
	target.files[0].content = strings.Replace(target.files[0].content, "/etc/rc.common", rc, 1)
	if err := target.Install(t.Context(), rc, []byte("{}")); err != nil {
		t.Fatal(err)
	}

	said, _ := os.ReadFile(rc + ".log")
	if want := "enable\nrestart\ncommand " + target.program + " run --config " + ConfigFile + "\nrespawn 3600 1 0\n"; !strings.HasPrefix(string(said), want) {
		t.Errorf("procd was told:\n%s", said)
	}
	if config, err := os.Stat(target.root + ConfigFile); err != nil || config.Mode() != 0o600 {
		t.Errorf("the file with the enrolment key: %v, %v", config, err)
	}
	kept, _ := os.ReadFile(target.root + keepList)
	startLink := "/etc/rc.d/S" + regexp.MustCompile(`START=(\d+)`).FindStringSubmatch(procdScript)[1] + service
	for _, path := range append(filesUnder(target.root), "/etc/state", startLink) {
		if !slices.Contains(strings.Fields(string(kept)), path) {
			t.Errorf("%s would be lost in a sysupgrade", path)
		}
	}

	before := filesUnder(target.root)
	if err := target.Uninstall(t.Context(), func() error { return errors.New("busy") }); err == nil || !slices.Equal(filesUnder(target.root), before) {
		t.Errorf("a failed uninstall gave %v and left %v", err, filesUnder(target.root))
	}
	for range 2 {
		if err := target.Uninstall(t.Context(), func() error { return nil }); err != nil || len(filesUnder(target.root)) > 0 {
			t.Errorf("an uninstall gave %v and left %v", err, filesUnder(target.root))
		}
	}
}
