"""`/event settings`: by menus, or typed."""

from discord import Interaction, app_commands

from bot.interactions.inputs import start_afresh, submitted_boxes, word_chosen
from bot.interactions.options import Event, Setting, Stage, Value, about
from bot.interactions.replying import acknowledge
from bot.interactions.routing import Cog, answered, on_component
from bot.rendering.screen import Reply
from bot.screens import settings as screens
from engine.errors import Refusal
from engine.messages import Text, say
from league.actions.events import configuring
from league.service import Request
from league.settings.changing import stage_named
from league.views.staff import settings as views


class Settings(Cog):
    joins = "event"

    @app_commands.command(description="See the settings, or change one")
    @app_commands.describe(
        setting="The setting to change. Leave it out for the menus",
        value="Its new value",
        stage="Change it for one stage only",
    )
    @answered(asks=True, button="settings-menu:{}")
    async def settings(
        self,
        interaction: Interaction,
        setting: Setting | None = None,
        value: Value | None = None,
        stage: Stage | None = None,
        event: Event | None = None,
    ) -> Reply:
        if stage and not (setting and value):
            raise Refusal("To change a setting for one stage, give the setting and its value too.")
        if setting and not value:
            start_afresh(interaction)
            return await self.editor(interaction, await about(interaction, event), setting)
        await acknowledge(interaction)
        request = await about(interaction, event)
        if setting and value:
            return await configuring.change_setting(
                request, setting, value, stage_named(stage) if stage else 0
            )
        shown = screens.menu(await request.read(views.sections))
        if value:
            raise Refusal("To change a setting, give both the setting and its value.")
        return shown

    @on_component("settings-menu")
    async def menu(self, interaction: Interaction, event: Request, group: str = "") -> Reply:
        return screens.menu(await event.read(views.sections), group or word_chosen(interaction))

    @on_component("setting", asks=True)
    async def editor(self, interaction: Interaction, event: Request, name: str = "") -> Reply:
        """A menu gives the name as its value, and Try again in its id."""
        if not name:
            start_afresh(interaction)
        return screens.editor(*await event.read(views.to_change, name or word_chosen(interaction)))

    @on_component("set-setting", again="setting:{}:{}", back="settings-menu:{}")
    async def change(self, interaction: Interaction, event: Request, name: str, choice: str = "") -> Reply:
        """A button holds its choice, and a form has the value in its box."""
        _, shown = await event.read(views.to_change, name)
        outcome: Text = say("The setting {name} is {value} already.", name=name, value=choice)
        if not choice or choice != shown.setting.value:
            outcome = await configuring.change_setting(
                event, name, choice or submitted_boxes(interaction).get("value", "")
            )
        return screens.after_change(await event.read(views.sections), shown, outcome)

    @on_component("settings")
    async def all_settings(self, event: Request, page: int) -> Reply:
        return screens.all_settings(*await event.read(views.all_settings), page)
