import pytest
from playwright.sync_api import sync_playwright

from browser.app import build_app
from browser.notebook import Notebook
from browser.servers import launch, new_context, serve_jupyter


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def context(browser):
    with new_context(browser) as opened:
        yield opened


@pytest.fixture(scope="package")
def built_app(tmp_path_factory, node_modules):
    return build_app(tmp_path_factory.mktemp("app"))


@pytest.fixture(scope="package")
def lab_server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lab")
    with serve_jupyter(folder) as address:
        yield address, folder


@pytest.fixture(scope="package")
def shared_lab(browser, lab_server):
    """One page and one kernel for most tests, since each takes seconds to start."""
    with new_context(browser, permissions=["clipboard-read", "clipboard-write"]) as opened:
        notebook = Notebook.create(opened, *lab_server)
        yield notebook
        notebook.close()


@pytest.fixture
def lab(shared_lab):
    # A deal that an earlier test left would be offered again.
    shared_lab.python("qw.statistics().reset(confirm=True)")
    yield shared_lab
    shared_lab.page.set_viewport_size({"width": 1200, "height": 1000})
    shared_lab.page.emulate_media(reduced_motion="null", forced_colors="null")
    errors, shared_lab.errors[:] = shared_lab.errors[:], []
    # The board's module is loaded from a blob.
    assert not [error for error in errors if "blob:" in error]
