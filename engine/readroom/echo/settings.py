"""A table of a file that a person edits. A wrong or misspelt entry is named in the error."""

from dataclasses import dataclass
from typing import Any, Self

from readroom.errors import InputError


@dataclass(frozen=True)
class Settings:
    values: dict[str, Any]
    path: str = ""

    def error(self, key: str, problem: str) -> InputError:
        return InputError(f"{self.path}{key} {problem}.")

    def allow(self, *keys: str) -> Self:
        for key in self.values:
            if key not in keys:
                raise self.error(key, "is not a known setting")
        return self

    def get(self, key: str, types: tuple[type, ...], wanted: str, default: Any = None) -> Any:
        """Without a default, the entry is required."""
        value = self.values.get(key, default)
        if value is None:
            raise self.error(key, "is missing")
        if type(value) not in types:
            raise self.error(key, f"must be {wanted}")
        return value

    def table(self, key: str) -> "Settings":
        return Settings(self.get(key, (dict,), "a table"), f"{self.path}{key}.")

    def tables(self, key: str) -> list["Settings"]:
        lines = enumerate(self._list(key, (dict,), "a list of { ... } lines"), start=1)
        return [Settings(line, f"{self.path}{key}, line {number}: ") for number, line in lines]

    def text(self, key: str, default: str | None = None) -> str:
        return str(self.get(key, (str,), "text in quotes", default))

    def texts(self, key: str) -> tuple[str, ...]:
        return tuple(self._list(key, (str,), "a list of words in quotes"))

    def choice(self, key: str, options: tuple[str, ...], default: str | None = None) -> str:
        if (value := self.text(key, default)) not in (*options, default):
            raise self.error(key, f"must be one of {', '.join(options)}")
        return value

    def flag(self, key: str, default: bool) -> bool:
        return bool(self.get(key, (bool,), "true or false", default))

    def number(self, key: str) -> float:
        if not (value := float(self.get(key, (int, float), "a number"))) >= 0:
            raise self.error(key, "must not be negative")
        return value

    def range(self, key: str) -> tuple[float, float]:
        wanted = "two numbers, as [lowest, highest]"
        ends = self._list(key, (int, float), wanted)
        if len(ends) != 2 or not ends[0] <= ends[1]:
            raise self.error(key, f"must be {wanted}")
        return ends[0], ends[1]

    def _list(self, key: str, types: tuple[type, ...], wanted: str) -> list[Any]:
        items: list[Any] = self.get(key, (list,), wanted, [])
        if any(type(item) not in types for item in items):
            raise self.error(key, f"must be {wanted}")
        return items
