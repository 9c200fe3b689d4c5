package web

import (
	"net/url"
	"strings"
)

// Outside is what the pages may load from other origins.
type Outside struct {
	Stripe   bool
	VideoURL string
}

// contentPolicy lets a page run only the scripts of our own builds, so that text which slipped into
// a page could neither run nor send a session anywhere. Both UI libraries write inline styles.
func contentPolicy(outside Outside) string {
	var scripts, connections, frames, images, video string
	if outside.Stripe {
		scripts = " https://js.stripe.com https://*.js.stripe.com https://checkout.stripe.com"
		connections = " https://api.stripe.com https://checkout.stripe.com"
		frames, images = scripts+" https://hooks.stripe.com", " https://*.stripe.com"
	}
	if address, err := url.Parse(outside.VideoURL); err == nil && address.Host != "" {
		video = " " + address.Scheme + "://" + address.Host
	}
	return strings.Join([]string{
		"default-src 'self'",
		"script-src 'self'" + scripts,
		"connect-src 'self'" + connections,
		"frame-src 'self'" + frames + video,
		"media-src 'self'" + video,
		"img-src 'self' data: blob:" + images,
		"font-src 'self' data:",
		"style-src 'self' 'unsafe-inline'",
		"object-src 'none'",
		"base-uri 'none'",
		"form-action 'self'",
		"frame-ancestors 'none'",
	}, "; ")
}
