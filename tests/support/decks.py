"""One legal deck, of 12 and 60 cards, in the forms that people paste, and a plain one to sign up with."""

CRYPT = [(4, "Anson"), (4, "Xaviar"), (3, "Mariel, Lady Thunder"), (1, 'Anna "Dictatrix11" Suljic')]
MASTERS = [
    (1, "Channel 10"),
    (1, "Of Noble Blood"),
    (1, "47th Street Royals"),
    (1, "Library Hunting Ground"),
    (6, "Blood Doll"),
]
OTHERS = [(2, "419 Operation"), (1, "Crypt's Sons"), (7, ".44 Magnum"), (40, "Govern the Unaligned")]


def lines(cards, form="{n}x {name}"):
    return "\n".join(form.format(n=n, name=name) for n, name in cards)


def marked(form="{n}x {name}", crypt=CRYPT, library=(*MASTERS, *OTHERS)):
    return f"Crypt\n{lines(crypt, form)}\nLibrary\n{lines(library, form)}"


def jol(cards):
    return "\n".join(f"{n}x{name}" if n > 1 else name for n, name in cards)


ARCHIVED = f"""Spring Open
Lyon, France
May 8th 2025
2R+F
10 players
Ana Alpha

-- 1GW4 + 3vp in final

Deck Name: Guns
Description: It bleeds.
2 Deflections would help.

Crypt (12 cards, min=7, max=24, avg=3.75)
-----------------------------------------
{lines(CRYPT, "{n}x {name}     7 AUS DOM      prince  Malkavian:1")}

Library (60 cards)
Master (10; 3 trifle)
{lines(MASTERS, "{n}x {name}      -- was 2x Vessel")}
3 of these were never played
Good Stuff
Bleed Cards (40)

Action Modifier/Combat (50)
{lines(OTHERS)}"""
LACKEY = lines([*MASTERS, *OTHERS], "{n}\t{name}") + "\nCrypt:\n" + lines(CRYPT, "{n}\t{name}")
FORMS = {
    "archived": ARCHIVED,
    "lackey": LACKEY,
    "lackey in blocks": f"{lines(MASTERS)}\n\n{lines(OTHERS)}\n\nCrypt:\n{lines(CRYPT[:2])}\n\n{lines(CRYPT[2:])}",
    "jol": f"{lines(CRYPT)}\n\n{lines(MASTERS)}\n{lines(OTHERS)}",
    "jol without ones": f"Guns\n\n{jol(CRYPT)}\n\n{jol(MASTERS)}\n\n{jol(OTHERS)}",
    "library first": f"{lines(MASTERS)}\n{lines(OTHERS)}\n\n{lines(CRYPT)}",
    "ardb": f"Crypt [12 vampires] Capacity min: 2\n{lines(CRYPT)}\nLibrary: 60 cards\n\nMaster [10]\n====\n"
    f"{lines(MASTERS)}\n50 Actions\n{lines(OTHERS)}\nTotal: 60\n60 cards",
    "only types": f"{lines(CRYPT)}\nMasters:\n{lines(MASTERS)}\nCombat x50\n{lines(OTHERS)}",
    "only the crypt headed": f"-- Crypt: (12 cards)\n\n{lines(CRYPT)}\n\n{lines(MASTERS)}\n\n{lines(OTHERS)}",
    "from a chat": "```\n" + marked("- {n} x {name}").replace("Crypt\n", "**CRYPT**\n") + "\n```",
    "with spares": marked() + "\n// 40x Deflection\nSideboard\nMaster\n40x Villein",
    "plain numbers": marked("{n} {name}"),
    "lower case": marked("{n} {name}").lower(),
    "count last": marked("{name} x{n}"),
    "count in brackets": marked("{name} ({n})"),
    "times sign": marked("{n}× {name}"),
}


def deck(library=80, name="Blood Doll"):
    return f"Crypt (12 cards)\n12x Anson\n\nLibrary ({library} cards)\n{library - 20}x {name}\n20x Deflection"
