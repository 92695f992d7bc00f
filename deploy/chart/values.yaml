# Your game's image, which is made from deploy/Containerfile and holds your rules and levels.
# It is required. Give each build a tag of its own, since a new value is what starts an update.
image: ""
imagePullSecrets: []

# A Secret of yours with the key `token`. Without one, the chart makes a random token and keeps it
# across upgrades. Tools that only render the chart cannot keep it, so they need this.
tokenSecret: ""

# A Secret of the type kubernetes.io/tls, which also has the key `ca.crt`. Without one, tokens and
# passes cross the network in the clear. The guide lists the names that the certificate needs.
tlsSecret: ""

webhook:
  # Where each result is posted.
  url: ""
  # A Secret of yours with the key `secret`, which signs the posts.
  secret: ""

server:
  # The places for matches on one server.
  matches: 25
  # The matches that step at once. Keep it near the number of processors in `resources`.
  workers: 2
  # The longest that a server drains once its pod is deleted.
  drainSeconds: 600
  # How long an empty server waits to be asked for a result, or for where a match has gone.
  lingerSeconds: 60
  # How long an allocated place waits for its match.
  allocationSeconds: 30
  # The room for recordings and results. A pod that exceeds it is evicted, so the server deletes
  # the oldest finished recordings beyond half of it.
  dataGibibytes: 20
  # Further flags, such as ["--allow-origin", "https://play.example.com"].
  extraArgs: []

# A limit on the processors would stall ticks whenever it is reached, so there is none.
resources:
  requests: {cpu: "2", memory: 2Gi}
  limits: {memory: 2Gi}
nodeSelector: {}
tolerations: []

# These count places for matches over the whole fleet. A draining server counts as full, so leave
# room in `maxPlaces` for the old and the new servers of an update.
autoscaler:
  enabled: true
  freePlaces: 50
  minPlaces: 100
  maxPlaces: 1000
  intervalSeconds: 10
# The number of servers without the autoscaler.
replicas: 2

# The service account of your backend, in this namespace. It gets the right to allocate places.
backendServiceAccount: ""
