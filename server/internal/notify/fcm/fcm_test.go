package fcm_test

import (
	"context"
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/golang-jwt/jwt/v5"

	"porchlight/server/internal/agent/sim"
	"porchlight/server/internal/api"
	"porchlight/server/internal/node"
	"porchlight/server/internal/notify/fcm"
	"porchlight/server/internal/servertest"
	"porchlight/server/internal/wire"
)

type JSON = servertest.JSON

type message struct {
	Token, Fid   string
	Notification struct{ Title, Body string }
	Data         map[string]string
	Android      struct {
		Notification struct {
			Tag       string
			ChannelID string `json:"channel_id"`
		}
	}
}

// refusal is an error of the FCM v1 API. The code goes in its details, and may be absent.
type refusal struct {
	httpStatus         int
	status, code, text string
}

// firebase is the far end: Google's token endpoint and FCM's send call, on loopback.
type firebase struct {
	key *rsa.PrivateKey

	mu        sync.Mutex
	refusals  map[string]refusal
	refused   map[string]int
	delivered []message
}

func (f *firebase) issueToken(w http.ResponseWriter, r *http.Request) {
	claims := jwt.MapClaims{}
	_, err := jwt.ParseWithClaims(r.FormValue("assertion"), claims, func(*jwt.Token) (any, error) { return &f.key.PublicKey, nil })
	if err != nil || claims["scope"] != "https://www.googleapis.com/auth/firebase.messaging" {
		http.Error(w, `{"error": "invalid_grant"}`, http.StatusBadRequest)
		return
	}
	_ = json.NewEncoder(w).Encode(JSON{"access_token": "granted", "token_type": "Bearer", "expires_in": 3600})
}

func (f *firebase) send(w http.ResponseWriter, r *http.Request) {
	f.mu.Lock()
	defer f.mu.Unlock()
	var request struct{ Message message }
	if json.NewDecoder(http.MaxBytesReader(w, r.Body, 4096)).Decode(&request) != nil || r.Header.Get("Authorization") != "Bearer granted" {
		w.WriteHeader(http.StatusUnauthorized)
		return
	}
	if refusal, refused := f.refusals[request.Message.Token]; refused {
		f.refused[request.Message.Token]++
		w.WriteHeader(refusal.httpStatus)
		_ = json.NewEncoder(w).Encode(JSON{"error": JSON{
			"code": refusal.httpStatus, "status": refusal.status, "message": refusal.text,
			"details": []JSON{{"@type": "type.googleapis.com/google.firebase.fcm.v1.FcmError", "errorCode": refusal.code}},
		}})
		return
	}
	f.delivered = append(f.delivered, request.Message)
	_ = json.NewEncoder(w).Encode(JSON{"name": fmt.Sprint("projects/porch/messages/", len(f.delivered))})
}

func (f *firebase) until(t *testing.T, what string, holds func() bool) {
	t.Helper()
	servertest.Eventually(t, what, func() bool {
		f.mu.Lock()
		defer f.mu.Unlock()
		return holds()
	})
}

func (f *firebase) await(t *testing.T, title string) (found message) {
	t.Helper()
	f.until(t, title, func() bool {
		at := slices.IndexFunc(f.delivered, func(m message) bool { return m.Notification.Title == title })
		if at >= 0 {
			found = f.delivered[at]
		}
		return at >= 0
	})
	return found
}

func start(t *testing.T, refusals map[string]refusal) (*firebase, *servertest.Server, *servertest.Home) {
	t.Parallel()
	key, err := rsa.GenerateKey(rand.Reader, 2048)
	if err != nil {
		t.Fatal(err)
	}
	f := &firebase{key: key, refusals: refusals, refused: map[string]int{}}
	routes := http.NewServeMux()
	routes.HandleFunc("POST oauth2.googleapis.com/token", f.issueToken)
	routes.HandleFunc("POST fcm.googleapis.com/v1/projects/porch/messages:send", f.send)
	farEnd := httptest.NewServer(routes)
	t.Cleanup(farEnd.Close)
	// Whatever host the SDK asks for, the only socket that it gets is the far end's.
	dial := func(ctx context.Context, _, _ string) (net.Conn, error) {
		return new(net.Dialer).DialContext(ctx, "tcp", farEnd.Listener.Addr().String())
	}
	keyFile, _ := json.Marshal(JSON{
		"type": "service_account", "project_id": "porch", "client_email": "push@porch.example", "token_uri": "https://oauth2.googleapis.com/token",
		"private_key": string(pem.EncodeToMemory(&pem.Block{Type: "RSA PRIVATE KEY", Bytes: x509.MarshalPKCS1PrivateKey(key)})),
	})
	sender, err := fcm.New(t.Context(), append([]byte("\ufeff"), keyFile...), &http.Transport{DialContext: dial, DialTLSContext: dial})
	if err != nil {
		t.Fatal(err)
	}
	server := servertest.Start(t, func(config *node.Config) { config.Push = sender })
	home := server.NewHome()
	home.Device(servertest.Tablet.MAC)
	home.Change("/v1/adapter/cfg/datacap", JSON{"id": home.Router.ID, "cap": 10 << 10})
	return f, server, home
}

