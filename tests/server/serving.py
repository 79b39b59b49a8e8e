"""Runs the real server, and calls it over HTTP."""

import json
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from typing import NamedTuple
from urllib.parse import urlsplit

from tests.cli.running import PATIENCE, running


class Answer(NamedTuple):
    status: int
    headers: object
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


class Server:
    def __init__(self, process):
        self.process = process
        self.address = process.stdout.readline().strip()
        assert self.address.startswith("http://127.0.0.1:"), process.stderr.read()
        self.port = urlsplit(self.address).port

    def send(self, path, body=None, **headers):
        """Return the connection without waiting for its answer. Bytes are sent as they are."""
        connection = HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)
        data = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
        connection.request("GET" if body is None else "POST", path, data, headers)
        return connection

    def call(self, path, body=None, **headers):
        return answer_of(self.send(path, body, **headers))

    def requests(self):
        return self.call("/healthz").json["requests"]


def answer_of(connection):
    with closing(connection):
        response = connection.getresponse()
        return Answer(response.status, response.headers, response.read())


@contextmanager
def serving(*options, **variables):
    with running("serve", "--port", "0", *options, **variables) as process:
        yield Server(process)
