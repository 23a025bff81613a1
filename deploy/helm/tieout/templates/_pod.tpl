{{- define "tieout.labels" -}}
app.kubernetes.io/name: tieout
app.kubernetes.io/instance: {{ .root.Release.Name }}
app.kubernetes.io/component: {{ .name }}
{{- end }}

{{/* A pod's spec. Takes root, name, args, user (of NATS), own (its values) and serves. */}}
{{- define "tieout.pod" -}}
{{- $values := .root.Values -}}
automountServiceAccountToken: false
enableServiceLinks: false
imagePullSecrets: {{ toJson $values.imagePullSecrets }}
securityContext:
  runAsNonRoot: true
  seccompProfile: {type: RuntimeDefault}
volumes:
  - {name: tmp, emptyDir: {}}
  {{- with $values.nats.caSecret }}
  - {name: nats-ca, secret: {secretName: {{ . }}}}
  {{- end }}
containers:
  - name: tieout
    image: {{ printf "%s:%s" $values.image.repository (default .root.Chart.AppVersion $values.image.tag) | quote }}
    args: {{ toJson .args }}
    resources: {{ toJson (default $values.resources .own.resources) }}
    securityContext:
      allowPrivilegeEscalation: false
      readOnlyRootFilesystem: true
      capabilities: {drop: [ALL]}
    volumeMounts:
      - {name: tmp, mountPath: /tmp}
      {{- if $values.nats.caSecret }}
      - {name: nats-ca, mountPath: /etc/nats-ca, readOnly: true}
      {{- end }}
    env:
      - {name: TIEOUT_NATS_URL, value: {{ quote $values.nats.url }}}
      - {name: TIEOUT_NATS_USER, value: {{ .user }}}
      - {name: TIEOUT_NATS_PASSWORD, valueFrom: {secretKeyRef: {name: {{ $values.secret }}, key: {{ .user }}}}}
      {{- if $values.nats.caSecret }}
      - {name: TIEOUT_NATS_TLS_CA, value: /etc/nats-ca/ca.crt}
      {{- end }}
      {{- if eq .user "agents" }}
      - {name: TIEOUT_PROVISION, value: "false"}
      - name: ANTHROPIC_API_KEY
        valueFrom: {secretKeyRef: {name: {{ $values.secret }}, key: anthropic-api-key, optional: true}}
      {{- else if eq .user "gateway" }}
      - {name: TIEOUT_GATEWAY_HOST, value: 0.0.0.0}
      - {name: TIEOUT_GATEWAY_TOKENS, valueFrom: {secretKeyRef: {name: {{ $values.secret }}, key: gateway-tokens}}}
      {{- end }}
      {{- range $name, $value := merge dict (default dict .own.env) $values.env }}
      - {name: {{ $name }}, value: {{ quote $value }}}
      {{- end }}
    {{- if .serves }}
    ports: [{name: http, containerPort: 8080}]
    startupProbe: {httpGet: {path: /healthz, port: http}, periodSeconds: 2, failureThreshold: 150}
    livenessProbe: {httpGet: {path: /healthz, port: http}, timeoutSeconds: 10, failureThreshold: 6}
    readinessProbe: {httpGet: {path: /readyz, port: http}, timeoutSeconds: 10}
    {{- end }}
{{- end }}

{{- define "tieout.deployment" -}}
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ .root.Release.Name }}-{{ replace "_" "-" .name }}
  labels: {{- include "tieout.labels" . | nindent 4 }}
spec:
  replicas: {{ .own.replicas }}
  selector:
    matchLabels: {{- include "tieout.labels" . | nindent 6 }}
  template:
    metadata:
      labels: {{- include "tieout.labels" . | nindent 8 }}
    spec: {{- include "tieout.pod" (set . "serves" true) | nindent 6 }}
{{- end }}
