"""Runs the program, and opens the pages that it writes in headless Chromium.

The program is $MAZERACE, or else the one that `cargo build` makes. The browser is $CHROMIUM, or
else `chromium` on the PATH.
"""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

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
    """Runs the program in `tmp_path`, checks its exit code if any, and gives its standard output."""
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
        assert code in (None, done.returncode), done.stderr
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
    """Opens a file in `tmp_path`, on a desktop or on a phone of the given width.

    It is a fault if the page logs a warning or an error, throws, opens a dialog, or asks for
    anything outside itself.
    """
    contexts = []

    def open_file(name, phone=None):
        size = {"width": phone, "height": 700} if phone else {"width": 1280, "height": 900}
        touch = {"has_touch": bool(phone), "is_mobile": bool(phone)}
        contexts.append(browser.new_context(viewport=size, offline=True, **touch))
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

        page = contexts[-1].new_page()
        page.on("console", logged)
        page.on("request", requested)
        page.on("dialog", asked)
        page.on("pageerror", lambda error: faults.append(f"exception: {error}"))
        page.goto(url)
        return page

    yield open_file
    for context in contexts:
        context.close()


@pytest.fixture
def replay(mazerace, open_page):
    """Makes a maze, records a search of it, and opens the page."""

    def record(
        flags,
        size="201x201",
        family="kruskal",
        name="maze.pbm",
        command="solve",
        code=0,
        phone=None,
    ):
        mazerace("generate", family, "--size", size, "--seed", "1", "-o", name)
        words = [command, name, "--replay", "r.html", "--stats", "--json", *flags.split()]
        report = mazerace(*words, code=code)
        page = open_page("r.html", phone)
        expect(page.locator("#play")).to_be_enabled(timeout=60_000)
        return page, json.loads(report)

    return record
