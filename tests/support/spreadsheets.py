"""Rows as the files that people bring."""

import csv
import io

import openpyxl


def as_csv(rows, delimiter=","):
    csv.writer(text := io.StringIO(), delimiter=delimiter).writerows(rows)
    return text.getvalue().encode()


def as_workbook(sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


def archon(players):
    """VEKN's workbook, with each player's first name, last name, city and id."""
    numbered = [[n, *player, 0] for n, player in enumerate(players, 1)]
    spare = [[n, None, None, None, None, 0, "#N/A"] for n in range(len(players) + 1, 200)]
    top = [["A VTES tournament"], [], ["Player Information"], [len(players), "players entered"]]
    heading = [
        ["Player"] * 4 + ["V:EKN", "Rating"],
        ["Num.", "First Name", "Last Name", "City", "Num.", "Points"],
    ]
    return as_workbook(
        {
            "Instructions": [["Fill in the yellow cells."]],
            "Tournament Info": [["Event Name:", "Open"], ["City:", "Lyon"]],
            "Methuselahs": [*top, *heading, *numbered, *spare],
            "Standings": [["Final Rank", "#", "Name", "Prelim GWs"], [1, 1, "Somebody Else", 2]],
            "Round 1": [
                ["Player #", "First Name", "Last Name", "Table", "VPs"],
                [1, "Somebody", "Else", 1, 2],
            ],
        }
    )


def workbook(**sheets):
    return as_workbook(sheets)
