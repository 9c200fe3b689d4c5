//go:build lab

package lab

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"mime/quotedprintable"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

// object is a request's body.
type object = map[string]any

// reply is any part of the API's answer.
type reply struct{ value any }

// at follows a path of keys, and is empty where one is missing.
func (r reply) at(keys ...string) reply {
	for _, key := range keys {
		fields, _ := r.value.(map[string]any)
		r.value = fields[key]
	}
	return r
}

func (r reply) list() (items []reply) {
	values, _ := r.value.([]any)
	for _, value := range values {
		items = append(items, reply{value})
	}
	return items
}

func (r reply) text() string    { text, _ := r.value.(string); return text }
func (r reply) number() float64 { number, _ := r.value.(float64); return number }
func (r reply) isTrue() bool    { return r.value == true }

// owner uses the public API, as the app does, from out on the internet.
type owner struct {
	home   *home
	client *http.Client
	bearer string
}

func signUp(h *home) *owner {
	h.t.Helper()
	o := &owner{home: h, client: &http.Client{Transport: &http.Transport{DialContext: h.internet.dial}}}
	h.t.Cleanup(o.client.CloseIdleConnections)
	o.bearer = o.get("/v1/client/config").at("app_key").text()
	o.post("/v1/auth/newcustomer", object{"email": "owner@example.com", "callback": serverURL + "/passwordReset?newCustomer=true"})
	var link [][]byte
	eventually(h.t, "the sign-up mail arrives", func() bool {
		files, _ := filepath.Glob(h.path("server/outbox/*.eml"))
		for _, file := range files {
			mail, _ := os.ReadFile(file)
			text, _ := io.ReadAll(quotedprintable.NewReader(bytes.NewReader(mail)))
			link = regexp.MustCompile(`verify=([\w.-]+)`).FindSubmatch(text)
		}
		return link != nil
	})
	o.bearer = o.post("/v1/auth/confirmcustomer", object{"verify": string(link[1]), "pwd": "lantern on the step"}).at("token").text()
	return o
}

func (o *owner) get(path string) reply {
	o.home.t.Helper()
	answer, err := o.try(http.MethodGet, path, nil)
	o.home.internet.must(err)
	return answer
}

func (o *owner) post(path string, body object) reply {
	o.home.t.Helper()
	answer, err := o.try(http.MethodPost, path, body)
	o.home.internet.must(err)
	return answer
}

func (o *owner) try(method, path string, body object) (answer reply, err error) {
	var content []byte
	if body != nil {
		content, _ = json.Marshal(body)
	}
	request, _ := http.NewRequest(method, serverURL+path, bytes.NewReader(content))
	request.Header.Set("Authorization", "Bearer "+o.bearer)
	request.Header.Set("Content-Type", "application/json")
	response, err := o.client.Do(request)
	if err != nil {
		return answer, err
	}
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	if response.StatusCode >= http.StatusMultipleChoices {
		return answer, fmt.Errorf("%s %s: %s: %s", method, path, response.Status, text)
	}
	if err == nil && len(text) > 0 {
		err = json.Unmarshal(text, &answer.value)
	}
	return answer, err
}

// claimRouter reads the code off the set-up page, from a device at home.
func (h *home) claimRouter() {
	h.t.Helper()
	var code []string
	eventually(h.t, "the set-up page shows a code", func() bool {
		page, _ := h.parent.get(setupURL)
		code = regexp.MustCompile(`class="code">([^<]+)<`).FindStringSubmatch(page)
		return code != nil
	})
	h.routerID = h.owner.get("/v2/adapter/find?code=" + strings.ReplaceAll(code[1], " ", "")).list()[0].at("id").text()
	h.owner.post("/v1/adapter/claim", object{"id": h.routerID, "timezone": "UTC"})
}

// adapter is the router as the app shows it.
func (h *home) adapter() reply {
	h.t.Helper()
	return h.owner.get("/v2/adapter/list?id=" + h.routerID).list()[0]
}

// listed is a device as the app shows it.
func (h *home) listed(d *device) reply {
	h.t.Helper()
	for _, item := range h.owner.get("/v1/device/list?id=" + h.routerID).list() {
		if strings.EqualFold(item.at("mac").text(), d.mac) {
			return item
		}
	}
	return reply{}
}

func (h *home) awaitListed(d *device) {
	h.t.Helper()
	eventually(h.t, "the app lists "+d.mac, func() bool {
		d.id = h.listed(d).at("id").text()
		return d.id != ""
	})
}

// The settings of a pause, beside a number of seconds.
const (
	untilResumed = -1
	resumed      = 0
)

// pause returns as soon as the app would say "Done!", as do the other setters.
func (h *home) pause(d *device, setting int) {
	h.t.Helper()
	h.owner.post("/v1/device/setting", object{"id": d.id, "service": "internet-pause", "setting": setting})
	eventually(h.t, "the app shows the pause", func() bool {
		return (h.listed(d).at("cfg", "internet-pause", "state").number() == 0) == (setting == resumed)
	})
}

func (h *home) switchDevice(d *device, service string, on bool) {
	h.t.Helper()
	h.owner.post("/v1/device/setting", object{"id": d.id, "service": service, "setting": on})
	eventually(h.t, "the app shows the device's "+service, func() bool { return h.listed(d).at("cfg", service, "state").isTrue() == on })
}

func (h *home) switchService(service string, on bool) {
	h.t.Helper()
	h.owner.post("/v1/adapter/cfg/service", object{"id": h.routerID, "service": service, "state": on})
	eventually(h.t, "the app shows "+service, func() bool { return h.adapter().at("services", service, "state").isTrue() == on })
}

// newProfile makes a profile, moves devices to it, and returns its id.
func (h *home) newProfile(name string, devices ...*device) string {
	h.t.Helper()
	id := h.owner.post("/v1/profile/create", object{"id": h.routerID, "name": name}).at("id").text()
	for _, d := range devices {
		h.owner.post("/v1/device/assign", object{"id": d.id, "profile": id})
		eventually(h.t, "the app shows the device in its profile", func() bool { return h.listed(d).at("profile").text() == id })
	}
	return id
}

// profile is a profile as the app shows it.
func (h *home) profile(id string) reply {
	h.t.Helper()
	return h.owner.get("/v1/profile/list?id=" + id).list()[0]
}

func (h *home) switchProfile(id, setting string, on bool) {
	h.t.Helper()
	h.owner.post("/v1/profile/cfg/setting", object{"id": id, setting: on})
	eventually(h.t, "the app shows "+setting, func() bool { return h.profile(id).at("settings", setting).isTrue() == on })
}

func (h *home) pauseProfile(id string, setting int) {
	h.t.Helper()
	h.owner.post("/v1/profile/cfg/setting", object{"id": id, "internet-pause": setting})
	eventually(h.t, "the app shows the profile's pause", func() bool {
		return (h.profile(id).at("settings", "internet-pause").number() == 0) == (setting == resumed)
	})
}
