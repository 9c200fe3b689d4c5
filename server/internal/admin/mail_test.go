package admin_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"porchlight/server/internal/api"
	"porchlight/server/internal/fault"
	"porchlight/server/internal/servertest"
)

func (d desk) send(template string, lines ...string) api.Intake {
	d.t.Helper()
	return servertest.As[api.Intake](d.post("bulkemail", JSON{"template_name": template, "emails": append([]string{}, lines...)}))
}

func (d desk) awaitMailing(what string, reached func(api.Mailing) bool) (mailing api.Mailing) {
	d.t.Helper()
	servertest.Eventually(d.t, what, func() bool {
		mailing = servertest.As[[]api.Mailing](d.staff.Get("/v1/admin/mailings"))[0]
		return reached(mailing)
	})
	return mailing
}

func finished(mailing api.Mailing) bool { return mailing.Pending == 0 }

func (d desk) reader() *servertest.Client {
	owner := d.Owner()
	owner.Post("/v2/account/newsletter", JSON{"subscribed": true}).OK()
	return owner
}

func TestTemplatesAreCheckedAndStayText(t *testing.T) {
	d := newDesk(t)
	save := func(field, value string) *servertest.Reply {
		template := JSON{"name": " News ", "subject": "Tips & <tricks>", "body": "<script>x</script>\r\n\r\nSecond", "button_label": "Read", "button_url": "https://example.com/?a=1"}
		template[field] = value
		return d.post("savemailtemplate", template)
	}
	save("subject", "Hello\r\nBcc: other@example.com").Invalid("subject", "one line")
	save("button_url", "javascript:alert(1)").Invalid("button_url", "https://")
	save("button_label", "").Invalid("button_label", "required")
	save("name", "MAINTENANCE").Fails(http.StatusConflict, fault.TemplateExists)
	save("name", "News").OK()

	d.send("news", "reader@example.com")
	mail := d.Mailbox.Next("reader@example.com")
	if mail.Subject != "Tips & <tricks>" || !strings.Contains(mail.HTML, "<p>&lt;script&gt;x&lt;/script&gt;</p>") || !strings.Contains(mail.HTML, "<p>Second</p>") {
		t.Errorf("the mail is %+v", mail)
	}
	d.post("bulkemail", JSON{"template_name": "missing", "emails": []string{"reader@example.com"}}).Fails(http.StatusNotFound, fault.NoSuchTemplate)
}

func TestOnlyAnEmptyListMeansTheNewsletter(t *testing.T) {
	d := newDesk(t)
	d.post("bulkemail", JSON{"template_name": "maintenance", "emails": []string{}}).Fails(http.StatusConflict, fault.NoSubscribers)
	reader := d.reader()
	d.Owner()
	for _, lines := range [][]string{{" "}, {"not an address"}} {
		if intake := d.send("maintenance", lines...); intake.Added != 0 {
			t.Errorf("%q went to %d addresses", lines, intake.Added)
		}
	}
	d.send("maintenance")
	d.awaitMailing("the newsletter", finished)
	if mails := d.Mailbox.Unread(); len(mails) != 1 || mails[0].To != reader.Email {
		t.Errorf("the mails are %+v", mails)
	}
}

func TestOneClickUnsubscribe(t *testing.T) {
	d := newDesk(t)
	reader := d.reader()
	d.send("maintenance")
	header := d.Mailbox.Next(reader.Email).Header
	link, oneClick := strings.Trim(header.Get("List-Unsubscribe"), "<>"), header.Get("List-Unsubscribe-Post")
	d.Visitor().Post(strings.Replace(strings.TrimPrefix(link, d.URL), "token=", "token=A", 1), nil).Invalid("", "incomplete")

	response, err := http.Post(link, "application/x-www-form-urlencoded", strings.NewReader(oneClick))
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	subscribed := servertest.As[struct{ Subscribed bool }](reader.Get("/v2/account/newsletter")).Subscribed
	if oneClick != "List-Unsubscribe=One-Click" || response.StatusCode != http.StatusOK || subscribed {
		t.Fatalf("posting %q answered %d, and left subscribed = %t", oneClick, response.StatusCode, subscribed)
	}
	if intake := d.send("maintenance", reader.Email); intake.Added != 0 || intake.LeftOut[0].Reason != "Has unsubscribed" {
		t.Errorf("a list with the address gave %+v", intake)
	}

	reader.Post("/v2/account/newsletter", JSON{"subscribed": true}).OK()
	d.send("maintenance", reader.Email)
	d.Mailbox.Next(reader.Email)
}

func TestAMailingResumesAfterARestart(t *testing.T) {
	d := newDesk(t)
	var emails []string
	for i := range 10 {
		emails = append(emails, fmt.Sprintf("reader%d@example.com", i))
	}
	d.Mailbox.Replies.Store(emails[0], 550)
	for _, email := range emails[2:5] {
		d.Mailbox.Replies.Store(email, 451)
	}
	d.send("maintenance", emails...)
	d.awaitMailing("all but the deferred", func(mailing api.Mailing) bool { return mailing.Pending == 3 })

	d.Stop()
	d.Mailbox.Replies.Clear()
	d.Restart()
	mailing := d.awaitMailing("the rest", finished)
	for _, email := range emails[1:] {
		d.Mailbox.Next(email)
	}
	if extra := d.Mailbox.Unread(); mailing.Sent != 9 || mailing.Failed != 1 || len(extra) > 0 {
		t.Errorf("the mailing ended as %+v, with %d mails too many", mailing, len(extra))
	}
}

func TestAMailingHeedsAStopAndAChangeOfMind(t *testing.T) {
	d := newDesk(t)
	leaving, waiting := d.reader(), d.reader()
	d.Mailbox.Down.Store(true)
	d.send("maintenance")
	leaving.Post("/v2/account/newsletter", JSON{"subscribed": false}).OK()
	mailing := d.awaitMailing("the skip", func(mailing api.Mailing) bool { return mailing.Skipped == 1 && mailing.LastError != "" })

	d.post("stopmailing", JSON{"id": mailing.ID}).OK()
	if mailing = d.awaitMailing("the stop", finished); mailing.Skipped != 2 || mailing.Sent != 0 {
		t.Errorf("the mailing to %s ended as %+v", waiting.Email, mailing)
	}
}
