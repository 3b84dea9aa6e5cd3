"""Making notebooks, zips and folders of the `planning` assignment."""

import ast
import io
import json
import tarfile
import textwrap
import zipfile

from support import edited, skeleton, solution

SOLUTION, SKELETON = solution("planning"), skeleton("planning")
FUNCTIONS = {
    node.name: ast.get_source_segment(SOLUTION, node) + "\n"
    for node in ast.parse(SOLUTION).body
    if isinstance(node, ast.FunctionDef)
}
CELLS = ["import numpy as np", *FUNCTIONS.values()]
OTHER_WORK = edited(SOLUTION, "return R + gamma * P @ v", "return R + P @ v")


def notebook(*cells, **fields):
    """A cell is its source, or a dict."""
    made = [
        {"cell_type": "code", "source": textwrap.dedent(cell).splitlines(keepends=True)}
        if isinstance(cell, str)
        else cell
        for cell in cells
    ]
    return json.dumps({"cells": made, "nbformat": 4, "nbformat_minor": 5, **fields})


def zipped(files, compression=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", compression) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def tarred(files, ending=".tgz"):
    buffer = io.BytesIO()
    mode = {".tar": "", ".tgz": "gz"}.get(ending, ending.removeprefix(".tar."))
    with tarfile.open(fileobj=buffer, mode=f"w:{mode}") as archive:
        for name, content in files.items():
            data = content.encode() if isinstance(content, str) else content
            member = tarfile.TarInfo(name)
            member.size = len(data)
            archive.addfile(member, io.BytesIO(data))
    return buffer.getvalue()


def link(name):
    """The name of a zip's member whose content is the target of a link."""
    member = zipfile.ZipInfo(name)
    member.external_attr = 0o120777 << 16
    return member


def write(folder, files):
    """The one file, or else the folder."""
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder / next(iter(files)) if len(files) == 1 else folder
