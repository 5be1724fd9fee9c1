"""Tells at a glance that the words after a roll are only a label, as nearly all are."""

import re

_LETTERS_ONLY = re.compile(r"(?: +[a-z][a-z']*)+ *")
# How every instruction that has no digit or sign begins one of its words. A test holds this list
# to the patterns that read them.
_MAY_INSTRUCT = re.compile(
    r"""[ '] (?: e?adv | dis | elven | keep | drop | re-?roll | explod | count
        | high | low | be[st] | wors | top | bottom | largest | smallest
        | tak | use | pick | remove | ignore | less | without
        | hal[fv] | double | tw[io] | thr[ie] | minus | plus | times | negative
        | df | (?: [kdp][hl] | i?e | ea | xo? ) \b )""",
    re.VERBOSE,
)


def are_plain_words(plain: str, start: int) -> bool:
    """`start` is the space before the first word."""
    return bool(_LETTERS_ONLY.fullmatch(plain, start)) and not _MAY_INSTRUCT.search(plain, start)
