CARGO ?= cargo
PYTHON ?= python3
# The Python tools (cargo-lambda, boto3, the emulator, linters) install here on first use.
VENV ?= .venv

# The stack's name, its processor (arm64 or x86_64) and any other Name=value of the template.
STACK ?= throng
ARCH ?= arm64
PARAMETERS ?=
# KAFKA=1 builds the functions with Kafka.
KAFKA ?=
# FUNCTIONS=debug spares test-stack a release build, and skips its check of their memory.
FUNCTIONS ?= release

WEB := clients/typescript
CDK := infra/cdk
TOOLS := $(VENV)/.installed
export PATH := $(abspath $(VENV))/bin:$(PATH)

.DEFAULT_GOAL := help
.PHONY: dist preview tune rollback restore rotate-secret rotate-guest-key
.PHONY: generate openapi web test-web test-python test-openapi
.PHONY: help dev test lint lint-python lint-dependencies build deploy test-stack tools
.PHONY: test-ministack test-dynamodb-local bench bench-5m bench-wide bench-build bench-node

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z0-9-]+:.*## / { printf "  %-22s%s\n", $$1, $$2 }' $(MAKEFILE_LIST)

dev: ## Run everything on this machine; pass flags in ARGS
	$(CARGO) run --bin throng $(if $(findstring --kafka-,$(ARGS)),--features throng/kafka) -- dev $(ARGS)

.PHONY: test-all test-core test-simulator test-others
test: ## Run the Rust tests that need no other tool; name some in ARGS
	$(CARGO) test --workspace --no-run
	@$(MAKE) --no-print-directory --jobs 2 --output-sync test-others test-simulator

test-all: $(TOOLS) target/kafka ## The same, with those that need databases, Kafka and Python
	@$(MAKE) --no-print-directory test ARGS='--include-ignored --skip write_the_fixture $(ARGS)'

test-others:
	$(CARGO) test --workspace --no-fail-fast -- --skip simulator:: $(ARGS)

# On virtual time, so it can make do with the processor that the stories leave idle.
test-simulator:
	nice -n 19 $(CARGO) test --workspace --test simulator -- $(ARGS)

test-core: ## After a change in the core: only its stories, which run on virtual time
	$(CARGO) test --workspace --test stories -- --skip command:: \
		$(or $(ARGS),buffered:: counters:: polls:: sales:: show:: stored_data::)

.PHONY: sim bench-sim
sim: ## Check the promises under faults on many seeds; choose them in ARGS
	$(CARGO) run --release --bin throng-sim -- check $(ARGS)

bench-sim: ## Simulate load at the limits of AWS; name rows in ARGS
	$(CARGO) run --release --bin throng-sim -- bench $(ARGS)

.PHONY: bench-live
bench-live: ## Time a take until it is pushed to 5,000 subscribers
	ulimit -n 8192 && $(CARGO) bench --workspace --bench live

.PHONY: bench-sql
bench-sql: ## Deliver a sale to PostgreSQL and MariaDB, with a crash of each
	$(CARGO) bench --workspace --bench sql -- $(ARGS)

.PHONY: bench-events
bench-events: ## Send events to a webhook, with a crash of each side
	$(CARGO) bench --workspace --bench events -- $(ARGS)

.PHONY: apache-kafka test-kafka
apache-kafka: target/kafka ## Fetch Apache Kafka for the tests; needs Maven

target/kafka: tests/kafka/pom.xml
	rm -rf $@ $@.part
	mvn --quiet --batch-mode --file $< -DoutputDirectory=$(abspath $@).part \
		org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy-dependencies
	mv $@.part $@

test-kafka: target/kafka ## Run the tests against Apache Kafka; needs a JDK 17, kcat and openssl
	$(CARGO) test --workspace --test stories --test runtime -- --ignored kafka::

.PHONY: test-planted
test-planted: ## Plant faults, and expect the simulator to catch each; name some in ARGS
	crates/sim/planted/run $(ARGS)

test-ministack: $(TOOLS) ## Run the stories against ministack's DynamoDB, on real time
	tests/with-dynamodb ministack $(CARGO) test --workspace --test stories $(ARGS)

test-dynamodb-local: ## The same against Amazon's DynamoDB Local; needs Docker
	tests/with-dynamodb dynamodb-local $(CARGO) test --workspace --test stories $(ARGS)

bench: bench-node ## Measure beside the alternatives; needs Node, PostgreSQL, Redis
	$(CARGO) build --release --workspace --bins
	target/release/throng-bench pairs $(ARGS)

bench-5m: bench-build ## Cast, certify and export 5,000,000 votes through throng dev
	@target/release/throng-bench election $(ARGS)

bench-wide: ## Time every feature at two sizes; name scripts in ARGS
	$(CARGO) build --release --workspace --bin throng --bin throng-bench --features throng/kafka
	@target/release/throng-bench wide $(ARGS)

bench-build:
	$(CARGO) build --release --workspace --bin throng --bin throng-bench

bench-node:
	cd crates/bench/node && npm ci --silent && npm run --silent lint && npm run --silent build

lint: ## Check the format and lints of the Rust code
	cargo fmt --all --check
	$(CARGO) clippy --workspace --all-targets -- -D warnings

