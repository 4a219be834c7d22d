"""Write web/runtime/api.d.ts, which declares the operations of `pygrid.api` in TypeScript.

The types come from the operations' annotations. Generators that work through JSON Schema can't be used: on
Python 3.11 pydantic refuses the standard library's TypedDict, which is the only one that the core may use,
and msgspec refuses a union of TypedDicts.
"""

import inspect
import json
from collections.abc import Callable, Mapping, Sequence
from types import NoneType, UnionType
from typing import (
    Any,
    Literal,
    NotRequired,
    Required,
    Union,
    get_args,
    get_origin,
    get_type_hints,
    is_typeddict,
)

from pygrid import api
from pygrid.games.events import Event, Removed
from pygrid.page.blocks import Block, Command
from pygrid.page.game.scene import GameEvent, event_kind
from pygrid.session.jobs import Progress
from pygrid.session.messages import Action
from pygrid.session.store import Question
from tools.toolchain import ROOT, BuildError

TARGET = ROOT / "web" / "runtime" / "api.d.ts"
HEADING = "// Written by tools/declarations.py, from the annotations of the operations."
# An annotation doesn't record the name of a union, so the unions that the page uses are listed here.
UNIONS = {"Action": Action, "Block": Block, "Command": Command, "Question": Question}
PRIMITIVES = {
    Any: "any",
    object: "unknown",
    None: "null",
    NoneType: "null",
    bool: "boolean",
    int: "number",
    float: "number",
    str: "string",
}

Operations = Mapping[str, Callable[..., object]]


def declarations(operations: Operations) -> str:
    """Return a TypeScript module that exports `Operations`, and every class that the operations use."""
    translator = Translator()
    entries = {}
    for name, function in operations.items():
        try:
            entries[json.dumps(name)] = translator.operation(function)
        except BuildError as error:
            raise BuildError(f"The operation {name} can't be declared: {error}") from None
    translator.type(Progress)  # Any job can report progress, so no annotation names this type.
    unions = {name: translator.type(union) for name, union in UNIONS.items()}
    exports = {**translator.definitions, **unions, "Operations": _object(entries)}
    return "\n\n".join([HEADING, *(f"export type {name} = {body};" for name, body in exports.items())]) + "\n"


class Translator:
    """Translates Python annotations to the TypeScript types of their JSON, and collects the classes used."""

    def __init__(self) -> None:
        self.classes: dict[str, type] = {}
        self.definitions: dict[str, str] = {}

    def operation(self, function: Callable[..., object]) -> str:
        """Return the TypeScript type of an operation's request, partial results and final result."""
        hints, parameters = get_type_hints(function), inspect.signature(function).parameters
        if missing := {*parameters, "return"} - hints.keys():
            raise BuildError(f"{min(missing)} has no annotation")
        request = {
            _key(name, required=parameter.default is parameter.empty): self.type(hints[name])
            for name, parameter in parameters.items()
            if name != "report"
        }
        update = "never"
        if "report" in hints:
            [reported], _awaitable = get_args(hints["report"])
            update = self.type(reported)
        return _object({"request": _object(request), "update": update, "result": self.type(hints["return"])})

    def type(self, hint: Any) -> str:
        """Return the TypeScript type for an annotation, or raise `BuildError` if it has no JSON form."""
        origin, arguments = get_origin(hint), get_args(hint)
        if hint in PRIMITIVES:
            return PRIMITIVES[hint]
        if hint is GameEvent:
            self.definitions["GameEvent"] = " | ".join(map(self._event, get_args(Event)))
            return "GameEvent"
        if origin is Literal:
            return " | ".join(map(json.dumps, arguments))
        if origin in (Union, UnionType):
            return " | ".join(dict.fromkeys(map(self.type, arguments)))
        if origin in (list, Sequence) or (origin is tuple and ... in arguments):
            return f"({self.type(arguments[0])})[]"
        if origin is tuple:
            return f"[{', '.join(map(self.type, arguments))}]"
        if origin in (dict, Mapping):
            # A dict of Any may stand for any TypedDict, which TypeScript allows only of `any` itself.
            return "any" if arguments[1] is Any else f"{{ [key: string]: {self.type(arguments[1])} }}"
        if is_typeddict(hint) or hasattr(hint, "_fields"):
            return self._declare_class(hint)
        raise BuildError(f"{hint!r} has no form in JSON")

    def _declare_class(self, cls: Any) -> str:
        """Record the definition of a TypedDict or NamedTuple, and return its name."""
        name: str = cls.__name__
        if name not in self.classes:
            self.classes[name] = cls  # This comes first, because the class's fields may refer to the class.
            self.definitions[name] = self._typed_dict(cls) if is_typeddict(cls) else self._named_tuple(cls)
        if (other := self.classes[name]) is not cls:
            raise BuildError(f"{cls.__module__} and {other.__module__} each have a class called {name}")
        return name

    def _typed_dict(self, cls: Any) -> str:
        """Return a TypedDict as a TypeScript object type."""
        # `__required_keys__` misses a `Required` or `NotRequired` inside an annotation that is a string.
        qualifiers = {
            name: get_origin(hint) for name, hint in get_type_hints(cls, include_extras=True).items()
        }
        fields = {}
        for name, hint in get_type_hints(cls).items():
            is_qualified = qualifiers[name] in (Required, NotRequired)
            required = qualifiers[name] is Required if is_qualified else name in cls.__required_keys__
            fields[_key(name, required=required)] = self.type(hint)
        return _object(fields)

    def _event(self, cls: Any) -> str:
        """Return the TypeScript type of what `event_for_page` makes of a class of events."""
        fields = {name: self.type(hint) for name, hint in get_type_hints(cls).items()}
        effects = {"force": "number", "praise": "string"} if cls is Removed else {}
        return _object({"kind": json.dumps(event_kind(cls)), **fields, **effects})

    def _named_tuple(self, cls: Any) -> str:
        """Return a NamedTuple as a TypeScript tuple type with labels."""
        hints = get_type_hints(cls)
        return f"[{', '.join(f'{name}: {self.type(hints[name])}' for name in cls._fields)}]"


def _key(name: str, *, required: bool) -> str:
    """Return a TypeScript property name, which is quoted if necessary and ends in `?` if it is optional."""
    return (name if name.isidentifier() else json.dumps(name)) + ("" if required else "?")


def _object(fields: Mapping[str, str]) -> str:
    """Return a TypeScript object type with these fields."""
    lines = "".join(f"\n{key}: {value};" for key, value in fields.items())
    return "{" + lines.replace("\n", "\n  ") + "\n}" if fields else "{ [key: string]: never }"


def main() -> None:
    try:
        TARGET.write_text(declarations(api.all_operations()), encoding="utf-8")
    except BuildError as error:
        raise SystemExit(error) from None


if __name__ == "__main__":
    main()
