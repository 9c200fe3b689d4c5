package main

import (
	"context"
	"crypto/rand"
	"fmt"
	"io"
	"os"
	"strings"

	"porchlight/server/internal/node"
)

const maxPasswordInput = 4 << 10

type adminCommand struct {
	Create        createAdminCommand `cmd:"" help:"Create an admin, and print a password for them."`
	ResetPassword resetAdminCommand  `cmd:"" help:"Print a new password for an admin, and end their sessions."`
}

// A password is never an argument, which other users of the machine could read.
type adminArguments struct {
	Email         string `arg:"" help:"The admin's email address."`
	PasswordStdin bool   `env:"-" help:"Read the password from standard input instead of making one."`
	node.Config
}

type createAdminCommand struct{ adminArguments }

func (c *createAdminCommand) Run(ctx context.Context) error {
	return c.run(ctx, "Created the admin", func(opened *node.Node, password string) error {
		return opened.Admin.CreateAdmin(ctx, c.Email, password)
	})
}

type resetAdminCommand struct{ adminArguments }

func (c *resetAdminCommand) Run(ctx context.Context) error {
	return c.run(ctx, "Reset the password of", func(opened *node.Node, password string) error {
		return opened.Admin.ResetAdminPassword(ctx, c.Email, password)
	})
}

func (c *adminArguments) run(ctx context.Context, done string, set func(*node.Node, string) error) error {
	password := strings.ToLower(rand.Text())
	if c.PasswordStdin {
		input, err := io.ReadAll(io.LimitReader(os.Stdin, maxPasswordInput))
		if err != nil {
			return err
		}
		line, _, _ := strings.Cut(strings.TrimPrefix(string(input), "\uFEFF"), "\n")
		password = strings.TrimSuffix(line, "\r")
	}
	return withNode(ctx, c.Config, func(opened *node.Node) error {
		if err := set(opened, password); err != nil {
			return err
		}
		fmt.Println(done, c.Email)
		if c.DatabaseURL == "" {
			// A mistaken directory would be made afresh, and the server would never know this admin.
			fmt.Println("Data directory:", c.Data)
		}
		if !c.PasswordStdin {
			fmt.Println("Password:", password)
		}
		return nil
	})
}
