package openwrt

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"time"

	"github.com/google/renameio/v2"

	"porchlight/server/internal/agent/dns"
	"porchlight/server/internal/wire"
)

// Block lists change daily, so they live in RAM. A copy in flash, renewed seldom, keeps the filters
// working after a reboot with no server. It lies outside /etc to stay out of sysupgrade's backup.
const (
	listsDir      = RunDir + "/lists"
	savedListsDir = "/usr/lib/porchlight-agent/lists"
	resaveAfter   = 7 * 24 * time.Hour
	// spareFlashBytes is left for the router's own settings.
	spareFlashBytes = 1 << 20
)

// loadSavedLists fills the RAM after a reboot.
func (r *router) loadSavedLists() (failure error) {
	for _, kind := range wire.ListKinds {
		working := dns.ListFile(r.path(listsDir), kind)
		if _, err := os.Stat(working); errors.Is(err, fs.ErrNotExist) {
			if err := copyFile(dns.ListFile(r.path(savedListsDir), kind), working); !errors.Is(err, fs.ErrNotExist) {
				failure = errors.Join(failure, err)
			}
		}
	}
	return failure
}

// saveLists copies to flash each list whose copy there is missing, or both old and different.
func (r *router) saveLists(now time.Time) (failure error) {
	for _, kind := range wire.ListKinds {
		working, saved := dns.ListFile(r.path(listsDir), kind), dns.ListFile(r.path(savedListsDir), kind)
		current, err := os.Stat(working)
		if err != nil {
			failure = errors.Join(failure, os.RemoveAll(saved))
			continue
		}
		if last, err := os.Stat(saved); err == nil && (now.Sub(last.ModTime()) < resaveAfter || bytes.Equal(checksumOf(working), checksumOf(saved))) {
			continue
		}
		var flash syscall.Statfs_t
		if err := syscall.Statfs(r.root, &flash); err != nil || flash.Bavail*uint64(flash.Bsize) < uint64(current.Size())+spareFlashBytes {
			failure = errors.Join(failure, err, fmt.Errorf("no room for the %s list", kind))
			continue
		}
		failure = errors.Join(failure, copyFile(working, saved))
	}
	return failure
}

// checksumOf reads the checksum that ends a compiled list, or returns nil.
func checksumOf(path string) []byte {
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer file.Close()
	if _, err := file.Seek(-sha256.Size, io.SeekEnd); err != nil {
		return nil
	}
	checksum, _ := io.ReadAll(file)
	return checksum
}

func copyFile(from, to string) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	return replaceFile(to, source)
}

func writeFile(path string, content []byte) error { return replaceFile(path, bytes.NewReader(content)) }

func replaceFile(path string, content io.Reader) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	pending, err := renameio.NewPendingFile(path, renameio.WithTempDir(filepath.Dir(path)))
	if err != nil {
		return err
	}
	defer func() { _ = pending.Cleanup() }()
	if _, err := io.Copy(pending, content); err != nil {
		return err
	}
	return pending.CloseAtomicallyReplace()
}
