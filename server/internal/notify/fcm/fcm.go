// Package fcm delivers pushes through Firebase Cloud Messaging. Its SDK brings some 700 packages, so
// only the server's main imports it.
package fcm

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"

	firebase "firebase.google.com/go/v4"
	"firebase.google.com/go/v4/messaging"
	"golang.org/x/oauth2"
	"golang.org/x/oauth2/google"
	"google.golang.org/api/option"

	"porchlight/server/internal/jobs"
	"porchlight/server/internal/notify"
	"porchlight/server/internal/store"
)

const (
	scope        = "https://www.googleapis.com/auth/firebase.messaging"
	requestLimit = 30 * time.Second
	// androidChannel is made by the app under the same name.
	androidChannel = "alerts"
)

// Sender is a notify.PushTransport.
type Sender struct{ client *messaging.Client }

// New returns a sender for the project of a service account's key file. It gives the SDK a project
// and a signed-in client, so the SDK never looks for credentials of its own.
func New(ctx context.Context, keyFile []byte, network http.RoundTripper) (*Sender, error) {
	keyFile = []byte(strings.TrimPrefix(string(keyFile), "\ufeff"))
	var key struct {
		ProjectID  string `json:"project_id"`
		PrivateKey string `json:"private_key"`
	}
	account, err := google.JWTConfigFromJSON(keyFile, scope)
	if err != nil || json.Unmarshal(keyFile, &key) != nil || key.ProjectID == "" || !strings.Contains(key.PrivateKey, "PRIVATE KEY") {
		return nil, errors.New("is not a service account's key. Firebase makes one under Project settings, Service accounts; " +
			"google-services.json is the app's file, not the server's")
	}
	ctx = context.WithValue(context.WithoutCancel(ctx), oauth2.HTTPClient, &http.Client{Transport: network, Timeout: requestLimit})
	app, err := firebase.NewApp(ctx, &firebase.Config{ProjectID: key.ProjectID}, option.WithHTTPClient(account.Client(ctx)))
	if err != nil {
		return nil, err
	}
	client, err := app.Messaging(ctx)
	return &Sender{client}, err
}

// Deliver sends one push to one phone.
func (s *Sender) Deliver(ctx context.Context, to store.Phone, push notify.Push) error {
	_, err := s.client.Send(ctx, message(to, push))
	switch {
	case err == nil:
		return nil
	case messaging.IsUnregistered(err),
		messaging.IsInvalidArgument(err) && strings.Contains(err.Error(), "registration token"):
		return notify.ErrPhoneGone
	case messaging.IsSenderIDMismatch(err):
		// The phone is kept: were the server's key the wrong one, this would hold for every phone.
		return jobs.GiveUp(fmt.Errorf("the app was built for another Firebase project than the server's key: %w", err))
	case messaging.IsInvalidArgument(err):
		return jobs.GiveUp(err)
	}
	return err
}

func message(to store.Phone, push notify.Push) *messaging.Message {
	message := &messaging.Message{
		Notification: &messaging.Notification{Title: push.Title, Body: push.Body},
		Data:         map[string]string{"location": push.Location, "adapter": push.RouterID},
		Android: &messaging.AndroidConfig{Priority: "high", Notification: &messaging.AndroidNotification{
			ChannelID: androidChannel, Tag: push.ID, EventTimestamp: new(time.Unix(push.At, 0)),
		}},
		APNS: &messaging.APNSConfig{
			Headers: map[string]string{"apns-collapse-id": push.ID},
			Payload: &messaging.APNSPayload{Aps: &messaging.Aps{Sound: "default", ThreadID: push.RouterID}},
		},
	}
	if push.SubjectID != "" {
		message.Data["id"] = push.SubjectID
	}
	if to.Kind == store.InstallationID {
		message.Fid = to.Token
	} else {
		message.Token = to.Token //nolint:staticcheck // Deprecated, but what the app's Firebase library gives by default.
	}
	return message
}