func register(server *servertest.Server, home *servertest.Home, token, kind string) {
	server.Session(home.AccountID, "").Post("/v1/client/notify", JSON{"token": token, "service": "FIREBASE", "kind": kind}).OK()
}

func use(home *servertest.Home, gigabytes int64) {
	home.Router.AddUsage(wire.UsageEntry{MAC: servertest.Tablet.MAC, Rx: gigabytes << 30})
}

func TestTheSDKDeliversEachKindOfPush(t *testing.T) {
	f, server, home := start(t, nil)
	register(server, home, "phone", "token")
	expect := func(title, location, id string) {
		t.Helper()
		got := f.await(t, title)
		if got.Token != "phone" || got.Data["location"] != location || got.Data["adapter"] != home.Router.ID || got.Data["id"] != id ||
			got.Notification.Body == "" || got.Android.Notification.ChannelID != "alerts" {
			t.Errorf("%q came as %+v", title, got)
		}
	}
	pass := func(wait time.Duration) {
		server.Advance(wait)
		if err := server.Alerts.Sweep(t.Context()); err != nil {
			t.Fatal(err)
		}
	}
	use(home, 8)
	expect("My router has used 80% of its data", "INTERNET", "")
	use(home, 2)
	expect("My router has reached its data cap", "DATACAP", "")

	server.Advance(time.Hour)
	home.Router.Join(sim.Device{MAC: "02:00:00:00:01:01", Hostname: strings.Repeat("家", 64)})
	device := home.Device("02:00:00:00:01:01")
	pass(time.Minute)
	expect("New device on My router", "DEVICEDETAIL", device.ID)

	home.StartVPN()
	home.FailTunnel(strings.Repeat("家", 4000))
	pass(time.Minute)
	expect("The VPN on My router is down", "ADAPTERSETTINGS", "")
	home.FailTunnel("")
	expect("The VPN on My router is back", "ADAPTERSETTINGS", "")

	// This one is left to the server's own sweep.
	home.SetOnline(false)
	server.Advance(5 * time.Minute)
	expect("My router is offline", "HOME", "")
	home.SetOnline(true)
	expect("My router is back online", "HOME", "")
}

func TestOnlyDeadTokensAreRemoved(t *testing.T) {
	refusals := map[string]refusal{
		"uninstalled":   {http.StatusNotFound, "NOT_FOUND", "UNREGISTERED", "Requested entity was not found."},
		"garbled":       {http.StatusBadRequest, "INVALID_ARGUMENT", "INVALID_ARGUMENT", "The registration token is not a valid FCM registration token"},
		"other-project": {http.StatusForbidden, "PERMISSION_DENIED", "SENDER_ID_MISMATCH", "SenderId mismatch"},
		"bad-payload":   {http.StatusBadRequest, "INVALID_ARGUMENT", "INVALID_ARGUMENT", "Message is too big"},
		"no-project":    {http.StatusNotFound, "NOT_FOUND", "", "Not found."},
	}
	f, server, home := start(t, refusals)
	for token := range refusals {
		register(server, home, token, "token")
	}
	register(server, home, "installation", "fid")
	use(home, 8)
	if got := f.await(t, "My router has used 80% of its data"); got.Fid != "installation" || got.Token != "" {
		t.Errorf("an installation id was addressed as %+v", got)
	}
	f.until(t, "every phone to be tried, and one twice", func() bool { return len(f.refused) == len(refusals) && f.refused["no-project"] > 1 })
	servertest.Eventually(t, "two phones to go", func() bool { return servertest.As[api.Notifications](home.Get("/v1/client/notify/cfg")).Phones <= 4 })
	var kept []string
	server.DB.Read(t.Context()).Table("phones").Order("token").Pluck("token", &kept)
	if !slices.Equal(kept, []string{"bad-payload", "installation", "no-project", "other-project"}) {
		t.Errorf("the phones kept are %q", kept)
	}
	if strings.Contains(server.Log(), "other-project") || !strings.Contains(server.Log(), "another Firebase project") {
		t.Error("the log must name the cause, and no token")
	}
}

func TestAnOutageAndARestartLoseNothing(t *testing.T) {
	f, server, home := start(t, map[string]refusal{"phone": {http.StatusInternalServerError, "INTERNAL", "INTERNAL", "Internal error encountered."}})
	register(server, home, "phone", "token")
	use(home, 8)
	f.until(t, "a refusal", func() bool { return f.refused["phone"] > 0 })
	server.Stop()
	f.until(t, "the outage to end", func() bool { clear(f.refusals); return true })
	server.Restart()
	f.await(t, "My router has used 80% of its data")
}

func TestAWrongKeyFileIsNamed(t *testing.T) {
	for _, file := range []string{"", "{", `{"project_info": {"project_id": "porch"}}`, `{"type": "service_account", "private_key": "secret"}`} {
		_, err := fcm.New(t.Context(), []byte(file), nil)
		if err == nil || !strings.Contains(err.Error(), "service account's key") || strings.Contains(err.Error(), "secret") {
			t.Errorf("%q gave %v", file, err)
		}
	}
}
