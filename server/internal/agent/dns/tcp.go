package dns

import (
	"context"
	"io"
	"net"
	"net/netip"
	"strconv"
	"sync"
	"time"
)

const (
	maxConnections           = 128
	maxConnectionsPerAddress = 32
	// maxPipelined is how many of one connection's questions are worked on at once.
	maxPipelined = 4
	idleTimeout  = 10 * time.Second
)

func (f *Filter) serveTCP(ctx context.Context, listener *net.TCPListener, running *sync.WaitGroup) {
	connections := newAllowance(maxConnections, maxConnectionsPerAddress)
	for ctx.Err() == nil {
		conn, err := listener.AcceptTCP()
		if err != nil {
			time.Sleep(retryPause)
			continue
		}
		from := peerAddress(conn)
		if !connections.take(from) {
			conn.Close()
			continue
		}
		running.Go(func() {
			defer connections.release(from)
			f.serveConnection(ctx, conn, from)
		})
	}
}

func (f *Filter) serveConnection(ctx context.Context, conn net.Conn, from netip.Addr) {
	defer conn.Close()
	defer context.AfterFunc(ctx, func() { conn.Close() })()
	var answering sync.WaitGroup
	defer answering.Wait()

	slots := make(chan struct{}, maxPipelined)
	for conn.SetDeadline(time.Now().Add(idleTimeout)) == nil {
		packet, err := readFrameUpTo(conn, maxUDPBytes)
		if err != nil {
			return
		}
		slots <- struct{}{}
		_ = conn.SetWriteDeadline(time.Now().Add(idleTimeout))
		answering.Go(func() {
			if reply := f.answer(ctx, packet, from, true); reply == nil || writeFrame(conn, reply) != nil {
				conn.Close()
			}
			<-slots
		})
	}
}

// peerAddress has the form that the UDP side gives: unmapped, with an interface index as the zone.
func peerAddress(conn *net.TCPConn) netip.Addr {
	peer, _ := conn.RemoteAddr().(*net.TCPAddr)
	address := peer.AddrPort().Addr().Unmap()
	if zone := address.Zone(); zone != "" {
		if link, err := net.InterfaceByName(zone); err == nil {
			return address.WithZone(strconv.Itoa(link.Index))
		}
	}
	return address
}

func writeFrame(conn net.Conn, message []byte) error {
	return writeDatagram(conn, append(be.AppendUint16(nil, uint16(len(message))), message...))
}

func readFrame(conn net.Conn) ([]byte, error) { return readFrameUpTo(conn, maxTCPBytes) }

func readFrameUpTo(conn net.Conn, limit uint16) ([]byte, error) {
	var length [2]byte
	if _, err := io.ReadFull(conn, length[:]); err != nil {
		return nil, err
	}
	if be.Uint16(length[:]) > limit {
		return nil, io.ErrShortBuffer
	}
	message := make([]byte, be.Uint16(length[:]))
	_, err := io.ReadFull(conn, message)
	return message, err
}
