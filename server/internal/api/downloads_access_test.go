package api_test

import (
	"net/http"

	"porchlight/server/internal/api"
)

var _ = covers(
	accessCase{route: "GET /agent/lists/:kind", rule: api.Router, request: query("/agent/lists/ads"), status: http.StatusNoContent},
	accessCase{route: "GET /agent/releases/:channel/:arch", rule: api.Router, request: query("/agent/releases/beta/arm"), status: http.StatusNoContent},
	accessCase{route: "GET /agent/programs/:sha256", rule: api.Public, request: query("/agent/programs/00"), status: http.StatusNotFound},
	accessCase{route: "GET /agent/install.sh", rule: api.Public},
)
