# One image for every agent, the gateway and the operator's commands. Build it from the repository's root.
FROM python:3.15-slim AS build
RUN pip install --no-cache-dir uv
WORKDIR /source
ENV UV_PROJECT_ENVIRONMENT=/opt/tieout UV_PYTHON_DOWNLOADS=never
COPY pyproject.toml uv.lock hatch_build.py README.md ./
RUN uv sync --locked --no-dev --extra all --no-install-project
COPY contracts contracts
COPY shared shared
COPY services services
RUN uv sync --locked --no-dev --extra all --no-editable

FROM python:3.15-slim
COPY --from=build /opt/tieout /opt/tieout
ENV PATH=/opt/tieout/bin:$PATH HOME=/tmp TIEOUT_HEALTH_HOST=0.0.0.0 TIEOUT_HEALTH_PORT=8080
USER 10001:10001
EXPOSE 8080
HEALTHCHECK --interval=15s --timeout=10s --start-period=60s \
    CMD ["python", "-c", "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8080/readyz')"]
ENTRYPOINT ["tieout"]
