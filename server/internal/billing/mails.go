package billing

import "porchlight/server/internal/notify"

func (s *Service) codeMail(to, code string) notify.Mail {
	return notify.Mail{
		To:         to,
		Subject:    "Your one-year VPN code",
		Paragraphs: []string{"Here is your code for a year of VPN service. Activate it on the VPN provider's site."},
		Code:       code,
		Button:     notify.Link{Label: "Activate the code", URL: s.Config.VPNCodeURL},
		Footer:     "You can also find it on your Porchlight account page.",
	}
}
