package admin

import (
	"context"
	"net/url"
	"strings"
	"unicode"
	"unicode/utf8"

	"porchlight/server/internal/fault"
	"porchlight/server/internal/notify"
	"porchlight/server/internal/store"
	"porchlight/server/internal/validate"
)

const (
	maxTemplateName = 64
	maxSubject      = 150
	maxButtonLabel  = 40
	maxButtonURL    = 2000
	maxBody         = 20_000
)

// Templates returns the templates of bulk mail, by name.
func (s *Service) Templates(ctx context.Context) (templates []store.MailTemplate, err error) {
	err = s.DB.Read(ctx).Order("name").Find(&templates).Error
	return templates, err
}

// Preview returns a template as its reader would see it, in HTML.
func (s *Service) Preview(template store.MailTemplate) (string, error) {
	return notify.HTML(s.compose(template, "reader@example.com"))
}

// SaveTemplate stores a template. One of the same name is replaced only on request.
func (s *Service) SaveTemplate(ctx context.Context, act *Act, template *store.MailTemplate, replace bool) error {
	if err := tidyTemplate(template); err != nil {
		return err
	}
	act.Note("%s", template.Name)
	err := s.DB.Write(ctx, func(tx *store.Tx) error {
		if replace {
			return tx.Save(template).Error
		}
		return tx.Create(template).Error
	})
	if store.IsDuplicate(err) {
		return fault.TemplateExists
	}
	return err
}

// DeleteTemplate deletes a template. Mailings keep their own copy.
func (s *Service) DeleteTemplate(ctx context.Context, act *Act, name string) error {
	template, err := s.template(ctx, act, name)
	if err != nil {
		return err
	}
	return s.DB.Exec(ctx, "DELETE FROM mail_templates WHERE name = ?", template.Name)
}

func (s *Service) template(ctx context.Context, act *Act, name string) (*store.MailTemplate, error) {
	name = strings.ToLower(validate.Trim(name))
	act.Note("%s", name)
	return store.One[store.MailTemplate](s.DB.Read(ctx).Where("name = ?", name), fault.NoSuchTemplate)
}

func tidyTemplate(template *store.MailTemplate) error {
	template.Name = strings.ToLower(template.Name)
	hasButton := validate.Trim(template.ButtonLabel+template.ButtonURL) != ""
	for _, field := range []struct {
		name, label string
		text        *string
		required    bool
		most        int
	}{
		{"name", "The name", &template.Name, true, maxTemplateName},
		{"subject", "The subject", &template.Subject, true, maxSubject},
		{"body", "The text", &template.Body, true, maxBody},
		{"button_label", "The button's label", &template.ButtonLabel, hasButton, maxButtonLabel},
		{"button_url", "The button's link", &template.ButtonURL, hasButton, maxButtonURL},
	} {
		switch *field.text = validate.Trim(*field.text); {
		case field.required && *field.text == "":
			return fault.Field(field.name, "%s is required", field.label)
		case utf8.RuneCountInString(*field.text) > field.most:
			return fault.Field(field.name, "%s can have at most %d characters", field.label, field.most)
		case field.text != &template.Body && strings.ContainsFunc(*field.text, unicode.IsControl):
			return fault.Field(field.name, "%s must be one line", field.label)
		}
	}
	link, err := url.Parse(template.ButtonURL)
	if hasButton && (err != nil || link.Host == "" || (link.Scheme != "https" && link.Scheme != "http")) {
		return fault.Field("button_url", "The button's link must begin with https:// or http://")
	}
	return nil
}

func (s *Service) compose(template store.MailTemplate, to string) notify.Mail {
	mail := notify.Mail{
		To: to, Subject: template.Subject, Unsubscribe: s.unsubscribeLinks(to),
		Button: notify.Link{Label: template.ButtonLabel, URL: template.ButtonURL},
	}
	for line := range strings.Lines(template.Body) {
		if paragraph := validate.Trim(line); paragraph != "" {
			mail.Paragraphs = append(mail.Paragraphs, paragraph)
		}
	}
	return mail
}
