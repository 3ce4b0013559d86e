"""`/event import` and `/event export`."""

import secrets
from dataclasses import dataclass, replace

import discord
from discord import Interaction, app_commands

from bot import permissions
from bot.client import Roundkeeper
from bot.interactions.attachments import download
from bot.interactions.inputs import actor_of, request_for, submitted_boxes
from bot.interactions.options import Event, about
from bot.interactions.replying import acknowledge
from bot.interactions.routing import Cog, answered, on_component
from bot.rendering.screen import Field, Modal, Reply, Screen, action
from bot.screens import files as screens
from engine.errors import Refusal
from engine.messages import say
from engine.questions import SignUpQuestion
from league.actions.base import Outdated
from league.actions.events import creating, imports
from league.actions.events.imports import Upload
from league.files.archive.model import MAX_ARCHIVE
from league.files.reading.decoding import MAX_FILE, check_size
from league.files.roster.reader import Roster
from league.service import Request
from league.views import export
from league.views.event import for_staff
from pictures import printing
from web.single_file import export_with_page

_BYTES_KEPT = 2 * MAX_ARCHIVE


@dataclass(frozen=True)
class _Previewed:
    upload: int
    size: int
    event_id: int
    content: Roster | Upload
    mark: str


class Files(Cog):
    joins = "event"

    def __init__(self, bot: Roundkeeper) -> None:
        super().__init__(bot)
        self._previews: dict[int, _Previewed] = {}
        """Each user's latest, until they confirm it."""

    @app_commands.command(
        name="import", description="Add players from a list or a spreadsheet, or bring in an event.json"
    )
    @app_commands.describe(file="CSV, TSV, xlsx, text or event.json. Leave it out to paste a list")
    @answered(asks=True)
    async def import_file(
        self, interaction: Interaction, file: discord.Attachment | None = None, event: Event | None = None
    ) -> Reply:
        if file is None:
            return await self.paste_form(await about(interaction, event))
        await acknowledge(interaction)
        await creating.require_organiser(self.service, actor_of(interaction))
        check_size(file.size, MAX_ARCHIVE if file.filename.lower().endswith((".json", ".zip")) else MAX_FILE)
        return await self._preview(interaction, event, await download(interaction, file.url), file.filename)

    @on_component("paste-form", asks=True)
    async def paste_form(self, event: Request) -> Reply:
        header = await event.read(for_staff)
        box = Field("list", say("Players"), say("One on each line, with a rating if you like"), long=True)
        if header.teams:
            box = replace(box, hint=say("One on each line, below this heading"), text="name, team, rating\n")
        return Modal(action("paste", header.id), say("Import players"), [box])

    @on_component("paste", again="paste-form:{}")
    async def pasted(self, interaction: Interaction, event: int) -> Reply:
        await creating.require_organiser(self.service, actor_of(interaction))
        return await self._preview(interaction, event, submitted_boxes(interaction).get("list", "").encode())

    async def _preview(
        self, interaction: Interaction, event: str | int | None, data: bytes, name: str = ""
    ) -> Reply:
        questions: tuple[SignUpQuestion, ...] = ()
        if not imports.is_event(data, name):
            request = await about(interaction, event)
            event, questions = request.event_id, await request.read(imports.questions_of)
        content = await imports.read(self.service, data, name, questions)
        return await self._show(interaction, event, content, len(data))

    async def _show(
        self, interaction: Interaction, event: str | int | None, content: Roster | Upload, size: int
    ) -> Screen:
        upload, event_id, mark = secrets.randbits(62), 0, ""
        if isinstance(content, Upload):
            screen = screens.archive_preview(content.summary, upload)
        else:
            entered = await imports.preview_roster(await about(interaction, event), content)
            event_id, mark = entered.found.event.id, entered.mark
            screen = screens.roster_preview(
                content, entered.found, entered.queued, upload, entered.teams, entered.incomplete
            )
        self._previews.pop(interaction.user.id, None)
        self._previews[interaction.user.id] = _Previewed(upload, size, event_id, content, mark)
        while sum(each.size for each in self._previews.values()) > _BYTES_KEPT:
            del self._previews[next(iter(self._previews))]
        return screen

    @on_component("import")
    async def confirm(self, interaction: Interaction, upload: int) -> Reply:
        previewed = self._previews.get(interaction.user.id)
        if previewed is None or previewed.upload != upload:
            raise Refusal(
                "That preview has been used or has expired, and nothing was changed. Use /event import again."
            )
        del self._previews[interaction.user.id]
        if isinstance(previewed.content, Roster):
            request = await request_for(interaction, previewed.event_id)
            try:
                return await imports.import_roster(request, previewed.content, previewed.mark)
            except Outdated as change:
                screen = await self._show(interaction, previewed.event_id, previewed.content, previewed.size)
                return screen.after(change.message)
        permissions.require(interaction.channel, interaction.app_permissions)
        return await imports.import_event(self.service, actor_of(interaction), previewed.content)

    @app_commands.command(description="The standings, the roster, every match, and the whole event, as files")
    @answered()
    async def export(self, interaction: Interaction, event: Event | None = None) -> Reply:
        prepared = await export.exported(await about(interaction, event), export_with_page)
        files = await printing.with_pictures(prepared, self.service.workers)
        return screens.exported(
            files, prepared.names, prepared.left_out, prepared.notes, private=prepared.private
        )
