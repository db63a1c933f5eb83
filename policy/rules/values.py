"""The base of every frozen value, and the bounds on what HR may enter."""

from datetime import date
from decimal import Decimal
from typing import Annotated, Any, Final, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, StringConstraints

#: The version of the JSON in records, coverage lines and chats. A migration rewrites it when the format changes.
FORMAT: Final = 3

Money = Annotated[Decimal, Field(ge=0, le=100_000_000, decimal_places=2)]
Percent = Annotated[Decimal, Field(ge=0, le=100, decimal_places=4)]
Multiple = Annotated[Decimal, Field(gt=0, le=20, decimal_places=2)]
Hours = Annotated[Decimal, Field(ge=0, le=79, decimal_places=2)]
Age = Annotated[int, Field(ge=0, le=120)]
Day = Annotated[date, Field(ge=date(2000, 1, 1), le=date(2200, 12, 31))]
TimesAYear = Annotated[int, Field(ge=1, le=53)]

_ONE_LINE = r"^[^\x00-\x1f\x7f]*$"
Slug = Annotated[str, StringConstraints(pattern=r"^[A-Za-z0-9_-]+$", max_length=40)]
Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=80, pattern=_ONE_LINE)]
Label = Annotated[str, StringConstraints(strip_whitespace=True, max_length=30, pattern=_ONE_LINE)]
Sentence = Annotated[str, StringConstraints(strip_whitespace=True, max_length=200, pattern=_ONE_LINE)]
Paragraph = Annotated[str, StringConstraints(strip_whitespace=True, max_length=1500, pattern=r"^[^\x00]*$")]


class Frozen(BaseModel):
    """An unknown key is an error, so that neither a typing slip nor a renamed field loses data in silence."""

    model_config = ConfigDict(frozen=True, extra="forbid", serialize_by_alias=True)

    def but(self, **changes: object) -> Self:
        """A copy with these fields changed. Cached properties are left behind, as they may no longer hold."""
        values = vars(self) | changes
        if len(values) > len(fields := self.__pydantic_fields__):
            # They were stored after the fields.
            for name in list(values)[len(fields) :]:
                del values[name]
        # Pricing makes dozens of copies for each employee, and `model_copy` takes three times as long.
        copy, put = object.__new__(type(self)), object.__setattr__
        put(copy, "__dict__", values)
        put(copy, "__pydantic_fields_set__", self.__pydantic_fields_set__)
        put(copy, "__pydantic_extra__", None)
        put(copy, "__pydantic_private__", None)
        return copy

    def to_json(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude_defaults=True)


class Stored(Frozen):
    """A value that is a database column's whole content."""

    format: Literal[3] = FORMAT

    def to_json(self) -> dict[str, Any]:
        return {"format": self.format} | super().to_json()
