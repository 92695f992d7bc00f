{{/*
The pod of one server. It names no service account, so Agones gives its own to the sidecar and hides
it from the server.
*/}}
{{- define "reprise.pod" -}}
{{- $server := .Values.server -}}
# The server takes up to 4 s to stop after its drain.
terminationGracePeriodSeconds: {{ add $server.drainSeconds 15 }}
enableServiceLinks: false
{{- if .Values.tlsSecret }}
subdomain: {{ .Release.Name }}-pods
{{- end }}
securityContext:
  fsGroup: 10001
  seccompProfile: {type: RuntimeDefault}
imagePullSecrets: {{ toJson .Values.imagePullSecrets }}
nodeSelector: {{ toJson .Values.nodeSelector }}
tolerations: {{ toJson .Values.tolerations }}
containers:
  - name: reprise
    image: {{ required "set image to your game's image" .Values.image | quote }}
    args:
      - --agones
      - --log-format=json
      - --token-file=/secrets/token/token
      - --workers={{ int $server.workers }}
      - --max-matches={{ int $server.matches }}
      - --max-worlds={{ max 1024 $server.matches }}
      - --retain-bytes={{ mul $server.dataGibibytes 536870912 }}
      - --drain-to={{ .Release.Name }}-moves.{{ .Release.Namespace }}.svc:7707
      - --drain-seconds={{ int $server.drainSeconds }}
      - --linger-seconds={{ int $server.lingerSeconds }}
      - --allocation-seconds={{ int $server.allocationSeconds }}
      {{- if .Values.tlsSecret }}
      - --tls-cert=/secrets/tls/tls.crt
      - --tls-key=/secrets/tls/tls.key
      - --peer-ca=/secrets/tls/ca.crt
      - --peer-address=$(POD_NAME).{{ .Release.Name }}-pods.{{ .Release.Namespace }}.svc:7707
      {{- end }}
      {{- with .Values.webhook.url }}
      - {{ printf "--webhook=%s" . | replace "$" "$$" | quote }}
      - --webhook-secret-file=/secrets/webhook/secret
      {{- end }}
      {{- range $server.extraArgs }}
      - {{ quote . }}
      {{- end }}
    env:
      - name: POD_NAME
        valueFrom: {fieldRef: {fieldPath: metadata.name}}
    # Agones's state Ready does not make a pod ready for a Service, and this probe does.
    readinessProbe:
      httpGet: {path: /readyz, port: 7707}
      periodSeconds: 2
    resources: {{ toJson .Values.resources }}
    securityContext:
      runAsNonRoot: true
      runAsUser: 10001
      runAsGroup: 10001
      readOnlyRootFilesystem: true
      allowPrivilegeEscalation: false
      capabilities: {drop: [ALL]}
    volumeMounts:
      - {name: data, mountPath: /data}
      - {name: token, mountPath: /secrets/token, readOnly: true}
      {{- if .Values.tlsSecret }}
      - {name: tls, mountPath: /secrets/tls, readOnly: true}
      {{- end }}
      {{- if .Values.webhook.url }}
      - {name: webhook, mountPath: /secrets/webhook, readOnly: true}
      {{- end }}
volumes:
  - name: data
    emptyDir: {sizeLimit: {{ int $server.dataGibibytes }}Gi}
  # The mode 288 is 0440 in octal.
  - name: token
    secret: {secretName: {{ include "reprise.tokenSecret" . | quote }}, defaultMode: 288}
  {{- with .Values.tlsSecret }}
  - name: tls
    secret: {secretName: {{ quote . }}, defaultMode: 288}
  {{- end }}
  {{- if .Values.webhook.url }}
  - name: webhook
    secret:
      secretName: {{ required "webhook.url needs webhook.secret" .Values.webhook.secret | quote }}
      defaultMode: 288
  {{- end }}
{{- end }}
