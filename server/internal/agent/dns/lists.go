package dns

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"time"

	"porchlight/server/internal/blocklist"
	"porchlight/server/internal/wire"
)

const downloadTimeout = 10 * time.Minute

// Lists keeps a Filter supplied with the server's block lists, and the last good copy of each in a
// directory.
type Lists struct {
	filter *Filter
	dir    string

	mu    sync.Mutex
	inUse map[wire.ListKind]mappedList
}

// mappedList is a list that is searched in its file's pages, and so is never copied to the heap.
type mappedList struct {
	blocklist.List
	pages []byte
}

// NewLists gives a Filter the lists that dir holds. A damaged one is passed over, and fetched afresh.
func NewLists(filter *Filter, dir string) *Lists {
	l := &Lists{filter: filter, dir: dir, inUse: map[wire.ListKind]mappedList{}}
	for _, kind := range wire.ListKinds {
		if list, err := mapList(ListFile(dir, kind)); err == nil {
			l.use(kind, list)
		} else if !errors.Is(err, fs.ErrNotExist) {
			filter.log.Warn("cannot use a saved block list", "list", kind, "error", err)
		}
	}
	return l
}

// ListFile is where a directory holds a list.
func ListFile(dir string, kind wire.ListKind) string {
	return filepath.Join(dir, string(kind)+".list")
}

// Refresh fetches the lists that have changed. One that fails stays as it was.
func (l *Lists) Refresh(ctx context.Context, client *http.Client, serverURL, token string) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	var failures []error
	for _, kind := range wire.ListKinds {
		if err := l.refresh(ctx, client, strings.TrimSuffix(serverURL, "/"), token, kind); err != nil {
			failures = append(failures, fmt.Errorf("fetching the %s list: %w", kind, err))
		}
	}
	return errors.Join(failures...)
}

func (l *Lists) refresh(ctx context.Context, client *http.Client, serverURL, token string, kind wire.ListKind) error {
	ctx, cancel := context.WithTimeout(ctx, downloadTimeout)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, serverURL+wire.ListsPath+string(kind), nil)
	if err != nil {
		return err
	}
	request.Header.Set("Authorization", "Bearer "+token)
	if checksum := l.inUse[kind].Checksum(); checksum != "" {
		request.Header.Set("If-None-Match", `"`+checksum+`"`)
	}
	reply, err := client.Do(request)
	if err != nil {
		return err
	}
	defer reply.Body.Close()

	switch reply.StatusCode {
	case http.StatusOK:
		return l.install(kind, reply.Body)
	case http.StatusNotModified:
		return nil
	case http.StatusNoContent:
		l.use(kind, mappedList{})
		return os.RemoveAll(ListFile(l.dir, kind))
	}
	return fmt.Errorf("the server answered %s", reply.Status)
}

func (l *Lists) install(kind wire.ListKind, body io.Reader) error {
	path := ListFile(l.dir, kind)
	partial := path + ".part"
	defer os.Remove(partial)
	if err := save(partial, io.LimitReader(body, int64(blocklist.MaxFileBytes))); err != nil {
		return err
	}
	list, err := mapList(partial)
	if err != nil {
		return err
	}
	l.use(kind, list)
	return os.Rename(partial, path)
}

func (l *Lists) use(kind wire.ListKind, list mappedList) {
	l.filter.setList(kind, list.List)
	if replaced := l.inUse[kind]; replaced.pages != nil {
		_ = syscall.Munmap(replaced.pages)
	}
	l.inUse[kind] = list
}

func save(path string, content io.Reader) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	_, err = io.Copy(file, content)
	return errors.Join(err, file.Sync(), file.Close())
}

func mapList(path string) (mappedList, error) {
	file, err := os.Open(path)
	if err != nil {
		return mappedList{}, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return mappedList{}, err
	}
	pages, err := syscall.Mmap(int(file.Fd()), 0, int(info.Size()), syscall.PROT_READ, syscall.MAP_PRIVATE)
	if err != nil {
		return mappedList{}, fmt.Errorf("mapping a list of %d bytes: %w", info.Size(), err)
	}
	list, err := blocklist.Open(pages)
	if err != nil {
		return mappedList{}, errors.Join(err, syscall.Munmap(pages))
	}
	return mappedList{list, pages}, nil
}
