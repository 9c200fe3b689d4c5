package main

import (
	"context"
	"fmt"

	"porchlight/server/internal/backup"
	"porchlight/server/internal/node"
	"porchlight/server/internal/store"
)

type backupCommand struct {
	node.Storage
	File string `arg:"" help:"The file to write, such as porchlight-backup.tar.gz."`
}

func (c *backupCommand) Run(ctx context.Context) error {
	if err := backup.Write(ctx, installation(c.Storage), c.File); err != nil {
		return err
	}
	fmt.Printf("Wrote %s. It holds the secret key: keep it as safe as the server.\n", c.File)
	return nil
}

type restoreCommand struct {
	node.Storage
	File string `arg:"" type:"existingfile" help:"A file that backup wrote."`
}

func (c *restoreCommand) Run(ctx context.Context) error {
	if err := backup.Restore(ctx, installation(c.Storage), c.File); err != nil {
		return err
	}
	fmt.Println("Restored. Start the server at its old public URL, and the routers will reconnect.")
	return nil
}

func installation(storage node.Storage) backup.Installation {
	return backup.Installation{Database: store.Options{URL: storage.DatabaseURL, Dir: storage.Data}, SecretKey: storage.SecretKey}
}
