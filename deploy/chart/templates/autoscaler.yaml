{{- with .Values.autoscaler }}
{{- if .enabled }}
{{- if or (lt (int .minPlaces) (int .freePlaces)) (le (int .maxPlaces) (int .minPlaces)) }}
{{- fail "the autoscaler needs freePlaces <= minPlaces < maxPlaces" }}
{{- end }}
apiVersion: autoscaling.agones.dev/v1
kind: FleetAutoscaler
metadata:
  name: {{ $.Release.Name | quote }}
  labels: {{- include "reprise.labels" $ | nindent 4 }}
spec:
  fleetName: {{ $.Release.Name | quote }}
  policy:
    type: Counter
    counter:
      key: matches
      bufferSize: {{ int .freePlaces }}
      minCapacity: {{ int .minPlaces }}
      maxCapacity: {{ int .maxPlaces }}
  sync:
    type: FixedInterval
    fixedInterval: {seconds: {{ int .intervalSeconds }}}
{{- end }}
{{- end }}
