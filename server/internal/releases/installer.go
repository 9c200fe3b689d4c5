package releases

import (
	"bytes"
	"context"
	_ "embed"
	"strings"
	"text/template"

	"porchlight/server/internal/wire"
)

// InstallerPath serves the script that installs the newest stable release on a router.
const InstallerPath = "/agent/install.sh"

//go:embed install.sh.tmpl
var installerText string

var installer = template.Must(template.New("").Funcs(template.FuncMap{
	"quote": func(text string) string { return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'" },
}).Parse(installerText))

// Installer writes the script.
func (s *Service) Installer(ctx context.Context) ([]byte, error) {
	published, err := s.Published(ctx)
	if err != nil {
		return nil, err
	}
	newest := map[string]Signed{}
	for _, signed := range published {
		if _, found := newest[signed.Arch]; !found && signed.Channel == wire.ChannelStable {
			newest[signed.Arch] = signed
		}
	}
	var script bytes.Buffer
	err = installer.Execute(&script, map[string]any{"Server": s.PublicURL, "Programs": s.PublicURL + wire.ProgramsPath, "Newest": newest})
	return script.Bytes(), err
}
