"""Writes TRF files as other programs do, and reads them with gacrux."""

from gacrux.trf2json import trf2json

from tests.support.playing import NAMES


def player(start, name, rating, points, *rounds):
    cells = "".join(f"{cell:>10}" for cell in rounds)
    return f"001 {start:>4}      {name:<33} {rating:>4}{'':28}{points:>4} {start:>4}{cells}"


SAMPLE = "\n".join(
    [
        "012 Club night",
        "XXR 5",
        "XXC black1",
        player(1, "Ana", 2000, "2.0", "3 b 1", "2 w +"),
        player(2, "Bo", 1900, "0.5", "4 w =", "1 b -"),
        player(3, "Cy", 1800, "1.0", "1 w 0", "0000 - U"),
        player(4, "Di", 0, "1.0", "2 b =", "5 w 0", "0000 - H"),
        player(5, "Ed", "", "1.5", "H", "4 b W"),
        "",
    ]
)


def trf(*players, head="XXR 5\n"):
    """Each player is the points and the cells of the rounds."""
    lines = (
        player(n, NAMES[n - 1], 2200 - 40 * n, f"{total:.1f}", *cells) + "\n"
        for n, (total, *cells) in enumerate(players, 1)
    )
    return "012 Harbour Open\n" + head + "".join(lines)


def read_by_gacrux(text):
    reader = trf2json()
    # Its command line reads files as Latin-1.
    reader.parse_file(text.encode().decode("latin-1"), 0)
    assert reader.get_status() == 0, reader.chessjson["status"]
    return reader.get_tournament(1)
