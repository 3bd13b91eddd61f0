"""JSON Schemas of the answers as `to_dict()` gives them: a key with a default is never null."""

from typing import Any

from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue


class _WithoutNulls(GenerateJsonSchema):
    """Describes a field that defaults to None as optional, and every other as required."""

    def default_schema(self, schema: Any) -> JsonSchemaValue:
        inner = schema["schema"]
        if inner["type"] == "nullable":
            inner = inner["schema"]
        return self.generate_inner(inner)

    def field_is_required(self, field: Any, total: bool) -> bool:
        schema = field["schema"]
        return "default" not in schema or schema["default"] is not None

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False


def schema_of(answer: type, references: str = "#/$defs/{model}") -> dict[str, Any]:
    return TypeAdapter(answer).json_schema(schema_generator=_WithoutNulls, ref_template=references)
