"""A real headless Chromium. Every page that a test opens fails it on a console message or a request."""

import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

from mazeproof import show

# Chromium's own errands would otherwise go out to the network.
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
UNUSED = [
    # Each window would preload its address bar's pop-ups, which takes as much processor time as a test does.
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "WebUIOmniboxFullPopup", "PreloadTopChromeWebUI"),
    *("SpareRendererForSitePerProcess", "RenderDocument"),
    # This list replaces Playwright's, so it repeats the features that use the network or upset automation.
    *("MediaRouter", "OptimizationHints", "NetworkTimeServiceQuerying", "AimEnabled", "PreconnectToSearch"),
    *("HttpsUpgrades", "HttpsFirstBalancedModeAutoEnable", "LensOverlay", "PaintHolding"),
    *("AvoidUnnecessaryBeforeUnloadCheckSync", "DestroyProfileOnBrowserClose"),
]
LEAN = ["--disable-gpu", "--disable-software-rasterizer", f"--disable-features={','.join(UNUSED)}"]


@pytest.fixture(scope="module")
def browser():
    names = [os.environ.get("MAZEPROOF_CHROMIUM", "chromium"), "chromium-browser", "google-chrome"]
    program = next(filter(None, map(shutil.which, names)), None)
    if program is None:
        stop = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        stop("no Chromium: put `chromium` on PATH, or name it in MAZEPROOF_CHROMIUM")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=QUIET + LEAN)


@pytest.fixture
def open_page(browser, tmp_path):
    """open_page(subject, puzzle=False, sheet=False, **options of the browser) returns the loaded page."""
    file = tmp_path / "maze.html"
    pages, faults = [], []

    def load(subject, puzzle=False, sheet=False, **options):
        show(subject, file, puzzle=puzzle, sheet=sheet, force=True)
        if options or not pages:
            page = browser.new_page(**options)
            page.on("console", lambda message: faults.append(message.text))
            page.on("pageerror", faults.append)
            page.on("request", lambda request: request.url == file.as_uri() or faults.append(request.url))
            pages.append(page)
        pages[-1].goto(file.as_uri())
        return pages[-1]

    yield load
    for page in pages:
        page.close()
    assert faults == []
