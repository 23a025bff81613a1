# Needs only Python and make: uv is installed into .tools unless it is on the PATH.
UV := $(shell command -v uv || echo .tools/bin/uv)
RUN := $(UV) run --locked --quiet

.PHONY: demo test lint system-packages

demo: $(UV)  ## Review the example. Exit code 1 is the review's verdict on a model with planted flaws.
	$(RUN) --no-dev tieout review examples/model.xlsx --profile examples/profile.toml || [ $$? -eq 1 ]

test: $(UV) system-packages
	$(RUN) pytest -n auto

lint: $(UV)
	$(RUN) ruff check
	$(RUN) ruff format --check
	$(RUN) mypy
	$(RUN) lint-imports

system-packages:
	@sh tests/install-system-packages.sh

.tools/bin/uv:
	python3 -m venv .tools
	.tools/bin/pip install --quiet uv

-include benchmarks/*.mk
