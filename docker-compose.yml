# sh deploy/make-env.sh && docker compose up --build
name: tieout

x-settings: &settings
  TIEOUT_NATS_URL: nats://nats:4222
  OTEL_EXPORTER_OTLP_ENDPOINT: ${OTEL_EXPORTER_OTLP_ENDPOINT:-}

x-tieout: &tieout
  image: tieout
  pull_policy: never
  init: true
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

x-agent: &agent
  <<: *tieout
  restart: unless-stopped
  stop_grace_period: 30s
  depends_on:
    provision: {condition: service_completed_successfully}
  environment:
    <<: *settings
    TIEOUT_NATS_USER: agents
    TIEOUT_NATS_PASSWORD: ${AGENTS_PASSWORD:?run deploy/make-env.sh}
    TIEOUT_PROVISION: "false"
    TIEOUT_DEADLINE: ${TIEOUT_DEADLINE:-}
    TIEOUT_ALLOW_CLAUDE: ${TIEOUT_ALLOW_CLAUDE:-}
    ANTHROPIC_API_KEY: ${ANTHROPIC_API_KEY:-}

services:
  nats:
    image: nats:2.11-alpine
    command: [--config, /etc/tieout/server.conf]
    restart: unless-stopped
    environment:
      OPERATOR_PASSWORD: '"${OPERATOR_PASSWORD:?run deploy/make-env.sh}"'
      AGENTS_PASSWORD: '"${AGENTS_PASSWORD:?run deploy/make-env.sh}"'
      GATEWAY_PASSWORD: '"${GATEWAY_PASSWORD:?run deploy/make-env.sh}"'
      UPSTREAM_PASSWORD: '"${UPSTREAM_PASSWORD:?run deploy/make-env.sh}"'
    volumes: ["./deploy/nats:/etc/tieout:ro", "nats:/data"]
    ports: ["127.0.0.1:4222:4222"]
    healthcheck:
      test: [CMD, wget, -q, --spider, "http://127.0.0.1:8222/healthz"]
      interval: 3s
      retries: 20

  provision:
    <<: *tieout
    build: {context: ., dockerfile: deploy/Dockerfile}
    command: [provision]
    depends_on:
      nats: {condition: service_healthy}
    environment:
      <<: *settings
      TIEOUT_NATS_USER: operator
      TIEOUT_NATS_PASSWORD: ${OPERATOR_PASSWORD:?run deploy/make-env.sh}
      TIEOUT_RETENTION_DAYS: ${TIEOUT_RETENTION_DAYS:-}
      TIEOUT_INTAKE_BYTES: ${TIEOUT_INTAKE_BYTES:-}

  gateway:
    <<: *agent
    command: [gateway]
    ports: ["127.0.0.1:8080:8080"]
    environment:
      <<: *settings
      TIEOUT_NATS_USER: gateway
      TIEOUT_NATS_PASSWORD: ${GATEWAY_PASSWORD:?run deploy/make-env.sh}
      TIEOUT_GATEWAY_HOST: 0.0.0.0
      TIEOUT_GATEWAY_TOKENS: ${TIEOUT_GATEWAY_TOKENS:?run deploy/make-env.sh}

  aggregator: {<<: *agent, command: [serve, aggregator]}
  extractor: {<<: *agent, command: [serve, extractor]}
  formula_auditor: {<<: *agent, command: [serve, formula_auditor]}
  validator: {<<: *agent, command: [serve, validator]}
  checklist: {<<: *agent, command: [serve, checklist]}
  unit_economics: {<<: *agent, command: [serve, unit_economics]}
  runway: {<<: *agent, command: [serve, runway]}
  coach: {<<: *agent, command: [serve, coach]}
  chain_reviewer: {<<: *agent, command: [serve, chain_reviewer]}
  crag_judge: {<<: *agent, command: [serve, crag_judge]}
  retriever: {<<: *agent, command: [serve, retriever]}
  screener: {<<: *agent, command: [serve, screener]}
  compliance_synthesizer: {<<: *agent, command: [serve, compliance_synthesizer]}
  claim_checker: {<<: *agent, command: [serve, claim_checker]}

  # OTEL_EXPORTER_OTLP_ENDPOINT=http://collector:4318 docker compose --profile observability up
  collector:
    profiles: [observability]
    image: otel/opentelemetry-collector-contrib:0.120.0
    volumes: ["./deploy/observability/collector.yaml:/etc/otelcol-contrib/config.yaml:ro"]

  jaeger:
    profiles: [observability]
    image: jaegertracing/all-in-one:1.66.0
    ports: ["127.0.0.1:16686:16686"]

  prometheus:
    profiles: [observability]
    image: prom/prometheus:v3.2.1
    volumes: ["./deploy/observability/prometheus.yaml:/etc/prometheus/prometheus.yml:ro"]

  grafana:
    profiles: [observability]
    image: grafana/grafana:11.5.2
    ports: ["127.0.0.1:3000:3000"]
    environment:
      GF_SECURITY_ADMIN_PASSWORD: ${GRAFANA_PASSWORD:?run deploy/make-env.sh}
      GF_ANALYTICS_REPORTING_ENABLED: "false"
      GF_ANALYTICS_CHECK_FOR_UPDATES: "false"
      GF_ANALYTICS_CHECK_FOR_PLUGIN_UPDATES: "false"
    volumes:
      - ./deploy/observability/datasources.yaml:/etc/grafana/provisioning/datasources/tieout.yaml:ro
      - ./deploy/observability/dashboards.yaml:/etc/grafana/provisioning/dashboards/tieout.yaml:ro
      - ./deploy/observability/dashboard.json:/etc/grafana/dashboards/tieout.json:ro

volumes:
  nats:
