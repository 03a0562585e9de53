# Every target sets up what it needs. Without uv on the PATH, a private copy goes in .uv/.
PYTHON ?= python3
UV := $(or $(shell command -v uv),.uv/bin/uv)
RUN := $(UV) run --locked
# A file's tests stay on one worker, because they share a kernel or a page.
PYTEST := OPENBLAS_NUM_THREADS=1 $(RUN) pytest -n auto --maxprocesses 4 --dist loadfile --no-loadscope-reorder
export DENO_NO_UPDATE_CHECK = 1

.PHONY: lab edit quick test lint notebooks book bench recording

lab: | $(UV)
	$(RUN) --no-dev linefit-lesson my-lesson $(ARGS)

edit: | $(UV)
	$(RUN) jupyter lab notebooks

quick: | $(UV)
	$(PYTEST) -m "not kernel" --ignore tests/browser --ignore-glob "*.ipynb" $(ARGS)

test: | $(UV)
	$(PYTEST) $(ARGS)

lint: | $(UV)
	$(RUN) ruff check .
	$(RUN) ruff format --check .
	$(RUN) mypy
	$(RUN) deno lint
	$(RUN) deno fmt --check

notebooks: | $(UV)
	$(RUN) python -m tools.refresh_notebooks $(ARGS)

book: | $(UV)
	$(RUN) --no-dev --group book python -m tools.book $(ARGS)

bench: | $(UV)
	$(RUN) --group bench python -m benchmarks $(ARGS)

recording: | $(UV)
	$(RUN) python -m tools.record

.uv/bin/uv:
	$(PYTHON) -m venv .uv
	.uv/bin/python -m pip install --quiet uv
