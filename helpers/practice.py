"""What a practice notebook starts with, and its way of getting unstuck."""

import functools
import gzip
import json
import random
from typing import Any

from helpers.checks.session import SESSION, judges_folder
from helpers.locations import SOLUTIONS_SUFFIX

_STEPS = ["hint", "marking", "solution"]


def start_practice() -> None:
    """Let a failed check report instead of raising, and make a run from the top repeat.

    That seeds `random`, `np.random` and each `np.random.default_rng()`, so none of them
    is fit for a real release. `release_counts` uses none of them.
    """
    import numpy as np  # late: the command reads this module's names, and starts quickly

    SESSION.is_practice = True
    random.seed(0)
    np.random.seed(0)  # noqa: NPY002
    seeds = np.random.SeedSequence(2021)
    numpy_s_own = getattr(np.random.default_rng, "__wrapped__", np.random.default_rng)

    def default_rng(seed: Any = None) -> Any:
        return numpy_s_own(seeds.spawn(1)[0] if seed is None else seed)

    np.random.default_rng = functools.update_wrapper(default_rng, numpy_s_own)


def reveal(part: str, step: str = "hint") -> None:
    """Show one part's "hint", its "marking" notes or its "solution".

    What is shown is left out of every PDF and of the code archive.
    """
    from IPython.display import display

    if step not in _STEPS:
        raise ValueError(f'ask for "hint", "marking" or "solution", not {step!r}')
    parts: dict[str, Any] = {}
    for file in sorted(judges_folder().glob(f"[!.]*{SOLUTIONS_SUFFIX}")):
        parts |= json.loads(gzip.decompress(file.read_bytes()))
    if not parts:
        raise ValueError(f"this copy has no solutions: there are none in {judges_folder()}")
    if str(part) not in parts:
        raise ValueError(f"there is no part {part!r}; the parts are {', '.join(parts)}")

    bundles = parts[str(part)].get(step, [{"text/plain": f"This part has no {step}."}])
    for following in _STEPS[_STEPS.index(step) + 1 :][:1]:
        bundles.append({"text/markdown": f'*Next:* `reveal("{part}", "{following}")`'})
    for bundle in bundles:
        display(bundle, raw=True, metadata={"revealed": True})
