package dns

import (
	"errors"
	"net"
	"net/netip"
	"strconv"
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"
)

const (
	batchSize = 32
	// socketBufferBytes rides out a burst, or a moment in which the agent is not scheduled.
	socketBufferBytes = 1 << 20
)

// listenUDP has the kernel say which local address each packet came to. A reply must leave from that
// address, or the firewall does not match it to the question that it redirected.
func listenUDP(address *net.UDPAddr) (*net.UDPConn, syscall.RawConn, error) {
	conn, err := net.ListenUDP("udp", address)
	if err != nil {
		return nil, nil, err
	}
	level, option := unix.IPPROTO_IPV6, unix.IPV6_RECVPKTINFO
	if conn.LocalAddr().(*net.UDPAddr).IP.To4() != nil {
		level, option = unix.IPPROTO_IP, unix.IP_PKTINFO
	}
	socket, err := conn.SyscallConn()
	if err == nil {
		var optionErr error
		err = socket.Control(func(fd uintptr) { optionErr = unix.SetsockoptInt(int(fd), level, option, 1) })
		err = errors.Join(err, optionErr, conn.SetReadBuffer(socketBufferBytes), conn.SetWriteBuffer(socketBufferBytes))
	}
	if err != nil {
		conn.Close()
		return nil, nil, err
	}
	return conn, socket, nil
}

// peer is where a packet came from and to, in the kernel's own form, which a reply hands back unchanged.
type peer struct {
	// control is made of words for its alignment.
	control       [8]uint64
	controlLength int
	address       unix.RawSockaddrInet6
}

func (p *peer) addr() netip.Addr {
	if p.address.Family == unix.AF_INET {
		return netip.AddrFrom4((*unix.RawSockaddrInet4)(unsafe.Pointer(&p.address)).Addr)
	}
	address := netip.AddrFrom16(p.address.Addr).Unmap()
	if p.address.Scope_id != 0 {
		return address.WithZone(strconv.Itoa(int(p.address.Scope_id)))
	}
	return address
}

// message is the kernel's struct mmsghdr.
type message struct {
	header unix.Msghdr
	length uint32
}

func (m *message) point(vector *unix.Iovec, data []byte, p *peer) {
	vector.Base = &data[0]
	vector.SetLen(len(data))
	m.header = unix.Msghdr{
		Name: (*byte)(unsafe.Pointer(&p.address)), Namelen: unix.SizeofSockaddrInet6,
		Iov: vector, Iovlen: 1, Control: (*byte)(unsafe.Pointer(&p.control)),
	}
	m.header.SetControllen(p.controlLength)
}

// batch reads and answers up to batchSize packets with one system call each way. Unlike the batches of
// x/net it allocates nothing.
type batch struct {
	socket                syscall.RawConn
	peers                 [batchSize]peer
	packets, replyBuffers [batchSize][maxUDPBytes]byte
	in, out               [batchSize]message
	inVectors, outVectors [batchSize]unix.Iovec
	received, queued      int
	errno                 syscall.Errno

	// The callbacks are bound once, since binding allocates.
	read  func(fd uintptr) bool
	write func(fd uintptr)
}

func newBatch(socket syscall.RawConn) *batch {
	b := &batch{socket: socket, received: batchSize}
	b.read = func(fd uintptr) bool {
		b.received, b.errno = transfer(unix.SYS_RECVMMSG, fd, b.in[:])
		return b.errno != unix.EAGAIN
	}
	b.write = func(fd uintptr) { sendAll(fd, b.out[:b.queued]) }
	return b
}

// receive waits for packets, and returns how many came.
func (b *batch) receive() (int, error) {
	for i := range b.received {
		b.peers[i].controlLength = int(unsafe.Sizeof(b.peers[i].control))
		b.in[i].point(&b.inVectors[i], b.packets[i][:], &b.peers[i])
	}
	if err := b.socket.Read(b.read); err != nil {
		return 0, err
	}
	if b.errno != 0 {
		return 0, b.errno
	}
	for i := range b.received {
		b.peers[i].controlLength = int(b.in[i].header.Controllen)
	}
	return b.received, nil
}

func (b *batch) packet(i int) []byte { return b.packets[i][:b.in[i].length] }

func (b *batch) queueReply(i int, reply []byte) {
	b.out[b.queued].point(&b.outVectors[b.queued], reply, &b.peers[i])
	b.queued++
}

func (b *batch) sendReplies() {
	_ = b.socket.Control(b.write) // fails only once the socket is closed
	b.queued = 0
}

func sendOne(socket syscall.RawConn, to peer, reply []byte) {
	out := make([]message, 1)
	out[0].point(new(unix.Iovec), reply, &to)
	_ = socket.Control(func(fd uintptr) { sendAll(fd, out) })
}

// sendAll skips a reply that cannot leave, so that one unreachable device holds up no other.
func sendAll(fd uintptr, messages []message) {
	for len(messages) > 0 {
		sent, _ := transfer(unix.SYS_SENDMMSG, fd, messages)
		messages = messages[max(sent, 1):]
	}
}

// transfer never blocks, so it need not tell the scheduler, which would hand the processor to another
// thread during every large batch.
func transfer(call, fd uintptr, messages []message) (int, syscall.Errno) {
	count, _, errno := unix.RawSyscall6(call, fd, uintptr(unsafe.Pointer(&messages[0])), uintptr(len(messages)), unix.MSG_DONTWAIT, 0, 0)
	if errno != 0 {
		return 0, errno
	}
	return int(count), 0
}
