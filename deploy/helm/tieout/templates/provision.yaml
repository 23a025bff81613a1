{{- $job := dict "root" . "name" "provision" "args" (list "provision") "user" "operator" "own" dict }}
apiVersion: batch/v1
kind: Job
metadata:
  name: {{ .Release.Name }}-provision
  labels: {{- include "tieout.labels" $job | nindent 4 }}
  annotations:
    helm.sh/hook: pre-install,pre-upgrade
    helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded
spec:
  template:
    spec:
      restartPolicy: OnFailure
      {{- include "tieout.pod" $job | nindent 6 }}
