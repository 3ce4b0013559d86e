"""The ladder that a recording holds, and the ratings that come of it."""

from tests.released.reading import control
from tests.released.server import STAFF

EVENTS = {"Rungs": ("ladder", 8, {}, {"game": "Darts"})}


class LadderRecorder:
    async def meet(self, event, name, other):
        await self.server.say(name, event, "challenge", player=other)
        await self.answer(other, event, "answer:.*:1")

    async def rungs(self, event):
        server = self.server
        await self.meet(event, "Alba", "Brix")
        await self.claim("Alba", event)
        await self.answer("Brix", event, "confirm:.*")
        await self.meet(event, "Cleo", "Dov")
        await server.say("Esme", event, "challenge", player="Finn")
        self.keep_posted("answer", "effect", "Finn", event, "answer:.*:1")
        await self.answer("Gaia", event, "find:.*")
        looking = await server.say("Gaia", event, "me")
        self.keep("stop-looking", "view", "Gaia", event, looking, "stop-looking:.*")
        self.keep_posted("find", "effect", "Hugo", event, "find:.*")
        mine = await server.say("Alba", event, "me")
        self.keep("opponents", "view", "Alba", event, mine, "opponents:.*")
        menu = await server.click("Alba", mine, "opponents:.*")
        pick = [
            next(
                each["value"] for each in control(menu, "challenge:.*")["options"] if "Brix" in each["label"]
            )
        ]
        self.keep("challenge", "view", "Alba", event, menu, "challenge:.*", values=pick)
        self.keep("pause", "view", "Brix", event, await server.say("Brix", event, "me"), "pause:.*")
        listed = await server.say("Alba", event, "ratings")
        self.keep("rating-page", "view", "Alba", event, listed, "rating-page:.*")
        pick = [control(listed, "rating-of:.*")["options"][-1]["value"]]
        self.keep("rating-of", "view", "Alba", event, listed, "rating-of:.*", values=pick)
        self.keep(
            "ratings",
            "view",
            "Alba",
            event,
            await server.click("Alba", listed, "rating-page:.*"),
            "ratings:.*",
        )
        panel = await server.staff(event, "event panel")
        for name in ("season-form", "end-season"):
            self.keep(name, "view", STAFF, event, panel, f"{name}:.*")
        form = await server.click(STAFF, panel, "season-form:.*")
        self.keep_form("season-end", STAFF, event, form, {"end": "2026-06-30 20:00"}, kind="view")
        # Too few matches for a second page, so this id is written out.
        turn = self.presses["season-form"]["control"]
        turn = turn | {"custom_id": turn["custom_id"].replace("season-form", "latest") + ":0"}
        self.presses["latest"] = self.presses["season-form"] | {"control": turn}
