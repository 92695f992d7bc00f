# A draining server offers each match here. Only the servers of the newest generation are behind it,
# so an update moves no match twice. One that is full or draining refuses, and the offer is repeated.
apiVersion: v1
kind: Service
metadata:
  name: {{ .Release.Name }}-moves
  labels: {{- include "reprise.labels" . | nindent 4 }}
spec:
  selector:
    {{- include "reprise.labels" . | nindent 4 }}
    {{- include "reprise.generation" . | nindent 4 }}
  ports:
    - {name: reprise, port: 7707}
{{- if .Values.tlsSecret }}
---
# This gives each pod a name that a certificate can cover, which its IP address is not.
apiVersion: v1
kind: Service
metadata:
  name: {{ .Release.Name }}-pods
  labels: {{- include "reprise.labels" . | nindent 4 }}
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector: {{- include "reprise.labels" . | nindent 4 }}
{{- end }}
