# Every target sets up what it needs. Pass flags with ARGS, as in: make run ARGS="--port 8080"

# The system's own Python if it will do, because one that pyenv built lacks optimisations and is a fifth slower.
WILL_DO := import ensurepip, sys; assert sys.version_info >= (3, 11); print(sys.executable)
PYTHON ?= $(shell /usr/bin/python3 -c '$(WILL_DO)' 2>/dev/null || echo python3)
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt
# The checks load the settings, which must not touch a real database or data folder.
SCRATCH := env -u DATABASE_URL -u REDIS_URL SHUTBOX_DATA_DIR=.venv/scratch-data
MANAGE := $(SCRATCH) $(BIN)/python manage.py
NOT_OURS := --ignore .venv --ignore node_modules --ignore tests --ignore vendor
GATHER := $(if $(LOCALE),--locale $(LOCALE),--all) --add-location file --no-obsolete --no-wrap $(NOT_OURS)
# Where the store makes a difference. Of these, `--stored` picks the tests whose fixtures use it.
SERVER_TESTS := $(addprefix tests/,book coaching identity imports realtime released security storage tables web \
	$(addprefix online/test_,calendar.py outbox.py push.py) \
	$(addprefix operations/test_,automatic_backups.py moving.py restored_dice.py))
# More workers than two cores, because many tests wait. A file stays on one, as its tests share servers.
WORKERS ?= 3
PYTEST := $(BIN)/pytest --numprocesses $(WORKERS) --dist loadfile --no-loadscope-reorder

# Some images set this, and each server that a test starts would compile the whole project again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test quick lint scripts soak bench format messages programs
.NOTPARALLEL:

run: .venv/runs
	@$(BIN)/shutbox serve $(ARGS)

test: lint scripts
	TEST_STORE=sqlite $(PYTEST) $(ARGS)
	TEST_STORE=postgres $(PYTEST) --stored $(SERVER_TESTS) $(ARGS)

quick: lint scripts
	TEST_STORE=sqlite $(PYTEST) --quick $(ARGS)

lint: .venv/tests programs node_modules/.installed
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(SCRATCH) $(BIN)/mypy
	$(BIN)/lint-imports
	$(MANAGE) check --fail-level WARNING
	$(MANAGE) makemigrations --check --dry-run
	@if command -v npm >/dev/null; then npm run lint; \
	else echo "Skipped Biome and tsc: Node is not installed."; test -z "$$CI"; fi

scripts: node_modules/.installed
	@if command -v npm >/dev/null; then npm test; \
	else echo "Skipped the scripts' tests: Node is not installed."; test -z "$$CI"; fi

soak: .venv/tests programs
	$(BIN)/python -m tests.faults.soak $(ARGS)

bench: .venv/tests programs
	$(BIN)/python -m tests.bench $(ARGS)

format: .venv/tests node_modules/.installed
	$(BIN)/ruff check --fix-only
	$(BIN)/ruff format
	npx biome check --write

messages: .venv/runs
	$(MANAGE) makemessages $(GATHER) --domain django
	$(MANAGE) makemessages $(GATHER) --domain djangojs
	$(MANAGE) compilemessages $(NOT_OURS)

programs: | $(BIN)/pip
	@sh .ci/install-programs

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Shutbox needs Python 3.11 or later. Try: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/runs: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing Shutbox into .venv ..."
	@$(INSTALL) --editable .
	@touch $@

.venv/tests: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) --editable ".[postgres,dev]"
	@touch $@ .venv/runs

node_modules/.installed: package.json | programs
	@if command -v npm >/dev/null; then npm install --no-audit --no-fund && touch $@; fi
