"""What a TRF says of its kind of event and its tie-breaks, and what Roundkeeper can do about it."""

import re
from dataclasses import dataclass, field

from engine.errors import Refusal
from engine.formats.swiss.settings import FIDE, OF_GAMES, SwissTiebreak, System
from engine.formats.swiss.trf import TIEBREAK_CODES
from engine.messages import Text, say
from league.files.reading.rows import at_line, excerpt

_ACCELERATED = say("Roundkeeper does not make accelerated pairings.")
_TEAMS = say("Roundkeeper does not pair teams from a TRF.")
_ALL_PLAY_ALL = "ROBIN|BERGER"
_RECORDS = dict.fromkeys(("XXA", "250"), _ACCELERATED) | {"310": _TEAMS}
_RECORDS |= dict.fromkeys(("XXP", "260"), say("Roundkeeper does not make forbidden pairings."))
_KINDS = {
    "BAKU|ACCELERAT": _ACCELERATED,
    _ALL_PLAY_ALL: say("this is a round robin, not a Swiss. Use `roundkeeper fixtures`."),
    "TEAM|SCHILLER|SCHEVENINGEN": _TEAMS,
    "KNOCK.?OUT": say("this is a knockout, not a Swiss."),
    "DOUBLE.?SWISS": say("Roundkeeper does not pair a double Swiss."),
}
_TIEBREAKS: dict[str, SwissTiebreak] = {
    code: name for name, code in TIEBREAK_CODES.items() if name not in OF_GAMES
}


@dataclass
class Declared:
    round_robin: bool = False
    unsupported: Text = ""
    """What the file asks of a pairing that Roundkeeper cannot do."""
    system: tuple[int, str] = (0, "")
    """The line and the code of record 192."""
    tiebreaks: list[str] = field(default_factory=list)

    def read(self, line: int, code: str, value: str) -> None:
        if code in _RECORDS and value:
            self.unsupported = at_line(line, _RECORDS[code])
        elif code in ("202", "212"):
            self.tiebreaks = [word for word in re.findall(r"[^\s,]+", value.upper()) if word != "PTS"]
        elif code in ("092", "192"):
            kinds = [kind for kind in _KINDS if re.search(kind, value, re.IGNORECASE)]
            self.round_robin |= _ALL_PLAY_ALL in kinds
            self.unsupported = at_line(line, _KINDS[kinds[0]]) if kinds else self.unsupported
            # Some programs use 192 for their own name.
            if code == "192" and value.upper().startswith("FIDE_"):
                self.system = (line, value.upper())

    def check_pairing(self, system: System, notes: list[Text]) -> None:
        """Raises `Refusal` if this system's pairing would pass for the one that the file asks for."""
        if self.unsupported:
            raise Refusal(self.unsupported)
        line, code = self.system
        if code and system == "fide" and not code.startswith("FIDE_DUTCH"):
            fault = say(
                "the file asks for {x}, and FIDE's Dutch system is the only one here.", x=excerpt(code)
            )
            raise Refusal(at_line(line, fault))
        if code and (system != "fide" or "2017" in code):
            used = say("FIDE's rules of 2026") if system == "fide" else f"--system {system}"
            notes.append(
                at_line(line, say("the file asks for {x}, but was paired by {y}.", x=excerpt(code), y=used))
            )

    def tiebreak_order(self, notes: list[Text]) -> tuple[SwissTiebreak, ...]:
        """The file's own, and then the rest of FIDE's five."""
        known: list[SwissTiebreak] = []
        for code in self.tiebreaks:
            if (name := _TIEBREAKS.get(code.replace("-", "/"))) is None:
                fault = say("Roundkeeper does not have the file's tie-break {x}.", x=excerpt(code))
                notes.append(say("{fault} From there on, ties are parted by others.", fault=fault))
                break
            known.append(name)
        return tuple(dict.fromkeys((*known, *FIDE)))
