image:
  repository: tieout  # Build deploy/Dockerfile, and push it to your own registry.
  tag: ""  # The chart's appVersion by default.
imagePullSecrets: []

nats:
  url: nats://nats:4222
  # A Secret with `ca.crt`, if the servers' certificates come from a private authority.
  caSecret: ""

# A Secret with the keys `operator`, `agents` and `gateway` (NATS passwords), `gateway-tokens` and,
# if Claude is allowed, `anthropic-api-key`.
secret: tieout

# Given to every pod. See docs/configuration.md.
env:
  TIEOUT_REPLICAS: 3
  TIEOUT_RETENTION_DAYS: 7

# The default for every pod. An agent or the gateway may have its own.
resources:
  requests: {cpu: 100m, memory: 256Mi}
  limits: {memory: 3Gi}

agents:
  aggregator: {replicas: 2}
  extractor: {replicas: 1}
  formula_auditor: {replicas: 1}
  validator: {replicas: 1}
  checklist: {replicas: 1}
  unit_economics: {replicas: 1}
  runway: {replicas: 1}
  coach: {replicas: 1}
  chain_reviewer: {replicas: 1}
  crag_judge: {replicas: 1}
  retriever: {replicas: 1}
  screener: {replicas: 1}
  compliance_synthesizer: {replicas: 1}
  claim_checker: {replicas: 1}

gateway:
  enabled: true
  replicas: 1
