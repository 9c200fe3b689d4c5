package main

import (
	"context"
	"fmt"
	"net/http"
	"os"

	"porchlight/server/internal/notify"
	"porchlight/server/internal/notify/fcm"
)

// openPush returns nothing for a server that is to send no pushes.
func openPush(ctx context.Context, credentialsPath string) (notify.PushTransport, error) {
	if credentialsPath == "" {
		return nil, nil
	}
	keyFile, err := os.ReadFile(credentialsPath)
	if err != nil {
		return nil, fmt.Errorf("--firebase-credentials: %w", err)
	}
	sender, err := fcm.New(ctx, keyFile, http.DefaultTransport)
	if err != nil {
		return nil, fmt.Errorf("--firebase-credentials %w", err)
	}
	return sender, nil
}
