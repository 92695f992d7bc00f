{{- define "reprise.labels" -}}
app.kubernetes.io/name: reprise
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end }}

{{- define "reprise.tokenSecret" -}}
{{ .Values.tokenSecret | default (printf "%s-token" .Release.Name) }}
{{- end }}

{{/* A label that changes exactly when an upgrade replaces the servers. */}}
{{- define "reprise.generation" -}}
reprise-generation: {{ include "reprise.pod" . | sha256sum | trunc 16 | quote }}
{{- end }}
