"""A view as what has changed in it: a JSON Patch (RFC 6902) that replaces whole fields.

A merge patch would be shorter, but cannot set a field to null.
"""

from collections.abc import Mapping

Fields = Mapping[str, object]
Patch = list[dict[str, object]]


def patch_between(before: Fields, after: Fields) -> Patch:
    """Made from two views of one viewer, so it can tell them nothing that those do not."""
    if before.keys() != after.keys():
        return [{"op": "replace", "path": "", "value": after}]
    return [
        {"op": "replace", "path": f"/{name}", "value": value}
        for name, value in after.items()
        if value is not (was := before[name]) and value != was
    ]
