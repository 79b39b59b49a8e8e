import pytest

from tests.browser import chromium_page
from tests.workbench.using import Server, visiting


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("home")) as started:
        yield started


@pytest.fixture(scope="module")
def browser():
    with chromium_page() as first:
        yield first.context.browser


@pytest.fixture
def page(browser, server):
    with visiting(browser, server) as made:
        yield made
