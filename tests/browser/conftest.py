"""Runs the program, and opens the pages that it writes in headless Chromium.

The program is $MAZERACE, or else the one that `cargo build` makes. The browser is $CHROMIUM, or
else `chromium` on the PATH.
"""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

PROGRAM = Path(os.environ.get("MAZERACE", Path(__file__).parents[2] / "target/debug/mazerace"))
OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]


@pytest.fixture(scope="session")
def browser():
    chromium = shutil.which(os.environ.get("CHROMIUM", "chromium"))
    assert chromium, "install Chromium, or name it in $CHROMIUM"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=OFFLINE)


@pytest.fixture
def mazerace(tmp_path):
    """Runs the program in `tmp_path`, checks its exit code, and gives its standard output."""
    program = PROGRAM.resolve()

    def run(*words, code=0):
        done = subprocess.run(
            [program, *words],
            cwd=tmp_path,
            capture_output=True,
            text=True,
            timeout=120,
            check=False,
        )
        assert done.returncode == code, done.stderr
        return done.stdout

    return run


@pytest.fixture
def faults():
    """What the open pages did wrong. The test fails if any is left at its end."""
    found = []
    yield found
    assert not found


@pytest.fixture
def open_page(browser, tmp_path, faults):
    """Opens a file in `tmp_path`.

    It is a fault if the page logs a warning or an error, throws, opens a dialog, or asks for
    anything outside itself.
    """
    context = browser.new_context(viewport={"width": 1280, "height": 900}, offline=True)

    def open_file(name):
        url = (tmp_path / name).as_uri()

        def logged(message):
            if message.type in ("warning", "error"):
                faults.append(f"console: {message.text}")

        def requested(request):
            if request.url != url and not request.url.startswith(("data:", "blob:")):
                faults.append(f"request: {request.url}")

        def asked(dialog):
            faults.append(f"dialog: {dialog.message}")
            dialog.dismiss()

        page = context.new_page()
        page.on("console", logged)
        page.on("request", requested)
        page.on("dialog", asked)
        page.on("pageerror", lambda error: faults.append(f"exception: {error}"))
        page.goto(url)
        return page

    yield open_file
    context.close()
