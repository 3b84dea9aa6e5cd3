"""A written answer in Python source: the string that is assigned to the question's name.

Its text is taken as typed, so that the backslashes of LaTeX are harmless. Nothing is compiled.
"""

from __future__ import annotations

import re

PLACEHOLDER = "Write your answer here."

# These bound the work that an upload can cause.
_MAX_TOKENS = 5_000
_MAX_STATEMENT = 100_000
_TOKEN = re.compile(
    r"""(?P<prefix>[rRuUfF]{0,2})
        (?: (?P<triple>"{3}|'{3}) (?P<long>(?:[^\\]|\\.)*?) (?P=triple)
          | (?!"{3}|'{3}) (?P<quote>["']) (?P<short>(?:[^\\\n]|\\.)*?) (?P=quote) )
      | (?P<glue> [ \t]+ | \\\n | \#[^\n]* | [+()\n] )
      | (?P<other> \w+ | [^"'] )""",
    re.S | re.X,
)
# For a string with a stray quote in it: a quote ends the text only at the end of a line.
_LOOSE_STRING = re.compile(
    r"""(?:\(\s*)?[rRuUfF]{0,2}(?P<quote>"{3}|'{3}|["'])(?P<text>.*?)"""
    r"(?:(?P=quote)[ \t)]*(?:#[^\n]*)?$|\Z)",
    re.M | re.S,
)


def assigned_text(code: str, name: str) -> str:
    """The text of the last assignment to `name` that holds an answer, and of any `+=` below."""
    code = re.sub("\r\n?", "\n", code)
    answer, position, tokens_left = "", 0, _MAX_TOKENS
    while tokens_left > 0 and (found := assignment_to(name).search(code, position)):
        rest = code[found.end() : found.end() + _MAX_STATEMENT]
        tokens, is_whole = _statement(rest, tokens_left)
        tokens_left -= len(tokens) + 1
        text, length = "", 0
        if is_whole and tokens:
            text, length = _text_in(tokens), tokens[-1].end()
        elif loose := _LOOSE_STRING.match(rest):
            text, length = loose["text"], loose.end()
        position = found.end() + length
        if found["adds"]:
            answer += text
        elif text.replace(PLACEHOLDER, "").strip():
            answer = text
    return answer


def assignment_to(name: str) -> re.Pattern[str]:
    """The pattern of `name =` or `name +=` at the start of a line."""
    return re.compile(rf"(?m)^{re.escape(name)} *(?:: *str *)?(?P<adds>\+?)=(?!=) *")


def _statement(code: str, max_tokens: int) -> tuple[list[re.Match[str]], bool]:
    """The tokens up to the end of the statement, and whether its quotes and brackets pair up."""
    tokens: list[re.Match[str]] = []
    position = depth = 0
    while position < len(code) and (depth or code[position] != "\n"):
        token = _TOKEN.match(code, position)
        if not token or len(tokens) == max_tokens:
            return tokens, False
        if token[0][0].isalnum() and token["other"] and tokens and _is_string(tokens[-1]):
            return tokens, False  # as in "it is "so" noisy"
        depth += {"(": 1, "[": 1, ")": -1, "]": -1}.get(token[0], 0)
        tokens.append(token)
        position = token.end()
    return tokens, not depth


def _text_in(tokens: list[re.Match[str]]) -> str:
    """Its strings, joined. If only running it would tell how they are joined, all as typed."""
    strings = list(filter(_is_string, tokens))
    is_joined = len(strings) > 1 or (strings and any(each[0] == "+" for each in tokens))
    if not is_joined:
        return "".join(map(_text_of, strings))
    if any(each["other"] for each in tokens):
        return "".join(each[0] for each in tokens)
    return "".join(map(_with_its_line_break, strings))


def _is_string(token: re.Match[str]) -> bool:
    return bool(token["triple"] or token["quote"])


def _text_of(string: re.Match[str]) -> str:
    return string["long"] or string["short"] or ""


def _with_its_line_break(string: re.Match[str]) -> str:
    """A string's text, with a final \\n as a line break: there it cannot start \\nabla."""
    if "r" in string["prefix"].lower():
        return _text_of(string)
    return re.sub(r"(?:\\n){1,9}\Z", lambda end: "\n" * (len(end[0]) // 2), _text_of(string))
