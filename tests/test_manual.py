"""The manual against the real thing."""

import json
import re
from pathlib import Path

import pytest
from discord import app_commands

from cli.main import roundkeeper
from engine.registry import FORMATS
from league.settings.common import EventSettings
from league.settings.describing import described
from league.settings.loading import DEFAULTS, has_rounds

ROOT = Path(__file__).parent.parent
PAGES = {
    page: page.read_text(encoding="utf-8") for page in (*ROOT.glob("*.md"), *(ROOT / "docs").rglob("*.md"))
}
COMMANDS = PAGES[ROOT / "docs" / "commands.md"]


def leaves(tree):
    return [each for each in tree.walk_commands() if not isinstance(each, app_commands.Group)]


async def test_the_commands_page_lists_the_real_command_tree(club):
    listed = dict(re.findall(r"^\| `/([a-z -]+)` \| (.*?) ?\|", COMMANDS, re.MULTILINE))
    assert listed == {
        command.qualified_name: ", ".join(
            f"**{option.name}**" if option.required else option.name
            for option in command.parameters
            if option.name != "event"
        )
        for command in leaves(club.simulation.bot.tree)
    }


async def test_every_command_that_the_manual_or_a_reply_names_exists(club):
    tree = club.simulation.bot.tree
    real = {command.qualified_name for command in leaves(tree)}
    sources = [
        file.read_text(encoding="utf-8")
        for name in ("bot", "cogs", "league", "engine")
        for file in (ROOT / name).rglob("*.py")
    ]
    named = {
        found
        for each in (*PAGES.values(), *sources)
        for found in re.findall(r"[` ]/((?:event|round|player|result) [a-z-]+)", each)
    }
    assert named - {"player or"} <= real


async def test_the_command_tree_is_within_discords_limits(club):
    def size(node):
        own = sum(len(str(node.get(key, ""))) for key in ("name", "description", "value"))
        assert len(node.get("options", ())) <= 25
        assert 0 < len(node.get("description", "choice")) <= 100
        assert node.get("description") != "…", json.dumps(node)
        return own + sum(map(size, (*node.get("options", ()), *node.get("choices", ()))))

    tree = club.simulation.bot.tree
    assert max(size(command.to_dict(tree)) for command in tree.get_commands()) <= 8000


@pytest.mark.parametrize("format", FORMATS)
def test_every_setting_is_in_the_manual(format):
    formats = "".join(text for page, text in PAGES.items() if page.parent.name == "formats")
    for setting in described(format, DEFAULTS):
        if setting.name == "pace" and not has_rounds(format):
            continue
        if setting.name in EventSettings.model_fields:
            assert f"| `{setting.name}` | {setting.value} |" in COMMANDS
        else:
            assert f"`{setting.name}`" in formats


def test_the_command_line_is_in_the_manual():
    assert re.findall(r"^\| `roundkeeper ([a-z-]+)", COMMANDS, re.MULTILINE) == roundkeeper.list_commands(
        None
    )


def test_every_link_leads_somewhere():
    for page, text in PAGES.items():
        for target, anchor in re.findall(r"(?:\]\(|src=\")(?!https?:)([^)#\"]*)#?([^)\"]*)", text):
            linked = (page.parent / target).resolve() if target else page
            assert linked.exists(), f"{page.name}: {target}"
            headings = re.findall(r"^#+ (.*)", PAGES.get(linked, ""), re.MULTILINE)
            assert not anchor or anchor in [
                re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings
            ]


def test_every_source_file_that_the_manual_names_exists():
    real = [
        file.as_posix()
        for folder in ROOT.iterdir()
        if folder.is_dir() and not folder.name.startswith(".")
        for file in folder.rglob("*.py")
    ]
    for page, text in PAGES.items():
        for named in re.findall(r"[` ]([\w/]+\.py)\b", text):
            assert named == "discord.py" or any(each.endswith(f"/{named}") for each in real), (
                f"{page.name}: {named}"
            )
