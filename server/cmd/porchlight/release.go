package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"text/tabwriter"

	"porchlight/server/internal/node"
	"porchlight/server/internal/releases"
)

// signatureSuffix makes the name of a program's signature file.
const signatureSuffix = ".sig"

type releaseCommand struct {
	Keygen   keygenCommand   `cmd:"" help:"Make the key that signs releases. Keep it off the server, and keep a copy."`
	Sign     signCommand     `cmd:"" help:"Write PROGRAM.sig beside each build of the agent."`
	Publish  publishCommand  `cmd:"" help:"Offer signed builds to routers."`
	List     releasesCommand `cmd:"" help:"List the published releases."`
	Withdraw withdrawCommand `cmd:"" help:"Stop offering a version."`
}

type keygenCommand struct {
	File string `arg:"" help:"Where to write the key."`
}

func (c *keygenCommand) Run() error {
	public, err := releases.CreateKey(c.File)
	if err != nil {
		return err
	}
	fmt.Printf("Wrote the signing key to %s. Routers are installed with its public half:\n--release-key %s\n", c.File, public)
	return nil
}

type programArguments struct {
	Programs []string `arg:"" type:"existingfile" help:"Builds of porchlight-agent. Signature files among them are passed over."`
}

// each lets a shell pattern that also matches the signature files be used.
func (a programArguments) each(work func(path string, program []byte) error) error {
	paths := slices.DeleteFunc(a.Programs, func(path string) bool { return strings.HasSuffix(path, signatureSuffix) })
	if len(paths) == 0 {
		return fmt.Errorf("name the programs, not their %s files", signatureSuffix)
	}
	for _, path := range paths {
		program, err := os.ReadFile(path)
		if err == nil {
			err = work(path, program)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
	}
	return nil
}

type signCommand struct {
	SigningKey string `required:"" placeholder:"FILE" help:"The key that keygen made."`
	Version    string `required:"" help:"The version that the programs were built as."`
	Channel    string `default:"stable" enum:"stable,beta" help:"stable reaches every router, and beta only those that opted in."`
	programArguments
}

func (c *signCommand) Run() error {
	key, err := releases.ReadKey(c.SigningKey)
	if err != nil {
		return err
	}
	return c.each(func(path string, program []byte) error {
		release, err := releases.Describe(program, c.Version, c.Channel)
		if err != nil {
			return err
		}
		text, _ := json.MarshalIndent(releases.Sign(release, key), "", "  ")
		if err := os.WriteFile(path+signatureSuffix, append(text, '\n'), 0o644); err != nil {
			return err
		}
		fmt.Printf("Signed %s for %s, on the %s channel.\n", release.Version, release.Arch, release.Channel)
		return nil
	})
}

type publishCommand struct {
	node.Config
	programArguments
}

func (c *publishCommand) Run(ctx context.Context) error {
	return withNode(ctx, c.Config, func(opened *node.Node) error {
		return c.each(func(path string, program []byte) error {
			var signed releases.Signed
			text, err := os.ReadFile(path + signatureSuffix)
			if err == nil {
				err = json.Unmarshal(text, &signed)
			}
			if err != nil {
				return fmt.Errorf("it has no readable signature; run `porchlight release sign` first (%w)", err)
			}
			if err := opened.Releases.Publish(ctx, signed, program); err != nil {
				return err
			}
			fmt.Printf("Published %s for %s, on the %s channel.\n", signed.Version, signed.Arch, signed.Channel)
			return nil
		})
	})
}

type releasesCommand struct {
	node.Config
}

func (c *releasesCommand) Run(ctx context.Context) error {
	return withNode(ctx, c.Config, func(opened *node.Node) error {
		published, err := opened.Releases.Published(ctx)
		if err != nil {
			return err
		}
		table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
		fmt.Fprintln(table, "VERSION\tCHANNEL\tPROCESSOR\tRELEASE KEY")
		for _, signed := range published {
			fmt.Fprintf(table, "%s\t%s\t%s\t%s\n", signed.Version, signed.Channel, signed.Arch, signed.Key)
		}
		return table.Flush()
	})
}

type withdrawCommand struct {
	node.Config
	Version string `arg:"" help:"The version to withdraw, for every processor."`
}

func (c *withdrawCommand) Run(ctx context.Context) error {
	return withNode(ctx, c.Config, func(opened *node.Node) error {
		if err := opened.Releases.Withdraw(ctx, c.Version); err != nil {
			return err
		}
		fmt.Println("Withdrawn. Routers that run it keep it until you publish a higher version.")
		return nil
	})
}
