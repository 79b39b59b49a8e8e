"""Requests to one CoreNLP server through stanza's client, with every reply checked."""

import re
import threading
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from wrappers.common.downloads import root_cause
from wrappers.common.errors import ToolFailed, ToolTimeout
from wrappers.corenlp.address import is_loopback
from wrappers.corenlp.stanza_package import client_module

if TYPE_CHECKING:
    import requests

Document = Any  # CoreNLP.proto's Document, whose class stanza generates at run time

_SECONDS_TO_CONNECT = 8
_CONTROLS_AND_SURROGATES = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
_NO_TOKENS = "unexpected empty sentence"  # how the server answers such text under ssplit.isOneSentence


class Disconnected(ToolFailed):
    """The server could not be reached, or hung up."""


class Refused(ToolFailed):
    """The server answered, but not with an annotation of our text."""


def annotatable(text: str) -> str:
    """Replace controls and surrogates, which CoreNLP would misread, with spaces. Offsets stay the same."""
    return _CONTROLS_AND_SURROGATES.sub(" ", text)


class Client:
    """Safe to share among threads."""

    def __init__(self, url: str, properties: Mapping[str, str], *, timeout: float) -> None:
        self._stanza = client_module()
        self._client = self._stanza.CoreNLPClient(
            start_server=self._stanza.StartServer.DONT_START, endpoint=url, output_format="serialized"
        )
        # stanza opens a connection and reads the proxy variables for each request. Ours stay open.
        self._client._request = self._post
        self._url = url
        self._timeout = timeout
        self._properties = {**properties, "timeout": str(round(timeout * 1000))}
        self._sender: _Sender | None = None
        self._lock = threading.Lock()

    def annotate(self, text: str) -> Document:
        """Return the annotation of `text`. It has no sentences if `text` has no tokens."""
        text = annotatable(text)
        try:
            document = self._client.annotate(text, properties=self._properties)
            if document.text != text:
                raise Refused("its reply annotates some other text")
        except (Refused, ToolTimeout) as error:
            if _NO_TOKENS in str(error):
                return self._stanza.Document(text=text)
            raise type(error)(f"{error} (the text began {text[:40]!r})") from error
        return document

    def close(self) -> None:
        if self._sender:
            self._sender.session.close()

    def _post(self, body: bytes, properties: dict[str, str], *_: object, **__: object) -> "requests.Response":
        import requests

        with self._lock:
            if self._sender is None:  # the properties never change
                self._sender = _Sender(self._url, properties)
        try:
            # The server's own limit comes first. Ours also has to cover the loading of models.
            reply = self._sender.send(body, timeout=(_SECONDS_TO_CONNECT, 2 * self._timeout))
        except requests.ReadTimeout as error:
            raise ToolTimeout(f"it gave no answer within {2 * self._timeout:g} s") from error
        except requests.RequestException as error:
            raise Disconnected(root_cause(error)) from error
        if reply.status_code != 200:
            if "request timed out" in reply.text:
                raise ToolTimeout(f"it gave up after {self._timeout:g} s")
            raise Refused(f"it answered {reply.status_code}: {_excerpt(reply.text)}")
        if not _is_one_delimited_message(
            reply.content
        ):  # stanza would only warn, and return an empty document
            raise Refused(f"its reply is not a CoreNLP document: {_excerpt(reply.text)}")
        return reply


class _Sender:
    """Sends the same request again and again with another body."""

    def __init__(self, url: str, properties: dict[str, str]) -> None:
        import requests

        self.session = requests.Session()
        self.session.trust_env = not is_loopback(url)  # proxy variables must not divert local text
        self.session.mount(url, requests.adapters.HTTPAdapter(pool_maxsize=64))
        request = requests.Request(
            "POST",
            url,
            # Without resetDefault, a user's server would add its own settings to ours.
            params={"properties": str(properties), "resetDefault": "true"},
            headers={"Content-Type": "text/plain; charset=utf-8"},  # any other type is URL-decoded
        )
        self._template = self.session.prepare_request(request)
        self._adapter = self.session.get_adapter(url)
        self._settings: Mapping[str, Any] = self.session.merge_environment_settings(url, {}, None, None, None)

    def send(self, body: bytes, *, timeout: tuple[float, float]) -> "requests.Response":
        request = self._template.copy()
        request.prepare_body(body, None)
        reply = self._adapter.send(request, timeout=timeout, **self._settings)
        reply.content  # noqa: B018 - read here, where a broken connection is handled
        return reply


def _is_one_delimited_message(content: bytes) -> bool:
    """Return whether `content` begins with the length of the rest, as a protobuf varint."""
    length = 0
    for place, byte in enumerate(content[:5]):
        length |= (byte & 0x7F) << (7 * place)
        if byte < 0x80:
            return length == len(content) - place - 1
    return False


def _excerpt(reply: str) -> str:
    return repr(" ".join(reply.split())[:300]) if reply.strip() else "an empty reply"
