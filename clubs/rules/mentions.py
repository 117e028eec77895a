"""Taking one person's name out of text, and leaving everyone else's in."""

import re
from collections.abc import Collection
from dataclasses import fields, is_dataclass, replace
from typing import Any


class Eraser:
    def __init__(self, names: Collection[str], others: Collection[str], stand_in: str) -> None:
        # Longest first, so that "Dana K." is seen whole and not as "Dana".
        known = sorted({*names, *others, stand_in}, key=lambda name: (-len(name), name in others))
        around = [name for name in known if any(each in name for each in names)]
        choices = [f"({_spelt(n)})" if n in names else _spelt(n) for n in around]
        self.pattern = re.compile(rf"(?<!\w)(?:{'|'.join(choices)})(?!\w)")
        self.stand_in = stand_in

    def __call__(self, value: Any) -> Any:
        """Text, or a frozen value with text anywhere inside it."""
        if type(value) is str:  # Not an enumeration.
            return self.pattern.sub(lambda m: self.stand_in if m.lastindex else m[0], value)
        if isinstance(value, tuple):
            return getattr(value, "_make", tuple)(map(self, value))
        if is_dataclass(value) and not isinstance(value, type):
            old = {field.name: getattr(value, field.name) for field in fields(value) if field.init}
            return replace(value, **{name: self(part) for name, part in old.items()})
        return value


def _spelt(name: str) -> str:
    """A full name in any case. One word only as it is written: "will" is not Will."""
    return f"(?i:{re.escape(name)})" if " " in name else re.escape(name)
