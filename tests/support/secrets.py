"""Looking for planted secrets without the product's help."""

import re
from base64 import b64decode
from contextlib import suppress


def survivors(text, secrets):
    """No escaping changes a secret's letters and digits, but Base64 does, so that is undone."""
    decoded = [text]
    for run in re.findall("[A-Za-z0-9+/]{12,}", text):
        with suppress(ValueError):
            decoded.append(b64decode(run + "==").decode("latin-1"))
    pieces = (piece for secret in secrets for piece in re.findall("[A-Za-z0-9]{6,}", secret))
    return [piece for piece in pieces if any(piece in each for each in decoded)]
