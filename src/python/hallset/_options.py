"""The keywords that functions share, and their passage to the engine."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypedDict


class Reading(TypedDict, total=False):
    """What a puzzle's text or array does not say."""

    rules: str | Sequence[str] | None
    box: str | tuple[int, int] | None
    alphabet: str | None
    format: str | None
    ignore_prose: bool


class Running(Reading, total=False):
    time_limit: float | None
    threads: int | None
    seed: int | None


class Branching(Running, total=False):
    first: bool
    branch: str | None
    node_limit: int | None


def to_json(value: object) -> str:
    """NumPy's values and any iterable pass as themselves. Nothing is rounded."""

    def plain(item: Any) -> Any:
        if hasattr(item, "tolist"):
            return item.tolist()
        if isinstance(item, Mapping):
            return dict(item)
        if isinstance(item, Iterable) and not isinstance(item, bytes):
            return list(item)
        raise ValueError(f"a {type(item).__name__} is not a number, a name or a list")

    return json.dumps(value, default=plain, allow_nan=False)


def require_known(options: Mapping[str, Any], known: type) -> None:
    """Refuses a keyword that the TypedDict `known` lacks, so that none is ignored."""
    for name in options.keys() - known.__annotations__.keys():
        raise TypeError(f"unexpected keyword argument {name!r}; the keywords are {', '.join(known.__annotations__)}")


def settings(options: Mapping[str, Any], known: type | None = None) -> str:
    if not options:
        return "{}"
    if known:
        require_known(options, known)
    fields = dict(options)
    if isinstance(fields.get("rules"), str):
        fields["rules"] = [name for name in fields["rules"].split(",") if name]
    if isinstance(fields.get("box"), tuple | list):
        fields["box"] = "x".join(map(str, fields["box"]))
    return to_json(fields)


def reading(options: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in options.items() if name in Reading.__annotations__ and value is not None}
