"""SQL on a database file, as another program would run it."""

import sqlite3
from contextlib import closing


def run_sql(path, sql):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(sql).fetchall()


def run_script(path, sql):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(sql)
