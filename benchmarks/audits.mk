.PHONY: bench

bench: $(UV) system-packages  ## Every kind of audit through the CLI, Python, NATS and HTTP, at two sizes.
	PYTHONPATH=tests $(RUN) python benchmarks/audits/measure.py $(KINDS)
