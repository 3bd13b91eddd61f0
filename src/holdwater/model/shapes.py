"""The base class of everything that is stored or answered, and the annotations of its fields.

Shapes are plain dataclasses, so that using one never imports pydantic. The annotations here are
what pydantic reads when a file does have to be validated, or a JSON Schema written.
"""

import dataclasses
from collections.abc import Mapping
from typing import Annotated, Any, ClassVar, dataclass_transform, get_args


def key_of(field_name: str) -> str:
    """Return a field's key in JSON and YAML: `class_` is `class`."""
    return field_name.rstrip("_")


@dataclass_transform(
    kw_only_default=True, frozen_default=True, field_specifiers=(dataclasses.field,)
)
class Shape:
    """Each subclass is a frozen dataclass that is read from, or written as, JSON or YAML."""

    __pydantic_config__: ClassVar[dict[str, Any]] = {
        "extra": "forbid",
        "alias_generator": key_of,
        "allow_inf_nan": False,
    }
    _public_names: ClassVar[tuple[str, ...]] = ()

    def __init_subclass__(cls) -> None:
        # Each method that `dataclass` writes is compiled at import, so all shapes share these.
        dataclasses.dataclass(kw_only=True, init=False, repr=False, eq=False)(cls)
        cls._public_names = tuple(field.name for field in fields_of(cls) if not _is_internal(field))

    def __init__(self, **values: Any) -> None:
        for field in fields_of(self):
            value = values.pop(field.name) if field.name in values else default_of(field)
            if value is dataclasses.MISSING:
                raise TypeError(f"{type(self).__name__} needs `{field.name}`")
            self.__dict__[field.name] = value
        if values:
            raise TypeError(f"{type(self).__name__} has no field `{min(values)}`")

    def __setattr__(self, name: str, value: object) -> None:
        raise dataclasses.FrozenInstanceError(f"cannot assign to field {name!r}")

    def __repr__(self) -> str:
        pairs = (f"{name}={value!r}" for name, value in self._items())
        return f"{type(self).__name__}({', '.join(pairs)})"

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and self._items() == other._items()

    def __hash__(self) -> int:
        return hash(self._items())

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form, in which an absent value is an absent key."""
        return {key_of(name): plain(value) for name, value in self._items() if value is not None}

    def _items(self) -> tuple[tuple[str, Any], ...]:
        return tuple((name, getattr(self, name)) for name in self._public_names)


def fields_of(shape: Any) -> tuple[dataclasses.Field[Any], ...]:
    return dataclasses.fields(shape)


def default_of(field: dataclasses.Field[Any]) -> Any:
    """Return a field's default, or `dataclasses.MISSING`."""
    if field.default_factory is dataclasses.MISSING:
        return field.default
    return field.default_factory()


def plain(value: Any) -> Any:
    """Return `value` as JSON data: a shape as a dict, a tuple as a list, an enum as a string."""
    if isinstance(value, str):
        return str(value)
    if isinstance(value, int | float):
        return value
    if isinstance(value, Shape):
        return value.to_dict()
    if isinstance(value, Mapping):
        return {key: plain(item) for key, item in value.items()}
    return [plain(item) for item in value]


class Internal:
    """An annotation for a field that only our code uses: it is in no JSON, schema or comparison."""

    def __get_pydantic_core_schema__(self, source: Any, handler: Any) -> dict[str, Any]:
        return {"type": "any"}

    def __get_pydantic_json_schema__(self, schema: Any, handler: Any) -> dict[str, Any]:
        # Only pydantic calls this, so it is loaded already.
        from pydantic_core import PydanticOmit

        raise PydanticOmit


def _is_internal(field: dataclasses.Field[Any]) -> bool:
    annotations = getattr(field.type, "__metadata__", ())
    return any(isinstance(annotation, Internal) for annotation in annotations)


class Limits:
    """An annotation with pydantic's constraints, such as `Limits(ge=1)`."""

    def __init__(self, **constraints: object) -> None:
        self.constraints = constraints

    def __get_pydantic_core_schema__(self, source: Any, handler: Any) -> dict[str, Any]:
        return {**handler(source), **self.constraints}


class Expected:
    """An annotation that says in words what the constraints before it want."""

    def __init__(self, words: str) -> None:
        self.words = words

    def __get_pydantic_core_schema__(self, source: Any, handler: Any) -> dict[str, Any]:
        return {
            "type": "custom-error",
            "schema": handler(source),
            "custom_error_type": "unexpected_value",
            "custom_error_message": f"Input should be {self.words}",
        }


class ByKind:
    """An annotation for a union of shapes that their `kind` tells apart."""

    def __get_pydantic_core_schema__(self, source: Any, handler: Any) -> dict[str, Any]:
        choices = {shape.kind: handler.generate_schema(shape) for shape in get_args(source)}
        return {"type": "tagged-union", "discriminator": "kind", "choices": choices}


ID_PATTERN = "[a-z0-9][a-z0-9._-]*"
ID_IN_WORDS = "lower-case letters and digits, with `.`, `_` or `-` after the first"

Id = Annotated[
    str,
    Limits(pattern=f"^{ID_PATTERN}$", max_length=200),
    Expected(f"up to 200 {ID_IN_WORDS}"),
]
Words = Annotated[str, Limits(min_length=1, strip_whitespace=True)]
Count = Annotated[int, Limits(ge=0, le=2**53)]
Positive = Annotated[int, Limits(ge=1)]
