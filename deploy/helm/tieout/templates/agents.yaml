{{- range $name, $own := .Values.agents }}
---
{{ include "tieout.deployment" (dict "root" $ "name" $name "args" (list "serve" $name) "user" "agents" "own" $own) }}
{{- end }}
