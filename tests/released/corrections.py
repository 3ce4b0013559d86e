"""Wrong results of earlier releases. Their recordings are compared without the lines that these touch."""

import re

SWISS = {"Crowd", "Masters", "Rapid", "Sketch", "Doors", "Stuck"}


def _midway(line):
    """Until 0.3, a Swiss round counted for the tie-breaks from the moment that it opened. The points were right."""
    found = re.fullmatch(r"standings 1,,\d+,(\w+),([^,]+),.*", line)
    return f"points {found[1]} {found[2]}" if found else line


def corrected(release, event, lines):
    """Lines of a state in mid-play, as far as they are still right."""
    if release.number < (0, 3) and event in SWISS:
        return sorted(map(_midway, lines))
    return lines


def corrected_change(release, event, change):
    lost, gained = (corrected(release, event, change[key]) for key in ("lost", "gained"))
    return {
        "lost": [line for line in lost if line not in gained],
        "gained": [line for line in gained if line not in lost],
    }


def corrected_end(release, event, lines):
    """Until 0.3, a Conference's Feeder went by the sign-up. Later seasons follow from what it decides."""
    touched = {"Diamond": r"\w+ 2,Feeder,", "conference": r"\w+ (1,Feeder|[2-9]),"}.get(event)
    if touched and release.number < (0, 3):
        return [line for line in lines if not re.match(touched, line)]
    return lines
