import pytest

from ordering.annotation.annotator import PIPELINES
from tests.corenlp.helpers import Loopback
from tests.needs import need
from wrappers import corenlp
from wrappers.corenlp.install_folder import corenlp_folder

# These JVMs live for seconds, too briefly for the optimising compiler to pay for itself.
QUICK_JVM = "-XX:TieredStopAtLevel=1"


@pytest.fixture(scope="session")
def installation():
    """The real folder of jars and stanza's client."""
    missing = [part.detail for part in corenlp.describe() if not part.found]
    need(not missing, " ".join(missing))
    return corenlp_folder()


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """An empty cache for each test."""
    monkeypatch.setenv("ORDERING_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("JAVA_TOOL_OPTIONS", QUICK_JVM)
    for name in ("ORDERING_CORENLP_URL", "ORDERING_CORENLP_HEAP"):
        monkeypatch.delenv(name, raising=False)
    (tmp_path / "home").mkdir()
    return tmp_path / "home"


@pytest.fixture
def installed(installation, home):
    """The test's cache has the jars and the client, and no annotations."""
    if installation.is_dir():
        (home / "corenlp").symlink_to(installation)


@pytest.fixture(scope="session")
def parser(installation):
    """One real JVM with all the models, for the tests that do it no harm."""
    with corenlp.CoreNLP(PIPELINES["dependencies"]) as session:
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("JAVA_TOOL_OPTIONS", QUICK_JVM)
            patch.delenv("ORDERING_CORENLP_URL", raising=False)
            session.start()
        yield session


@pytest.fixture
def url(parser, installed):
    """The shared JVM's address, to be used as a user's own server."""
    return parser._link.server.url


@pytest.fixture
def serve():
    """Starts a loopback server that answers with `reply(body)`: bytes, or a status and bytes."""
    servers = []

    def start(reply):
        servers.append(Loopback(reply))
        return servers[-1]

    yield start
    for server in servers:
        server.stop()
