"""Reads and changes a database behind the bot's back."""

import sqlite3
from contextlib import closing


def sql(path, statement, *parameters):
    with closing(sqlite3.connect(path, isolation_level=None, timeout=60)) as connection:
        return connection.execute(statement, parameters).fetchall()
