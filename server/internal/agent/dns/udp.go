package dns

import (
	"bytes"
	"context"
	"net/netip"
	"sync"
	"syscall"
	"time"
)

// Questions that wait for an upstream are bounded. Past the bound they are dropped, and the device
// asks again.
const (
	maxWaiting           = 512
	maxWaitingPerAddress = 256
)

func (f *Filter) serveUDP(ctx context.Context, socket syscall.RawConn, running *sync.WaitGroup) {
	waiting := newAllowance(maxWaiting, maxWaitingPerAddress)
	answerLater := func(packet []byte, sender peer, from netip.Addr) {
		if !waiting.take(from) {
			return
		}
		packet = bytes.Clone(packet)
		running.Go(func() {
			defer waiting.release(from)
			if reply := f.answer(ctx, packet, from, false); reply != nil {
				sendOne(socket, sender, reply)
			}
		})
	}

	in, q := newBatch(socket), new(query)
	for ctx.Err() == nil {
		count, err := in.receive()
		if err != nil {
			time.Sleep(retryPause)
			continue
		}
		now := f.now()
		for i := range count {
			packet, from := in.packet(i), in.peers[i].addr()
			if reply, done := f.answerAtOnce(in.replyBuffers[i][:0], packet, q, from, now); !done {
				answerLater(packet, in.peers[i], from)
			} else if reply != nil {
				in.queueReply(i, reply)
			}
		}
		in.sendReplies()
	}
}
