# make run starts the demo, and make test runs every check. Both install what they need.
.DELETE_ON_ERROR:
.NOTPARALLEL:
.PHONY: run build web generate test lint types generated test-go test-jest test-native test-browser lab screenshots

export CGO_ENABLED := 0
export EXPO_OFFLINE := 1
export EXPO_NO_TELEMETRY := 1

VERSION ?= $(shell node -p "require('./package.json').version")
LDFLAGS := -s -w -X main.version=$(VERSION)
WEB := server/internal/web/dist
PACKAGES := node_modules/.package-lock.json
LINTER_VERSION := v2.15.0
LINTER := build/tools/$(LINTER_VERSION)/golangci-lint

# Directories are listed too, so that deleting a file rebuilds.
sources = $(shell find $(1) -name node_modules -prune -o -name '*.test.*' -prune -o -print)
SHARED := $(call sources,shared/src)

run: build
	@bin/porchlight demo $(ARGS)

build: web
	@echo "==> Building the server and the agent (the first time takes a few minutes)"
	@go build -ldflags '$(LDFLAGS)' -o bin/ ./server/cmd/porchlight ./server/cmd/porchlight-agent

web: $(WEB)/site/index.html $(WEB)/app/index.html

$(PACKAGES): package-lock.json
	@echo "==> Installing the npm packages (a few minutes, once)"
	npm ci --no-audit --no-fund --loglevel=error
	@touch $@

$(WEB)/site/index.html: $(PACKAGES) $(SHARED) $(call sources,web-admin)
	@echo "==> Building the sign-in and admin site"
	npx vite build web-admin --logLevel warn

$(WEB)/app/index.html: $(PACKAGES) $(SHARED) $(call sources,mobile) app.json $(wildcard *.config.js)
	@echo "==> Building the owner's web app (the first time takes a minute or two)"
	CI=1 npx expo export -p web --output-dir $(WEB)/app
	@touch $@

generate-into = go run ./server/cmd/apigen $(1) && \
	npx openapi-typescript $(1)/openapi.json -o $(1)/src/api/schema.gen.ts

generate: $(PACKAGES)
	$(call generate-into,shared)

generated: $(PACKAGES)
	@echo "==> Checking that the OpenAPI document and the client are current"
	@$(call generate-into,build/generated)
	@for file in openapi.json src/api/schema.gen.ts src/api/errors.gen.ts; do \
		cmp -s build/generated/$$file shared/$$file || { echo "shared/$$file is stale: run make generate"; exit 1; }; \
	done

screenshots: build
	SCREENSHOTS=1 npx playwright test
