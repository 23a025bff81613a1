.PHONY: schemas chaos bench-bus bench-replicas bench-memory
BUS_BENCH := PYTHONPATH=tests $(RUN)

schemas: $(UV)  ## Regenerate contracts/schemas/ and contracts/asyncapi.yaml.
	$(RUN) python -m tieout.schemas contracts

chaos: $(UV) system-packages  ## 1,000 runs through a three-node cluster while agents and the stream leader are killed.
	CHAOS_RUNS=1000 $(RUN) pytest -q -s tests/bus/test_chaos.py

bench-bus: $(UV) system-packages  ## The review's graph with no-op agents, on the bus and in LangGraph.
	$(BUS_BENCH) --group bench python benchmarks/bus/orchestration.py

bench-replicas: $(UV) system-packages  ## Real reviews with one replica of the agents, then two.
	$(BUS_BENCH) python benchmarks/bus/replicas.py

bench-memory: $(UV) system-packages  ## A service's memory over 5,000 real reviews.
	$(BUS_BENCH) python benchmarks/bus/memory.py
