"""The course's packages that a worker has ready before any limit applies: PyTorch and Gymnasium.

Other packages are imported when student code asks for them, since not all can be forked.
"""

from __future__ import annotations

import gc
import importlib
import sys
from collections.abc import Collection

# For each package, the modules to import. The first optimiser would take seconds to import _dynamo.
PRELOADED = {"gymnasium": ["gymnasium"], "torch": ["torch", "torch._dynamo"]}


def preload(packages: Collection[str]) -> None:
    """Import those of these packages that are in `PRELOADED`."""
    for package, modules in PRELOADED.items():
        if package in packages and modules[-1] not in sys.modules:
            gc.disable()  # importing makes little garbage
            try:
                for module in modules:
                    importlib.import_module(module)
            finally:
                gc.freeze()  # each load looks through all objects that are not frozen
                gc.enable()


def seed_torch(seed: int) -> None:
    """Seed PyTorch's generator, if PyTorch is in use."""
    if torch := sys.modules.get("torch"):
        torch.default_generator.manual_seed(seed)


def reset_torch() -> None:
    """Undo the settings of PyTorch that one function may have left for the next."""
    if torch := sys.modules.get("torch"):
        torch.set_grad_enabled(True)
        torch.set_default_dtype(torch.float32)
