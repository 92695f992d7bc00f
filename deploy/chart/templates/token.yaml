{{- if not .Values.tokenSecret }}
{{- $name := include "reprise.tokenSecret" . }}
{{- $present := lookup "v1" "Secret" .Release.Namespace $name }}
# Old and new servers must share the token, or no match could move in an update.
apiVersion: v1
kind: Secret
metadata:
  name: {{ quote $name }}
  labels: {{- include "reprise.labels" . | nindent 4 }}
type: Opaque
data:
  token: {{ dig "data" "token" (randAlphaNum 48 | b64enc) $present | quote }}
{{- end }}
