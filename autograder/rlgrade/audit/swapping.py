"""Making a submission from the model solution, with other versions of some of its functions."""

import re


def swapped(solution: str, code: str) -> str:
    """The solution followed by `code`. Each NAME that both define becomes `original_NAME` in it.

    Left under its own name, the right version would be graded in place of a wrong one. The code
    is not parsed, so it may have syntax errors.
    """

    def renamed(definition: re.Match[str]) -> str:
        keyword, name = definition.groups()
        if re.search(rf"(?m)^((def|class) {name}\b|(\w+ = )*{name} = )", code):
            return f"{keyword} original_{name}"
        return definition[0]

    kept = re.sub(r"(?m)^(def|class) (\w+)", renamed, solution)
    return f"{kept}\n\n{code}\n"