lint-python: $(TOOLS) ## Check the format, lints and types of the Python code
	ruff format --check
	ruff check
	mypy

lint-dependencies: ## Check licences and sources; needs cargo-deny
	cargo deny check licenses bans sources

# Without --disable-optimizations, cargo-lambda overrides the release profile: link-time
# optimisation of every binary, and a panic that ends the process instead of the request.
dist: $(TOOLS) openapi ## Build the functions, and write a release to dist/
	cargo lambda build --release --locked --package throng-functions \
		--output-format zip --disable-optimizations --$(subst _,-,$(ARCH)) $(if $(KAFKA),--features kafka)
	python infra/dist.py $(if $(KAFKA),--kafka)

build: dist ## The same, and infra/template.yaml for SAM
	python infra/sam.py

deploy: dist ## Build, then create or update the stack on AWS
	python infra/deploy.py $(STACK) $(PARAMETERS)

preview: dist ## Build, then list what a deployment would change
	python infra/deploy.py $(STACK) --preview $(PARAMETERS)

tune: $(TOOLS) ## Change the stack's PARAMETERS, and build nothing
	python infra/deploy.py $(STACK) --parameters-only $(PARAMETERS)

rollback: $(TOOLS) ## Put the functions back on the build before
	python infra/deploy.py $(STACK) --roll-back

restore: $(TOOLS) ## Put the tables back to the second TO, such as 2026-12-25T19:59:00Z
	python infra/deploy.py $(STACK) --parameters-only --restore $(TO)

rotate-secret: $(TOOLS) ## Change the secret between CloudFront and the functions
	python infra/deploy.py $(STACK) --rotate-secret

rotate-guest-key: $(TOOLS) ## Change the key that signs guests' tokens; those in use stay good
	python infra/deploy.py $(STACK) --rotate-guest-key

test-stack: $(TOOLS) openapi $(CDK)/node_modules ## Check the template, and deploy it into an emulator; needs PostgreSQL and Node
	$(CARGO) build --workspace --bins --examples
ifeq ($(FUNCTIONS),debug)
	python infra/dist.py --debug
else
	$(MAKE) dist ARCH=$(if $(filter x86_64,$(shell uname -m)),x86_64,arm64)
endif
	python infra/sam.py
	FUNCTIONS=$(FUNCTIONS) pytest --numprocesses 2 --dist loadfile infra/tests $(ARGS)

test-openapi: $(TOOLS) ## Check the API against its OpenAPI document with schemathesis
	$(CARGO) build --workspace --bins --examples
	tests/openapi/run $(ARGS)

generate: web reference ## Rebuild all that is made from the routes, their types and the pages; needs Node
	python clients/python/generate.py

.PHONY: reference test-docs
reference: $(TOOLS) openapi ## Rebuild the generated pages of docs/reference
	$(CARGO) build --workspace --bin throng
	PYTHONPATH=infra python docs/reference.py

test-docs: $(TOOLS) openapi ## Check that those pages are current, and every link
	$(CARGO) build --workspace --bin throng
	PYTHONPATH=infra python docs/reference.py --check
	docs/check-links

openapi: ## Write the OpenAPI document to target/openapi.json
	$(CARGO) build --workspace --example openapi
	target/debug/examples/openapi >target/openapi.json

web: $(WEB)/node_modules openapi ## Rebuild the TypeScript client's types and the pages; needs Node
	npm --prefix $(WEB) run --silent types
	npm --prefix $(WEB) run --silent pages

test-web: $(WEB)/node_modules openapi ## Check the TypeScript client and the pages; needs Node and Chromium
	$(CARGO) build --workspace --bins --examples
	npm --prefix $(WEB) run --silent types
	npm --prefix $(WEB) run --silent lint
	npm --prefix $(WEB) test

# The tests import the package as pip builds and installs it, not from its source.
test-python: export THRONG_BIN ?= $(abspath target/debug/throng)
test-python: $(TOOLS) openapi ## Check the types of the Python client, and test it
	$(CARGO) build --workspace --bins --examples
	python clients/python/generate.py --check
	rm -rf target/python
	pip install --quiet --no-compile --target target/python ./clients/python
	cd clients/python && export PYTHONPATH=../../target/python && mypy && pytest $(ARGS)

.PHONY: wheel test-wheel
wheel: ## Package the command for pip, in target/wheels; ARGS=--profile=dev is quicker
	rm -rf target/wheels
	$(PYTHON) -m venv target/wheel-tools
	target/wheel-tools/bin/pip install --quiet --constraint requirements.txt maturin
	target/wheel-tools/bin/maturin build --locked --manifest-path crates/throng/Cargo.toml \
		--out target/wheels $(or $(ARGS),--release)

test-wheel: wheel ## Install that wheel in an empty environment, and run a poll with it
	PYTHON=$(PYTHON) tests/wheel target/wheels/*.whl

%/node_modules: %/package-lock.json
	npm --prefix $* ci --ignore-scripts --no-audit --no-fund
	touch $@

tools: $(TOOLS)

$(TOOLS): requirements.txt
	test -d $(VENV) || $(PYTHON) -m venv $(VENV)
	$(VENV)/bin/pip install --quiet --no-compile --requirement $<
	touch $@
