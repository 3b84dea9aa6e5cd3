"""Taking the signs of its authors out of the work that an anonymous marker reads."""

from __future__ import annotations

import builtins
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace

from rlgrade.classroom.marking.pictures import without_metadata
from rlgrade.classroom.scores.row import Row
from rlgrade.classroom.scores.standings import Standings
from rlgrade.classroom.store.extracts import Extract, stored_extract
from rlgrade.classroom.store.folder import OutFolder
from rlgrade_core.written.answer import WrittenAnswer

_HIDDEN = "[hidden]"
# A shorter number is more likely to be a result than an id, and a shorter word to be a variable.
_MIN_DIGITS, _MIN_LETTERS = 5, 3
# A word is an ordinary one if so many students use it whose name it is not.
_COMMON = 3
_PATHS = (
    r"(?:/home/|/Users/|/content/drive/|\b[A-Za-z]:\\+Users\\)[^\s'\":]*",
    r"(?<![^\s'\"(`])[^\s'\"(`]{1,200}\.(?:ipynb|py|zip)\b",
)
# The grader's feedback quotes a line under its file's name, which may have spaces.
_QUOTED_LINE = r"(?m)((?:^ *|: )(?:Syntax error in )?)[^\n:]{1,300}?(?=, line \d)"
# A word ends anywhere but between two digits or two letters, and also at a hump as in `annsValues`.
_WORD_EDGE = r"(?:(?!(?<=\d)\d|(?<=[^\W\d_])[^\W\d_])|(?<=[a-zß-ÿ])(?=[A-ZÀ-Þ]))"
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ß": "ss"})


def common_words(standings: Standings, out: OutFolder) -> set[str]:
    """The words that are not hidden even if they are in a student's name.

    To hide each "max" or "Markov" in one answer would spoil it, and would name its author.
    """
    record, users = standings.record, Counter[str]()
    for row in standings.rows:
        extract = stored_extract(row.outcome.submission, out) or Extract()
        texts = [code for _, code in extract.definitions]
        texts += [f"{each.text_and_output} {each.code}" for each in extract.answers.values()]
        users.update(_words_in(texts) - _words_in([*_signs_of(row)]))
    by_staff = [f"{each.text} {each.model_answer}" for each in record.questions.values()]
    given = _words_in([*by_staff, *record.points, *dir(builtins)])
    return given | {word for word, count in users.items() if count >= _COMMON}


def _words_in(texts: list[str]) -> set[str]:
    return set(re.findall(r"[^\W_]+", " ".join(texts).lower()))


def hider(rows: list[Row], common: set[str]) -> Callable[[str], str]:
    """A function that hides these students' names and ids in a text, and all paths of work."""
    signs = {sign for row in rows for sign in _signs_of(row) if sign.lower() not in common}
    own = "|".join(map(re.escape, sorted(signs, key=len, reverse=True))) or "(?!)"
    names = re.compile(f"{_WORD_EDGE}(?i:{own}){_WORD_EDGE}")
    return lambda text: names.sub(_HIDDEN, re.sub("|".join(_PATHS), _HIDDEN, text))


def _signs_of(row: Row) -> Iterator[str]:
    student = row.student
    ids = [student.key, student.sid, student.email, student.email.partition("@")[0]]
    for sign in [*ids, row.outcome.student_id, student.name, *_forms_of(student.name)]:
        if len(sign) >= (_MIN_DIGITS if sign.isdigit() else _MIN_LETTERS):
            yield sign
    if not student.name.isascii():
        yield student.name  # it may be whole in two characters


def _forms_of(name: str) -> Iterator[str]:
    """A name's words, alone and joined in either order, with and without their accents."""
    unaccented = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", name))
    for spelling in (name, unaccented, name.lower().translate(_UMLAUTS)):
        words = re.findall(r"[^\W_]+", spelling)
        yield from words
        yield from (joint.join(x) for x in (words, words[::-1]) for joint in ("", " ", "_", ", "))


def hidden_answer(answer: WrittenAnswer, hide: Callable[[str], str]) -> WrittenAnswer:
    """The answer without its files' names, and with `hide` applied to each of its texts."""

    def hidden(text: str) -> str:
        for path in answer.paths:  # an answer from several files has each under its name
            text = text.replace(f"In {path}:\n", "In one file:\n")
        return hide(text)

    return replace(
        answer,
        text=hidden(answer.text),
        printed=hidden(answer.printed),
        code=hide(re.sub(r"(?m)^In .*:$", "In one file:", answer.code)),
        problems=[*map(hide, answer.problems)],
        plots=[*map(without_metadata, answer.plots)],
        paths=[],
        places=[len(hidden(answer.text[:place])) for place in answer.places],
    )


def hidden_feedback(text: str, hide: Callable[[str], str]) -> str:
    """The grader's feedback, with `hide` applied and without the names of the files it quotes."""
    return hide(re.sub(_QUOTED_LINE, rf"\1{_HIDDEN}", text))
