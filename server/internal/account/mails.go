package account

import "porchlight/server/internal/notify"

const ignoreIfUnasked = "If you did not ask for this, you can ignore it. Nothing has changed."

func passwordLinkMail(to, link string, hasAccount bool) notify.Mail {
	mail := notify.Mail{
		To:         to,
		Subject:    "Welcome to Porchlight",
		Paragraphs: []string{"Choose a password to create your account. The link works once, for an hour."},
		Button:     notify.Link{Label: "Choose a password", URL: link},
		Footer:     ignoreIfUnasked,
	}
	if hasAccount {
		mail.Subject = "Reset your Porchlight password"
		mail.Paragraphs = []string{"Choose a new password for your account. The link works once, for an hour."}
	}
	return mail
}

func codeMail(to, code, link string) notify.Mail {
	return notify.Mail{
		To:         to,
		Subject:    "Your Porchlight sign-in code",
		Paragraphs: []string{"Enter this code in the app, or open the link on your phone. It works once, for 15 minutes."},
		Code:       code,
		Button:     notify.Link{Label: "Open the app", URL: link},
		Footer:     ignoreIfUnasked,
	}
}

func adminResetMail(to string) notify.Mail {
	return notify.Mail{
		To:      to,
		Subject: "Your Porchlight admin account",
		Paragraphs: []string{
			"An admin's password cannot be reset by mail. The server's operator can set a new one with: porchlight admin reset-password",
		},
		Footer: ignoreIfUnasked,
	}
}

func confirmEmailMail(to, link string) notify.Mail {
	return notify.Mail{
		To:         to,
		Subject:    "Confirm your new email address",
		Paragraphs: []string{"Confirm that your Porchlight account should use this address. The link works once, for an hour."},
		Button:     notify.Link{Label: "Confirm this address", URL: link},
		Footer:     ignoreIfUnasked,
	}
}

func emailChangedMail(to, newAddress string) notify.Mail {
	return notify.Mail{
		To:         to,
		Subject:    "Your Porchlight email address was changed",
		Paragraphs: []string{"Your account now uses " + newAddress + " in place of this address."},
		Footer:     "If that was not you, contact support at once.",
	}
}
