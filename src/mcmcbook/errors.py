"""What can go wrong in a model, and how it is put into words."""

import difflib
import warnings
from collections.abc import Iterable
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike


class ModelError(ValueError):
    """A model, its data or a sampler's arguments are wrong. The message says where and why."""


class InvalidParameter(ModelError):
    """A parameter is outside its range. It keeps the value, which may be a mere overflow."""

    def __init__(self, message: str, value: float = -1.0) -> None:
        super().__init__(message)
        self.value = value


class Impossible(BaseException):
    """Ends a run whose weight has become zero, before later lines meet a senseless value.

    Not an `Exception`, so that a model's own `except` clause cannot swallow it.
    """


class Unreached(Impossible):
    """A run that never met an observed site cannot have produced the data."""

    def __init__(self, name: str, met: list[str]) -> None:
        super().__init__(f"The model never reached the observed site {name!r}.")
        self.name, self.met = name, met


class OutsideSupport(Impossible):
    """An observation that its distribution cannot produce."""


def warn(message: str, category: type[Warning] = UserWarning) -> None:
    """Warn at the reader's own line."""
    warnings.warn(message, category, skip_file_prefixes=(str(Path(__file__).parent),))


def first(mask: ArrayLike) -> tuple[int, ...]:
    """The position of the first true element."""
    return tuple(int(i) for i in np.argwhere(mask)[0])


def element(name: str, position: tuple[int, ...]) -> str:
    """Write an element as a reader would index it: `y[3]`, or `y` for a scalar."""
    return f"{name}{list(position)}" if position else name


def unknown_name(name: object, known: Iterable[str], where: str, kind: str) -> ModelError:
    """The error for a name that is not among the `known` ones, with the nearest miss."""
    names = list(known)
    near = difflib.get_close_matches(str(name), names, n=1)
    listed = ", ".join(map(repr, names[:10])) + (", ..." if len(names) > 10 else "")
    advice = f"Did you mean {near[0]!r}?" if near else f"It has {listed or 'none'}."
    return ModelError(f"{where} names {name!r}, but the model has no such {kind}. {advice}")


def whole_number(name: str, value: object, least: int) -> int:
    """Check an argument that counts something."""
    if isinstance(value, bool) or not isinstance(value, int | np.integer) or value < least:
        raise ModelError(f"{name} must be a whole number of at least {least}, not {value!r}.")
    return int(value)
