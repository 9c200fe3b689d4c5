package billing

import (
	"fmt"
	"time"

	"porchlight/server/internal/notify"
	"porchlight/server/internal/plan"
	"porchlight/server/internal/store"
)

var whatStops = map[plan.Permission]string{
	plan.VPN:           "The VPN and its kill switch are off. Ad and threat blocking stay on.",
	plan.PorchlightVPN: "Porchlight VPN is no longer available.",
	plan.Streaming:     "Streaming relocation is off.",
	plan.Data:          "Data usage and its warnings are no longer shown.",
	plan.Devices:       "Device controls are off, and no device is left paused.",
	plan.Profiles:      "Bedtimes and profile pauses are off. Content filters stay on.",
}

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

func (s *Service) paymentFailedMail(to string, subscription store.Subscription) notify.Mail {
	return notify.Mail{
		To:      to,
		Subject: "Your Porchlight payment did not go through",
		Paragraphs: []string{fmt.Sprintf("We could not collect the payment for %s. Everything keeps working until %s. Update your payment method before then to keep it.",
			subscription.Price.Name, time.Unix(subscription.GraceEnds, 0).UTC().Format("January 2, 15:04 MST"))},
		Button: notify.Link{Label: "Update payment method", URL: s.PublicURL + "/account/payment-method/" + subscription.ID},
	}
}

func (s *Service) stoppedMail(to string, router *store.Router, lost []plan.Permission) notify.Mail {
	mail := notify.Mail{
		To:         to,
		Subject:    "Your Porchlight plan has ended",
		Paragraphs: []string{fmt.Sprintf("Your internet and Wi-Fi carry on as before. This is what has stopped on %s:", router.Name)},
		Button:     notify.Link{Label: "Open your account", URL: s.PublicURL + "/account"},
		Footer:     "Your settings are kept, and come back with the plan.",
	}
	if router.Plan.Subscribed {
		mail.Subject = "Your Porchlight plan has changed"
	}
	for _, permission := range lost {
		mail.Paragraphs = append(mail.Paragraphs, whatStops[permission])
	}
	return mail
}
