package servertest

import "porchlight/server/internal/api"

// Profiles returns the router's profiles.
func (h *Home) Profiles() []api.Profile {
	h.t.Helper()
	return As[[]api.Profile](h.Get("/v1/profile/list?id=" + h.Router.ID))
}

// Profile returns the profile with an id.
func (h *Home) Profile(id string) api.Profile {
	h.t.Helper()
	return As[[]api.Profile](h.Get("/v1/profile/list?id=" + id))[0]
}

// NewProfile makes a profile, moves the devices with some MACs to it, and returns its id.
func (h *Home) NewProfile(name string, macs ...string) string {
	h.t.Helper()
	id := As[api.Profile](h.Post("/v1/profile/create", JSON{"id": h.Router.ID, "name": name})).ID
	for _, mac := range macs {
		h.Change("/v1/device/assign", JSON{"id": h.Device(mac).ID, "profile": id})
	}
	return id
}
