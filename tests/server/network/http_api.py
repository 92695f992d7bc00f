"""Calls the routes under /v1/, and holds every request and answer against their description."""

import http.client
import json
import re

from program import SOURCE_DIR, TIMEOUT_S
from served import ServerTest
from wire import http_request, read_http_head

try:
    import jsonschema
except ImportError:
    jsonschema = None

DESCRIPTION_FILE = SOURCE_DIR / "docs/openapi.json"
DESCRIPTION = json.loads(DESCRIPTION_FILE.read_bytes())
JSON = "application/json"


def described_route(path):
    pattern = re.sub(r"^/v1/worlds/[^/]+/", "/v1/worlds/{world}/", path)
    return DESCRIPTION["paths"].get(pattern, {}).get("post")


def validate(value, holder):
    """`holder` is a request body or a response of the description."""
    if jsonschema:
        schema = {**holder["content"][JSON]["schema"], "components": DESCRIPTION["components"]}
        jsonschema.Draft202012Validator(schema).validate(value)


def exact_in_javascript(digits):
    if abs(int(digits)) >= 2 ** 53:
        raise AssertionError(f"JavaScript would round {digits}")
    return int(digits)


def post_head(path, size=None, **headers):
    """Without a size, the body comes in chunks."""
    framing = {"Transfer_Encoding": "chunked"} if size is None else {"Content_Length": size}
    return http_request(path, "POST", Content_Type=JSON, **framing, **headers)


def post_message(path, body, **headers):
    return post_head(path, len(body), **headers) + body


def read_answer(stream):
    status, headers = read_http_head(stream)
    return status, json.loads(stream.read(int(headers["content-length"])))


class ApiTest(ServerTest):
    token = None

    def api(self):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=TIMEOUT_S)
        self.addCleanup(connection.close)
        return connection

    def exchange(self, method, path, body=None, token=None, connection=None, **headers):
        """The response, with its body as `content`."""
        if token := self.token if token is None else token:
            headers["Authorization"] = "Bearer " + token
        link = connection or self.api()
        link.request(method, path, body, {name.replace("_", "-"): value
                                          for name, value in headers.items()})
        response = link.getresponse()
        response.content = response.read()
        if not connection:
            link.close()
        return response

    def post(self, route, body=None, status=200, **options):
        """The answer's JSON. A body that is bytes is sent as it is."""
        is_table = isinstance(body, dict)
        if body is not None:
            options.setdefault("Content_Type", JSON)
        path = "/v1/" + route
        response = self.exchange("POST", path, json.dumps(body) if is_table else body, **options)
        if status is not None:
            self.assertEqual(response.status, status, response.content)
        self.assertEqual(response.getheader("Content-Type"), JSON)
        answer = json.loads(response.content, parse_int=exact_in_javascript)
        if response.status != 200:
            validate(answer, DESCRIPTION["components"]["responses"]["Failure"])
            return answer
        validate(answer, described_route(path)["responses"]["200"])
        if is_table:
            validate(body, described_route(path)["requestBody"])
        return answer

    def assert_fails(self, status, route, body=None, words="", **options):
        failure = self.post(route, body, status, **options)
        self.assertIn(words, failure["message"])
        return failure

    def info(self):
        return self.post("list_worlds")["worlds"][0]
