package notify

import (
	htmltemplate "html/template"
	"strings"
	texttemplate "text/template"
)

var textLayout = texttemplate.Must(texttemplate.New("text").Parse(
	`{{range .Paragraphs}}{{.}}

{{end}}{{with .Code}}    {{.}}

{{end}}{{with .Button.URL}}{{$.Button.Label}}:
{{.}}

{{end}}{{with .Footer}}{{.}}
{{end}}{{with .Unsubscribe.Page}}Unsubscribe:
{{.}}
{{end}}`))

var htmlLayout = htmltemplate.Must(htmltemplate.New("html").Funcs(htmltemplate.FuncMap{
	// The server builds every link itself, and the template would refuse the app's own scheme.
	"ownLink": func(url string) htmltemplate.URL { return htmltemplate.URL(url) },
}).Parse(`<!doctype html>
<html lang="en"><body style="margin:0;padding:32px 16px;background:#faf7f2;color:#1f2a2c;font:16px/24px system-ui,sans-serif">
<div style="max-width:480px;margin:auto;padding:32px;background:#fff;border-radius:16px">
<p style="margin:0;color:#0b6b68;font-weight:700">Porchlight</p>
<h1 style="margin:16px 0;font-size:24px;line-height:32px">{{.Subject}}</h1>
{{range .Paragraphs}}<p>{{.}}</p>
{{end}}{{with .Code}}<p style="margin:24px 0;font:700 28px/40px ui-monospace,monospace;letter-spacing:2px">{{.}}</p>
{{end}}{{with .Button.URL}}<p style="margin:24px 0"><a href="{{ownLink .}}" style="display:inline-block;padding:12px 24px;border-radius:24px;background:#0b6b68;color:#fff;font-weight:600;text-decoration:none">{{$.Button.Label}}</a></p>
{{end}}{{with .Footer}}<p style="margin-bottom:0;color:#586568;font-size:14px">{{.}}</p>
{{end}}{{with .Unsubscribe.Page}}<p style="margin:24px 0 0;font-size:14px"><a href="{{.}}" style="color:#586568">Unsubscribe</a></p>
{{end}}</div></body></html>`))

// HTML returns a mail's HTML part.
func HTML(mail Mail) (string, error) {
	var page strings.Builder
	err := htmlLayout.Execute(&page, mail)
	return page.String(), err
}
