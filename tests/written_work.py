"""A small homework with a written question, and answers to it."""

import base64
import json
import struct
import zlib

HOMEWORK = '''\
seed = 48151623

[exercises]
discounted_returns = 50
q12_model = 20

[written.why]
points = 30
question = "Why is TD's **error** smaller?"
model_answer = """It bootstraps, so its target has the noise of one step, \\\\gamma."""

[late_penalty]
percent_per_day = 10
'''
RIGHT = """\
def discounted_returns(rewards, gamma):
    return [sum(gamma**k * r for k, r in enumerate(rewards[t:])) for t in range(len(rewards))]
"""


def script(answer="Less noise.", code=RIGHT, choice="A"):
    return f'{code}\nq12_model = "{choice}"\nwhy = r"""\n{answer}\n"""\n'


def png(width=60, height=40, claimed=None):
    """A blue picture, in base64. Its header may claim another size."""

    def chunk(kind, data):
        return struct.pack(f">I4s{len(data)}sI", len(data), kind, data, zlib.crc32(kind + data))

    header = struct.pack(">IIBBBBB", *claimed or (width, height), 8, 2, 0, 0, 0)
    pixels = zlib.compress((b"\0" + b"\x2b\x62\xa8" * width) * height)
    image = b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", pixels)
    return base64.b64encode(image + chunk(b"IEND", b"")).decode()


def text_cell(source, **more):
    return {"cell_type": "markdown", "source": source, **more}


def code_cell(source, *shown):
    outputs = [{"output_type": "display_data", "data": data} for data in shown]
    return {"cell_type": "code", "source": source, "outputs": outputs}


def notebook(*answer, code=RIGHT, end='grader.check("why")'):
    first = [code_cell(f'{code}\nq12_model = "A"'), text_cell("**Your answer to `why`:**")]
    last = [code_cell(end), text_cell("## A study"), code_cell("plot()", {"image/png": png(9, 9)})]
    return json.dumps({"cells": [*first, *answer, *last]})
