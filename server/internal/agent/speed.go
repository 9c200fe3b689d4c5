package agent

import (
	"context"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"net"
	"net/http"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"porchlight/server/internal/wire"
)

const (
	speedStreams = 4
	speedPings   = 5
	// speedTime is how long each direction starts new transfers.
	speedTime       = 3 * time.Second
	speedLimit      = 40 * time.Second
	firstChunkBytes = 64 << 10
	maxChunkBytes   = 32 << 20
	// maxStreamBytes bounds what a test costs on a fast or metered line.
	maxStreamBytes = 96 << 20
)

// MeasureSpeed times the line to the server, over connections made by dial.
func (h *Host) MeasureSpeed(ctx context.Context, dial func(ctx context.Context, network, address string) (net.Conn, error)) (*wire.Speed, error) {
	ctx, cancel := context.WithTimeout(ctx, speedLimit)
	defer cancel()
	test := speedTest{host: h, client: h.ClientVia(dial)}
	defer test.client.CloseIdleConnections()

	var speed wire.Speed
	var err error
	if speed.PingMillis, err = test.ping(ctx); err == nil {
		speed.DownloadMbps, err = test.megabits(ctx, http.MethodGet)
	}
	if err == nil {
		speed.UploadMbps, err = test.megabits(ctx, http.MethodPost)
	}
	if err != nil {
		return nil, fmt.Errorf("the speed test failed: %w", err)
	}
	return &speed, nil
}

type speedTest struct {
	host   *Host
	client *http.Client
}

// ping is the median round trip. The first, which also connects, is the slowest and so drops out.
func (t speedTest) ping(ctx context.Context) (float64, error) {
	trips := make([]time.Duration, speedPings)
	for i := range trips {
		began := time.Now()
		if err := t.transfer(ctx, http.MethodGet, 1); err != nil {
			return 0, err
		}
		trips[i] = time.Since(began)
	}
	slices.Sort(trips)
	return math.Ceil(trips[speedPings/2].Seconds()*1e4) / 10, nil
}

// megabits counts only finished transfers: bytes written may still be in the router's own buffers.
// Each transfer is sized, from the last, to take about a second.
func (t speedTest) megabits(ctx context.Context, method string) (float64, error) {
	streams, ctx := errgroup.WithContext(ctx)
	var moved [speedStreams]int64
	began := time.Now()
	for i := range moved {
		streams.Go(func() error {
			for size := int64(firstChunkBytes); time.Since(began) < speedTime && moved[i] < maxStreamBytes; {
				started := time.Now()
				if err := t.transfer(ctx, method, size); err != nil {
					return err
				}
				moved[i] += size
				size = max(firstChunkBytes, min(int64(float64(size)/time.Since(started).Seconds()), 8*size, maxChunkBytes))
			}
			return nil
		})
	}
	err := streams.Wait()
	var total int64
	for _, bytes := range moved {
		total += bytes
	}
	return math.Round(float64(total)*8/1e5/time.Since(began).Seconds()) / 10, err
}

func (t speedTest) transfer(ctx context.Context, method string, size int64) error {
	request, err := t.host.NewRequest(ctx, method, fmt.Sprintf("%s?bytes=%d", wire.SpeedPath, size), nil)
	if err != nil {
		return err
	}
	if method == http.MethodPost {
		request.Body, request.ContentLength = io.NopCloser(io.LimitReader(noise{}, size)), size
	}
	request.Header.Set("Accept-Encoding", "identity")
	reply, err := t.client.Do(request)
	if err != nil {
		return err
	}
	defer reply.Body.Close()
	if reply.StatusCode >= http.StatusMultipleChoices {
		return fmt.Errorf("the server answered %s", reply.Status)
	}
	got, err := io.Copy(io.Discard, reply.Body)
	if err == nil && method == http.MethodGet && got != size {
		return fmt.Errorf("the server sent %d bytes in place of %d", got, size)
	}
	return err
}

// noise cannot be compressed packet by packet, and costs a slow router only a copy.
type noise struct{}

var noiseBlock = func() []byte {
	block := make([]byte, 32<<10)
	_, _ = rand.NewChaCha8([32]byte{}).Read(block)
	return block
}()

func (noise) Read(into []byte) (int, error) { return copy(into, noiseBlock), nil }
