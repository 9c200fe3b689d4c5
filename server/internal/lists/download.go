package lists

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"time"

	"golang.org/x/sync/errgroup"

	"porchlight/server/internal/blocklist"
	"porchlight/server/internal/store"
)

const (
	// RefreshEvery is how often to call Refresh, and so how soon a failed download is tried again.
	RefreshEvery = 30 * time.Minute
	staleAfter   = 6 * time.Hour
	// trustShrinkageAfter is how long a list must stay under half its size before that is believed.
	trustShrinkageAfter = 3 * 24 * time.Hour
	// forgetAfter spares a source that only some nodes have in their settings yet.
	forgetAfter = 30 * 24 * time.Hour

	downloadLimit     = 90 * time.Second
	maxTextBytes      = 256 << 20
	parallelDownloads = 3
)

// Refresh downloads the sources that are due. One that fails keeps its last good content, and does
// not hold up the others.
func (s *Service) Refresh(ctx context.Context) error {
	failures := make([]error, len(s.Sources))
	var downloads errgroup.Group
	downloads.SetLimit(parallelDownloads)
	ids := []string{""}
	for i, source := range s.Sources {
		ids = append(ids, source.id())
		downloads.Go(func() error {
			if err := s.refresh(ctx, source); err != nil {
				failures[i] = fmt.Errorf("%s: %w", source, err)
			}
			return nil
		})
	}
	_ = downloads.Wait()
	forgotten := s.DB.Exec(ctx, "DELETE FROM list_sources WHERE id NOT IN ? AND fetched < ?", ids, s.Now().Add(-forgetAfter).Unix())
	return errors.Join(append(failures, forgotten)...)
}

func (s *Service) refresh(ctx context.Context, source Source) error {
	var last store.ListSource
	if err := s.DB.Read(ctx).Where("id = ?", source.id()).Find(&last).Error; err != nil {
		return err
	}
	age := s.Now().Sub(time.Unix(last.Fetched, 0))
	if age < staleAfter && !source.isFile() {
		return nil
	}
	file, etag, err := fetch(ctx, source, last.Etag)
	if err != nil {
		return err
	}
	next := store.ListSource{ID: source.id(), Etag: etag, Checksum: last.Checksum, Names: last.Names, Fetched: s.Now().Unix()}
	if file != nil {
		list, err := blocklist.Open(file)
		if err != nil {
			return err
		}
		next.Checksum, next.Names = list.Checksum(), int64(list.Len())
	}
	// HTTP cannot tell that a file was cut short before it was published, or by a careless proxy.
	if next.Names < last.Names/2 && age < trustShrinkageAfter && !source.isFile() {
		return fmt.Errorf("it shrank from %d names to %d, so it may be cut short", last.Names, next.Names)
	}
	return s.DB.Write(ctx, func(tx *store.Tx) error {
		if err := tx.Save(&next).Error; err != nil || next.Checksum == last.Checksum {
			return err
		}
		tx.AfterCommit(func() { s.Log.Info("updated a block list", "list", source.String(), "names", next.Names) })
		return tx.Save(&store.ListContent{ID: next.ID, Compiled: file}).Error
	})
}

// fetch compiles a source. It returns no file if the source still has the given ETag.
func fetch(ctx context.Context, source Source, etag string) (file []byte, newEtag string, err error) {
	ctx, cancel := context.WithTimeout(ctx, downloadLimit)
	defer cancel()
	var text io.ReadCloser
	if source.isFile() {
		text, err = os.Open(source.Location)
	} else {
		text, etag, err = download(ctx, source.Location, etag)
	}
	if err != nil || text == nil {
		return nil, etag, err
	}
	defer text.Close()
	file, err = blocklist.Compile(http.MaxBytesReader(nil, text, maxTextBytes), source.Bare)
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		err = fmt.Errorf("it is larger than %d MB", maxTextBytes>>20)
	}
	return file, etag, err
}

func download(ctx context.Context, location, etag string) (body io.ReadCloser, newEtag string, err error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, location, nil)
	if err != nil {
		return nil, "", err
	}
	request.Header.Set("User-Agent", "Porchlight")
	if etag != "" {
		request.Header.Set("If-None-Match", etag)
	}
	reply, err := http.DefaultClient.Do(request)
	if err != nil {
		if withURL, ok := errors.AsType[*url.Error](err); ok {
			err = withURL.Err
		}
		return nil, "", err
	}
	if reply.StatusCode == http.StatusOK {
		return reply.Body, reply.Header.Get("ETag"), nil
	}
	reply.Body.Close()
	if reply.StatusCode == http.StatusNotModified && etag != "" {
		return nil, etag, nil
	}
	return nil, "", fmt.Errorf("its server answered %s", reply.Status)
}
