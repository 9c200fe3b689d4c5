package api

import (
	"context"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"porchlight/server/internal/admin"
	"porchlight/server/internal/store"
)

// MailTemplate is the plain text of a bulk mail.
type MailTemplate struct {
	Name        string `json:"name"`
	Subject     string `json:"subject"`
	Body        string `json:"body" doc:"Each line is a paragraph."`
	ButtonLabel string `json:"button_label,omitempty"`
	ButtonURL   string `json:"button_url,omitempty"`
}

// PreviewedTemplate is a template with the mail that it makes.
type PreviewedTemplate struct {
	MailTemplate
	HTML string `json:"html"`
}

// MailTemplates is what a new mailing starts from.
type MailTemplates struct {
	Templates   []PreviewedTemplate `json:"templates"`
	Subscribers int64               `json:"subscribers" doc:"How many the newsletter has."`
}

// SaveTemplateRequest stores a template.
type SaveTemplateRequest struct {
	MailTemplate
	Replace bool `json:"replace,omitempty" doc:"Allows it to replace one of the same name."`
}

// TemplateName names a template.
type TemplateName struct {
	Name string `json:"name"`
}

// BulkEmailRequest starts a mailing.
type BulkEmailRequest struct {
	Template string   `json:"template_name"`
	Emails   []string `json:"emails" doc:"Lines as they were pasted. An empty list means the newsletter."`
}

// Mailing is a bulk mail's progress.
type Mailing struct {
	ID         string `json:"id"`
	Subject    string `json:"subject"`
	Newsletter bool   `json:"newsletter"`
	Created    int64  `json:"created"`
	Total      int64  `json:"total"`
	Pending    int64  `json:"pending"`
	Sent       int64  `json:"sent"`
	Failed     int64  `json:"failed"`
	Skipped    int64  `json:"skipped" doc:"Unsubscribed meanwhile, or left when the mailing was stopped."`
	LastError  string `json:"last_error"`
}

// MessageRequest sets the notice that every owner sees.
type MessageRequest struct {
	Name string `json:"string_name" doc:"Empty takes it down."`
}

// AccountMessage is the notice that every owner sees.
type AccountMessage struct {
	Name  messageName `json:"string_name" doc:"Empty when there is none. An app ignores a name that it has no text for."`
	Since int64       `json:"since"`
}

type messageName string

// Schema lists the names, so that the apps' types demand a text for each.
func (messageName) Schema(huma.Registry) *huma.Schema {
	return &huma.Schema{Type: huma.TypeString, Enum: append(each(admin.MessageNames, func(name string) any { return name }), "")}
}

type unsubscribeQuery struct {
	Token string `query:"token"`
}

func (a *API) adminMailRoutes() {
	get(a, "/v1/admin/mailtemplates", Admin, "List the templates of bulk mail", a.mailTemplates)

	adminPost(a, "savemailtemplate", "Save a mail template",
		func(ctx context.Context, act *admin.Act, in SaveTemplateRequest) (TemplateName, error) {
			template := store.MailTemplate(in.MailTemplate)
			err := a.Admin.SaveTemplate(ctx, act, &template, in.Replace)
			return TemplateName{template.Name}, err
		})

	adminPost(a, "deletemailtemplate", "Delete a mail template",
		func(ctx context.Context, act *admin.Act, in TemplateName) (Result, error) {
			return acknowledge(a.Admin.DeleteTemplate(ctx, act, in.Name))
		})

	adminPost(a, "bulkemail", "Send a bulk mail",
		func(ctx context.Context, act *admin.Act, in BulkEmailRequest) (Intake, error) {
			return intakeView(a.Admin.StartMailing(ctx, act, in.Template, in.Emails))
		})

	get(a, "/v1/admin/mailings", Admin, "List the latest mailings",
		func(ctx context.Context, _ call, _ none) ([]Mailing, error) {
			mailings, err := a.Admin.Mailings(ctx)
			return each(mailings, mailingView), err
		})

	adminPost(a, "stopmailing", "Stop a mailing",
		func(ctx context.Context, act *admin.Act, in AdminIDRequest) (Result, error) {
			return acknowledge(a.Admin.StopMailing(ctx, act, in.ID))
		})

	// A mail program posts a form here, with no key. The signed token is all the proof there is.
	register(a, http.MethodPost, admin.UnsubscribePath, Public, "Stop bulk mail to an address",
		func(query *unsubscribeQuery) string { return query.Token },
		func(ctx context.Context, _ call, token string) (Result, error) {
			return acknowledge(a.Admin.Unsubscribe(ctx, token))
		})

	adminPost(a, "messageaccounts", "Set the message for all accounts",
		func(ctx context.Context, act *admin.Act, in MessageRequest) (Result, error) {
			return acknowledge(a.Admin.SetMessage(ctx, act, in.Name))
		})

	get(a, "/v2/account/message", SignedIn, "Read the message for all accounts",
		func(ctx context.Context, _ call, _ none) (AccountMessage, error) {
			message, err := a.Admin.Message(ctx)
			return AccountMessage{Name: messageName(message.Name), Since: message.Since}, err
		})
}

func (a *API) mailTemplates(ctx context.Context, _ call, _ none) (MailTemplates, error) {
	templates, err := a.Admin.Templates(ctx)
	if err != nil {
		return MailTemplates{}, err
	}
	reply := MailTemplates{Templates: make([]PreviewedTemplate, len(templates))}
	for i, template := range templates {
		reply.Templates[i].MailTemplate = MailTemplate(template)
		if reply.Templates[i].HTML, err = a.Admin.Preview(template); err != nil {
			return reply, err
		}
	}
	reply.Subscribers, err = a.Admin.CountSubscribers(ctx)
	return reply, err
}

func mailingView(mailing store.Mailing) Mailing {
	return Mailing{
		ID: mailing.ID, Subject: mailing.Template.Subject, Newsletter: mailing.Newsletter, Created: mailing.Created,
		Total: mailing.Total, Pending: mailing.Total - mailing.Sent - mailing.Failed - mailing.Skipped,
		Sent: mailing.Sent, Failed: mailing.Failed, Skipped: mailing.Skipped, LastError: mailing.LastError,
	}
}
