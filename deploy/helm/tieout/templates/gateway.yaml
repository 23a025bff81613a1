{{- if .Values.gateway.enabled }}
{{- $gateway := dict "root" . "name" "gateway" "args" (list "gateway") "user" "gateway" "own" .Values.gateway }}
{{ include "tieout.deployment" $gateway }}
---
apiVersion: v1
kind: Service
metadata:
  name: {{ .Release.Name }}-gateway
  labels: {{- include "tieout.labels" $gateway | nindent 4 }}
spec:
  selector: {{- include "tieout.labels" $gateway | nindent 4 }}
  ports: [{name: http, port: 80, targetPort: http}]
{{- end }}
