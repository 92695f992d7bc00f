apiVersion: agones.dev/v1
kind: Fleet
metadata:
  name: {{ .Release.Name | quote }}
  labels: {{- include "reprise.labels" . | nindent 4 }}
spec:
  {{- if not .Values.autoscaler.enabled }}
  replicas: {{ int .Values.replicas }}
  {{- end }}
  scheduling: Packed
  strategy:
    type: RollingUpdate
  # Agones never removes an Allocated server. It gives this label to those that an update or a
  # scale-down has left over, which then hand their matches on and shut down.
  allocationOverflow:
    labels:
      reprise-drain: "true"
  # The emptiest servers go first.
  priorities:
    - {type: Counter, key: matches, order: Descending}
  template:
    metadata:
      labels: {{- include "reprise.labels" . | nindent 8 }}
    spec:
      container: reprise
      ports:
        - {name: reprise, portPolicy: Dynamic, containerPort: 7707, protocol: TCP}
      counters:
        matches: {count: 0, capacity: {{ int .Values.server.matches }}}
      health: {initialDelaySeconds: 30, periodSeconds: 5, failureThreshold: 3}
      # A node may be emptied, since its servers move their matches.
      eviction: {safe: Always}
      template:
        metadata:
          labels:
            {{- include "reprise.labels" . | nindent 12 }}
            {{- include "reprise.generation" . | nindent 12 }}
        spec: {{- include "reprise.pod" . | nindent 10 }}
