"""Reads an event's pages over HTTP, as a visitor or a program would."""

import html
import json
import re
from urllib.parse import urljoin

from icalendar import Calendar

from tests.support.club import text


def words(page):
    """What a reader sees of some HTML."""
    body = re.sub(r"<(style|script)>.*?</\1>", "", page, flags=re.DOTALL)
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", re.sub(r"</?bdi[^>]*>", "", body))).split())


class Site:
    def __init__(self, club, url, session):
        self.club, self.url, self.session, self.link = club, url, session, ""

    async def publish(self):
        await self.club.set(public="yes")
        self.link = text(await self.club.staff("event link")).splitlines()[-1]
        return self.link

    def at(self, path):
        return self.link + ("/" + path if path not in ("", ".json") else path)

    async def status(self, path=""):
        async with self.session.get(self.at(path)) as response:
            return response.status

    async def get(self, path=""):
        async with self.session.get(self.at(path)) as response:
            assert response.status == 200, f"/{path} gave {response.status}"
            return await response.text()

    async def words(self, path=""):
        return words(await self.get(path))

    async def data(self, path=""):
        return json.loads(await self.get(f"{path}.json"))

    async def feed(self, path):
        """By title: each item's time and id."""
        items = Calendar.from_ical(await self.get(path)).walk("VEVENT")
        return {str(each["summary"]): (each["dtstart"].dt, str(each["uid"])) for each in items}

    async def ids(self):
        return {each["name"]: each["id"] for each in (await self.data("players"))["players"]}

    async def everything(self):
        """By path: all that links lead to, and the overlays. Each must be there."""
        found, waiting = {}, ["", "overlay/standings", "overlay/matches", "overlay/bracket"]
        while waiting:
            if (path := waiting.pop(0)) not in found:
                found[path] = await self.get(path)
                links = (
                    urljoin(self.at(path), each)
                    for each in re.findall(r'<a [^>]*href="([^"#]+)', found[path])
                )
                waiting += [each.removeprefix(self.link).lstrip("/") for each in links if self.link in each]
        return found

    async def all_text(self):
        return "\n".join((await self.everything()).values())
