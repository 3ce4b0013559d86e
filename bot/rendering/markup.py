"""Plain text to Discord's markup. Everything is escaped, and only then do tokens become markup."""

import re
from collections.abc import Mapping

from engine.messages import Text, name_in, render, spell
from engine.text import isolated

_TOKEN = re.compile(r"⟦([^⟦⟧]*)⟧")
_SPECIAL = re.compile(r"[\\*_~|`\[\]<>]|:(?=//)|^[#-]|(?<=^\d)\.|(?<=^\d\d)\.|(?<=^\d\d\d)\.", re.MULTILINE)
_LIVE = re.compile(r"@(?=everyone|here)|(?i:discord(?:app)?\.(?=gg/|com/))")
_STOP_AFTER_NAME = re.compile(r"(⟦(\d+)⟧(?:⟦b⟧)?)\.(?= |$)", re.MULTILINE)


def escape(text: str) -> str:
    # A backslash does not stop @everyone from looking like a mention, nor an invite; a zero-width space does.
    return _LIVE.sub("\\g<0>\u200b", _SPECIAL.sub(r"\\\g<0>", text))


def markup(words: Text, names: Mapping[int, str]) -> str:
    def expand(found: re.Match[str]) -> str:
        token = found[1]
        if token.isdecimal():
            return isolated(escape(name_in(names, int(token))))
        return "**" if token == "b" else f"<{token}>"

    text = _STOP_AFTER_NAME.sub(
        lambda at: at[1] if names.get(int(at[2]), "").endswith(".") else at[0], render(words)
    )
    return _TOKEN.sub(expand, escape(text))


def plain(text: Text, names: Mapping[int, str], limit: int) -> str:
    """For labels, which have no markup."""
    return clip(spell(text, names), limit)


def fitted(words: Text, names: Mapping[int, str], limit: int) -> Mapping[int, str]:
    """The names, cut as little as lets the words fit. A post with many of the longest then loses no line."""
    for most in (24, 16, 12, 8, 4):
        if length(markup(words, names)) <= limit:
            break
        names = {entrant: clip(name, most) for entrant, name in names.items()}
    return names


def length(text: str) -> int:
    """As Discord may count it, in UTF-16 units."""
    return len(text.encode("utf-16-le")) // 2


def clip(text: str, limit: int) -> str:
    if length(text) <= limit:
        return text
    return text.encode("utf-16-le")[: 2 * (limit - 1)].decode("utf-16-le", errors="ignore") + "…"
