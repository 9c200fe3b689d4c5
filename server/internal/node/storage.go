package node

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/jackc/pgx/v5"

	"porchlight/server/internal/secret"
	"porchlight/server/internal/store"
)

// Storage says where an installation keeps its data.
type Storage struct {
	Data        string `default:"data" placeholder:"DIR" help:"Directory for the database, the secret key and the mail outbox."`
	DatabaseURL string `name:"database-url" placeholder:"URL" help:"PostgreSQL to use in place of SQLite."`
	SecretKey   string `placeholder:"KEY" help:"Master key, the same on every node. By default it is made on first start and kept in the data directory."`
}

func (s Storage) check(check func(flag string, err error)) {
	if s.SecretKey != "" && len(s.SecretKey) < secret.MinLength {
		check("secret-key", fmt.Errorf("must have at least %d characters", secret.MinLength))
	}
	if s.DatabaseURL != "" {
		if _, err := pgx.ParseConfig(s.DatabaseURL); err != nil {
			// The parser's own error could repeat the password.
			check("database-url", errors.New("must look like postgres://user:password@host:5432/database"))
		}
	}
}

func (n *Node) openStorage(ctx context.Context) (err error) {
	if err := os.MkdirAll(n.Config.Data, 0o700); err != nil {
		return err
	}
	if n.Config.SecretKey != "" {
		n.Keys, err = secret.New(n.Config.SecretKey)
	} else {
		n.Keys, err = secret.Load(n.Config.Data)
	}
	if err != nil {
		return err
	}
	options := store.Options{URL: n.Config.DatabaseURL, Dir: n.Config.Data, Log: store.QueryLog{Logger: n.Logs.Database.Logger}}
	if n.DB, err = store.Open(ctx, options); err != nil {
		return err
	}
	n.onClose(n.DB.Close)
	return n.checkSecretKey(ctx)
}

// With another key the server would start, sign everyone out and fail to read any Wi-Fi key.
func (n *Node) checkSecretKey(ctx context.Context) error {
	const name = "secret-key-fingerprint"
	fingerprint := n.Keys.Token("fingerprint", "")
	if err := n.DB.Exec(ctx, "INSERT INTO installation (name, value) VALUES (?, ?) ON CONFLICT DO NOTHING", name, fingerprint); err != nil {
		return err
	}
	_, err := store.One[struct{ Value string }](
		n.DB.Read(ctx).Table("installation").Where("name = ? AND value = ?", name, fingerprint),
		fmt.Errorf("the secret key is not the one that this database was made with: restore %s, or set --secret-key", secret.FileName))
	return err
}
