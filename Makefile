# Needs only Python and make: uv is installed into .tools unless it is on the PATH.
UV := $(shell command -v uv || echo .tools/bin/uv)
RUN := $(UV) run --locked --quiet
BENCH := PYTHONPATH=tests $(RUN)

.PHONY: demo test lint schemas chaos bench bench-bus bench-replicas bench-memory system-packages

demo: $(UV)  ## Review the example. Exit code 1 is the review's verdict on a model with planted flaws.
	$(RUN) --no-dev tieout review examples/model.xlsx --profile examples/profile.toml || [ $$? -eq 1 ]

test: $(UV) system-packages
	$(RUN) pytest -n auto

lint: $(UV)
	$(RUN) ruff check
	$(RUN) ruff format --check
	$(RUN) mypy
	$(RUN) lint-imports

schemas: $(UV)  ## Regenerate contracts/schemas/ and contracts/asyncapi.yaml.
	$(RUN) python -m tieout.schemas contracts

chaos: $(UV) system-packages  ## 1,000 runs through a three-node cluster while agents and the stream leader are killed.
	CHAOS_RUNS=1000 $(RUN) pytest -q -s tests/bus/test_chaos.py

bench: $(UV) system-packages  ## Every kind of audit through the CLI, Python, NATS and HTTP, at two sizes.
	$(BENCH) python benchmarks/audits/measure.py $(KINDS)

bench-bus: $(UV) system-packages  ## The review's graph with no-op agents, on the bus and in LangGraph.
	$(BENCH) --group bench python benchmarks/bus/orchestration.py

bench-replicas: $(UV) system-packages  ## Real reviews with one replica of the agents, then two.
	$(BENCH) python benchmarks/bus/replicas.py

bench-memory: $(UV) system-packages  ## A service's memory over 5,000 real reviews.
	$(BENCH) python benchmarks/bus/memory.py

system-packages:
	@sh tests/install-system-packages.sh

.tools/bin/uv:
	python3 -m venv .tools
	.tools/bin/pip install --quiet uv
