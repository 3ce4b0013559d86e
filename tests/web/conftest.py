import shutil

import aiohttp
import pytest
from playwright.async_api import async_playwright

from tests.web.site import Site

_OFFLINE = ["--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]


@pytest.fixture
async def live_site(club):
    """With the product's own timings."""
    async with club.simulation.with_pages() as url, aiohttp.ClientSession() as session:
        yield Site(club, url, session)


@pytest.fixture
def site(live_site, monkeypatch):
    """It sees each change at once."""
    monkeypatch.setattr("web.cache.TRUSTED", 0)
    return live_site


@pytest.fixture
async def browser():
    """`make test` installs one, if the system has none."""
    found = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=found, args=_OFFLINE)
        yield browser
        await browser.close()
