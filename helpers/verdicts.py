"""What a check leaves in a notebook. Reading that back needs none of the judging code."""

import hashlib

PASSED, WRONG, NOT_ATTEMPTED = "passed", "wrong", "not attempted"


class CheckError(AssertionError):
    """A check did not pass, outside the practice edition."""


def fingerprint(text: str) -> str:
    """A short name for a text, from which the text cannot be read."""
    return hashlib.sha256(text.strip().encode(errors="replace")).hexdigest()[:10]
