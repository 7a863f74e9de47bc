"""Adds to the OpenAPI schema the answers that any route may give."""

from typing import Any

from hangtime.api.problems import MEDIA_TYPE

PROBLEM = {
    "type": "object",
    "description": "RFC 9457 problem details.",
    "required": ["type", "title", "status", "detail"],
    "properties": {
        "type": {"type": "string"},
        "title": {"type": "string"},
        "status": {"type": "integer"},
        "detail": {"type": "string", "description": "What is wrong, in words."},
        "errors": {"type": "object", "description": "The messages for each field or parameter."},
    },
}


def add_shared_responses(result: dict[str, Any], **unused: Any) -> dict[str, Any]:
    result["components"]["schemas"]["Problem"] = PROBLEM
    wait = {"description": "Seconds to wait.", "required": True, "schema": {"type": "integer"}}
    for route in result["paths"].values():
        for method, operation in route.items():
            shared = {
                "429": _problem("Past the rate limit.") | {"headers": {"Retry-After": dict(wait)}},
                "4XX": _problem("Refused. `detail` says why."),
                "5XX": _problem("The server failed, or cannot reach its database or storage."),
            }
            if csv := operation["responses"].get("200", {}).get("content", {}).get("text/csv"):
                csv["schema"] = {"type": "string", "description": "The fields of `results`, a row each."}
            if method == "get":
                shared["304"] = {"description": "Unchanged since the ETag in `If-None-Match`."}
            operation["responses"] = dict(sorted((shared | operation["responses"]).items()))
    return result


def _problem(description: str) -> dict[str, Any]:
    content = {MEDIA_TYPE: {"schema": {"$ref": "#/components/schemas/Problem"}}}
    return {"description": description, "content": content}
