GOLANGCI_LINT ?= golangci-lint
# The benchmarks to run, as in: make bench BENCH="rule110 beaver"
BENCH ?=

.PHONY: build install test lint cross bench

build:
	go build -o bin/heapc ./cmd/heapc

install:
	go install ./cmd/heapc

test:
	go test -timeout 30m ./...

lint:
	go vet ./...
	$(GOLANGCI_LINT) run ./...
	npx --yes --package typescript@5.9.3 tsc --noEmit -p cmd/explorer

# The portable kernel, on a processor that has no other.
cross:
	GOARCH=arm64 CGO_ENABLED=0 go vet ./...

bench: build
	go run ./cmd/internal/bench --heapc bin/heapc $(BENCH)
