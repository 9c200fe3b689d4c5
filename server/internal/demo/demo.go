// Package demo runs the real server with real agents on simulated routers, and a household to look at.
package demo

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"os"
	"path/filepath"
	"sync"
	"time"

	"porchlight/server/internal/fault"
	"porchlight/server/internal/node"
	"porchlight/server/internal/store"
)

// The demo listens on loopback alone, so its password can be known.
const password = "porchlight-demo"

// Facts is what demo.json tells scripts and browser tests.
type Facts struct {
	URL            string      `json:"url"`
	AppKey         string      `json:"app_key"`
	ActivationCode string      `json:"activation_code"`
	Owner          Credentials `json:"owner"`
	Neighbour      Credentials `json:"neighbour"`
	Admin          Credentials `json:"admin"`
}

// Credentials sign someone in.
type Credentials struct {
	Email    string `json:"email"`
	Password string `json:"password"`
}

// Demo is a running demo.
type Demo struct {
	Node  *node.Node
	Facts Facts

	version    string
	agents     sync.WaitGroup
	agentsCtx  context.Context
	stopAgents context.CancelFunc
}

// Start returns once the routers are online and demo.json is written.
func Start(ctx context.Context, config node.Config, version string) (*Demo, error) {
	if host, _, _ := net.SplitHostPort(config.Listen); host != "localhost" && !net.ParseIP(host).IsLoopback() {
		return nil, errors.New("the demo's passwords are public, so --listen must be a loopback address such as 127.0.0.1:8080")
	}
	factsPath := filepath.Join(config.Data, "demo.json")
	config.Environment = "dev"
	config.ProtectionConfig = sampleOffer
	server, err := node.Start(ctx, config)
	if err != nil {
		return nil, err
	}
	d := &Demo{Node: server, version: version, Facts: Facts{
		URL: server.Config.PublicURL, AppKey: server.Client.AppKey,
		Owner:     Credentials{"owner@example.com", password},
		Neighbour: Credentials{"neighbour@example.com", password},
		Admin:     Credentials{"admin@example.com", password},
	}}
	d.agentsCtx, d.stopAgents = context.WithCancel(context.WithoutCancel(ctx))
	// Scripts wait for the file, so the last run's must not be there meanwhile.
	if err = os.Remove(factsPath); err == nil || errors.Is(err, fs.ErrNotExist) {
		err = d.populate(ctx)
	}
	if err == nil {
		err = d.writeFacts(factsPath)
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("set up the demo: %w", err), d.Close())
	}
	return d, nil
}

// Wait runs the demo until ctx ends.
func (d *Demo) Wait(ctx context.Context) error {
	context.AfterFunc(ctx, d.stopAgents)
	return errors.Join(d.Node.Wait(ctx), d.Close())
}

// Close stops the routers and the server.
func (d *Demo) Close() error {
	d.stopAgents()
	d.agents.Wait()
	return d.Node.Close()
}

func (d *Demo) populate(ctx context.Context) error {
	if err := d.refuseRealData(ctx); err != nil {
		return err
	}
	if _, err := d.newAccount(ctx, d.Facts.Admin, true); err != nil {
		return err
	}
	for credentials, home := range map[Credentials]household{d.Facts.Owner: ownersHome, d.Facts.Neighbour: neighboursHome} {
		if err := d.moveIn(ctx, credentials, home); err != nil {
			return err
		}
	}
	var err error
	d.Facts.ActivationCode, err = d.startSpareRouter(ctx)
	return err
}

// refuseRealData keeps an admin with a public password out of a real server's database.
func (d *Demo) refuseRealData(ctx context.Context) error {
	routersDir := filepath.Join(d.Node.Config.Data, "routers")
	var accounts int64
	if err := d.Node.DB.Read(ctx).Model(&store.Account{}).Count(&accounts).Error; err != nil {
		return err
	}
	if _, err := os.Stat(routersDir); err != nil && accounts > 0 {
		return fmt.Errorf("%s holds a real server's data; give the demo a directory of its own", d.Node.Config.Data)
	}
	return os.MkdirAll(routersDir, 0o700)
}

// newAccount returns the account with those credentials, made now or in an earlier run.
func (d *Demo) newAccount(ctx context.Context, credentials Credentials, admin bool) (*store.Account, error) {
	created, err := d.Node.Accounts.Create(ctx, credentials.Email, credentials.Password, admin)
	if errors.Is(err, fault.EmailTaken) {
		return store.One[store.Account](d.Node.DB.Read(ctx).Where("email = ?", credentials.Email), err)
	}
	return created, err
}

func (d *Demo) writeFacts(path string) error {
	text, err := json.MarshalIndent(d.Facts, "", "  ")
	if err != nil {
		return err
	}
	if err := os.WriteFile(path+".new", append(text, '\n'), 0o600); err != nil {
		return err
	}
	return os.Rename(path+".new", path)
}

func waitFor(ctx context.Context, what string, ready func() bool) error {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	for !ready() {
		select {
		case <-ctx.Done():
			return fmt.Errorf("wait for %s: %w", what, ctx.Err())
		case <-time.After(10 * time.Millisecond):
		}
	}
	return nil
}
