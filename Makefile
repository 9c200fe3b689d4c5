# make run starts the demo, and make test runs every check. Both install what they need.
.DELETE_ON_ERROR:
.NOTPARALLEL:
.PHONY: run run-billing build web generate generated test lint types screenshots lab
.PHONY: bench dist dist-agent dist-server compatible release-fixtures test-drills
.PHONY: test-go test-postgres test-jest test-native test-browser test-lab

export CGO_ENABLED := 0
export EXPO_OFFLINE := 1
export EXPO_NO_TELEMETRY := 1

VERSION ?= $(shell node -p "require('./package.json').version")
LDFLAGS := -s -w -X main.version=$(VERSION)
WEB := server/internal/web/dist
PACKAGES := node_modules/.package-lock.json
LINTER_VERSION := v2.15.0
LINTER := build/tools/$(LINTER_VERSION)/golangci-lint
OASDIFF_VERSION := v1.39.0
OASDIFF := build/tools/$(OASDIFF_VERSION)/oasdiff
RELEASED := server/testdata/released

# Directories are listed too, so that deleting a file rebuilds.
sources = $(shell find $(1) -name node_modules -prune -o -name '*.test.*' -prune -o -print)
SHARED := $(call sources,shared/src)

run: build
	@bin/porchlight demo $(ARGS)

# The demo with billing on, against the tests' stand-in for Stripe.
run-billing: bin/stripe-fake
	@bin/stripe-fake --demo $(ARGS)

bin/stripe-fake: web
	@go build -o bin/ ./server/cmd/stripe-fake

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

$(OASDIFF):
	GOBIN=$(abspath $(@D)) go install github.com/oasdiff/oasdiff@$(OASDIFF_VERSION)

compatible: $(OASDIFF)
	@set -e; for released in $(RELEASED)/*/openapi.json; do \
		echo "==> Checking that programs written against $$released still work"; \
		$(OASDIFF) breaking --fail-on ERR $$released shared/openapi.json; \
	done

release-fixtures: build generated
	mkdir -p $(RELEASED) && mkdir $(RELEASED)/$(VERSION) && cp shared/openapi.json $(RELEASED)/$(VERSION)/
	go test -tags drill -count=1 -run ReleasedData ./server/internal/drill -record $(VERSION)

test:
	@.ci/suites

$(LINTER):
	@echo "==> Building golangci-lint (a few minutes, once)"
	GOBIN=$(abspath $(@D)) go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(LINTER_VERSION)

lint: $(PACKAGES) $(LINTER)
	npx biome ci --error-on-warnings
	$(LINTER) run ./server/...

types: $(PACKAGES)
	npx tsc
	npx tsc -p web-admin

test-go:
	go test -count=1 ./server/...

# The packages whose tests start the server, again on PostgreSQL.
test-postgres:
	.ci/with-postgres go test -count=1 $$(go list -f '{{.ImportPath}} {{.TestImports}} {{.XTestImports}}' ./server/... \
		| awk '/internal\/servertest[] ]/ { print $$1 }')

test-jest: $(PACKAGES)
	npx jest --maxWorkers=2

# Prebuild writes ios/ and android/ and edits package.json, so it runs on a copy.
test-native: $(PACKAGES)
	CI=1 npx expo export -p ios -p android --output-dir build/native
	rm -rf build/prebuild && mkdir build/prebuild
	cp -R app.json package.json $(wildcard app.config.*) mobile build/prebuild && ln -s ../../node_modules build/prebuild/
	cd build/prebuild && CI=1 npx expo prebuild --no-install
	rm -rf build/prebuild

# The browser tests run the release archive, unpacked outside the checkout, with no PATH at all.
test-browser: build bin/stripe-fake
	@$(call package-server,bin,build/porchlight.tar.gz)
	unpacked=$$(mktemp -d) && trap 'rm -rf "$$unpacked"' EXIT && cp bin/stripe-fake "$$unpacked" && \
		tar -C "$$unpacked" --strip-components 1 -xzf build/porchlight.tar.gz && BIN_DIR="$$unpacked" npx playwright test

test-drills: build
	go test -tags drill -count=1 ./server/internal/drill

test-lab: build
	go test -tags lab -count=1 $(LAB_FLAGS) ./server/internal/lab

lab:
	@.ci/packages lab
	@$(MAKE) --no-print-directory test-lab LAB_FLAGS=-v

screenshots: build bin/stripe-fake
	@.ci/packages browser
	SCREENSHOTS=1 npx playwright test

# BENCH picks some of the benchmarks, as in make bench BENCH=DNS.
BENCH ?= .
bench: build
	@.ci/packages lab && .ci/packages bench && .ci/packages postgres
	go test -tags lab -run '^$$' -bench '$(BENCH)' -benchtime 1x -timeout 30m ./server/internal/lab
	go test -tags drill -run '^$$' -bench '$(BENCH)' -benchtime 1x -timeout 60m ./server/internal/drill
	go test -run '^$$' -bench '$(BENCH)' -benchtime 1x ./server/internal/admin

AGENT_ARCHES ?= amd64 arm64 armv7 mips mipsle
MAX_MIPSLE_BYTES := 12000000

SERVER_ARCHES ?= amd64 arm64

dist: dist-server dist-agent
	cd dist && sha256sum *.tar.gz agent/* >SHA256SUMS

# package-server PROGRAMS_DIR ARCHIVE
package-server = folder=$$(basename $(2) .tar.gz) && rm -rf build/package && mkdir -p build/package/$$folder && \
	cp -R $(1)/porchlight $(1)/porchlight-agent server/packaging/porchlight.service README.md docs build/package/$$folder && \
	tar -C build/package -czf $(2) $$folder

dist-server: web
	@set -e; mkdir -p dist; for arch in $(SERVER_ARCHES); do \
		echo "==> dist/porchlight_$(VERSION)_linux_$$arch.tar.gz"; \
		GOOS=linux GOARCH=$$arch go build -trimpath -ldflags '$(LDFLAGS)' -o build/linux_$$arch/ \
			./server/cmd/porchlight ./server/cmd/porchlight-agent; \
		$(call package-server,build/linux_$$arch,dist/porchlight_$(VERSION)_linux_$$arch.tar.gz); \
	done

# dist/agent holds the bare programs, for `porchlight release sign`. Many routers have no floating-point
# unit, and the agent speaks only HTTP/1.1.
dist-agent:
	@set -e; for arch in $(AGENT_ARCHES); do \
		name=porchlight-agent_$(VERSION)_linux_$$arch; \
		rm -rf build/$$name && mkdir -p build/$$name dist/agent; \
		GOOS=linux GOARCH=$${arch%v7} GOARM=7,softfloat GOMIPS=softfloat go build -trimpath -tags nethttpomithttp2 \
			-ldflags '$(LDFLAGS)' -o build/$$name/ ./server/cmd/porchlight-agent; \
		cp server/internal/agent/install/porchlight-agent.* build/$$name/; \
		cp build/$$name/porchlight-agent dist/agent/$$name; \
		tar -C build -czf dist/$$name.tar.gz $$name; \
		bytes=$$(wc -c <dist/agent/$$name); \
		echo "==> dist/$$name.tar.gz (the program is $$bytes bytes)"; \
		[ $$arch != mipsle ] || [ $$bytes -le $(MAX_MIPSLE_BYTES) ] || { echo "That is over $(MAX_MIPSLE_BYTES)."; exit 1; }; \
	done
