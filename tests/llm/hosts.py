"""How real hosts differ, for `Endpoint(..., host=...)`: what each refuses, and in which words.

These follow the errors that the hosts' users have published. Ollama's were seen on its 0.24.
A host is a function from a request's body to its refusal, or to None if it takes the request.
"""

import json
import re

SMALL_CONTEXT = 4096


def cap(body):
    return body.get("max_tokens") or body.get("max_completion_tokens")


def prompt_tokens(body):
    """About what a tokenizer with a small vocabulary counts. A tool's schema is part of the prompt."""
    text = "".join(message["content"] for message in body["messages"]) + json.dumps(body.get("tools", ""))
    return len(re.findall(r"[a-z]{1,6}|[A-Z][a-z]{0,4}|[^ ]", text)) + 5 * len(body["messages"])


def parts(schema):
    """A schema and every schema within it."""
    if schema:
        yield schema
        for inner in *schema.get("properties", {}).values(), *schema.get("anyOf", ()), schema.get("items"):
            yield from parts(inner)


def _format(body):
    return body.get("response_format", {}).get("type")


def _schemas(body):
    return list(parts(body.get("response_format", {}).get("json_schema", {}).get("schema")))


def _first_keyword(body, *keywords):
    return next((keyword for part in _schemas(body) for keyword in keywords if keyword in part), None)


def _error(message, **more):
    return {"error": {"message": message, "type": "invalid_request_error", **more}}


def openai(body):
    """One of its reasoning models."""
    if "max_tokens" in body:
        return _error(
            "Unsupported parameter: 'max_tokens' is not supported with this model. "
            "Use 'max_completion_tokens' instead.",
            param="max_tokens",
        )
    if body.get("temperature", 1) != 1:
        return _error("Unsupported value: 'temperature' does not support that with this model.")
    if body.get("reasoning_effort") == "none":
        return _error("Unsupported value: 'reasoning_effort' does not support 'none' with this model.")
    if keyword := _first_keyword(body, "oneOf", "allOf", "default", "prefixItems"):
        return _error(f"Invalid schema for response_format: '{keyword}' is not permitted.")
    for part in _schemas(body):
        closed = part.get("additionalProperties") is False and part.get("required") == [*part["properties"]]
        if part.get("type") == "object" and not closed:
            return _error("Invalid schema for response_format: 'required' must include every key.")
    return None


def anthropic(body):
    if "temperature" in body:
        return _error("`temperature` is deprecated for this model.")
    if _format(body) == "json_object":
        return _error("response_format.type: Input should be 'json_schema'")
    if keyword := _first_keyword(body, "maxItems", "minimum", "maximum", "minLength", "maxLength"):
        return _error(f"output_config.format.schema: property '{keyword}' is not supported")
    if (unions := sum("anyOf" in part or isinstance(part["type"], list) for part in _schemas(body))) > 16:
        return _error(f"Schemas contains too many parameters with union types ({unions}; limit: 16).")
    return None


def openrouter(body):
    """In front of Claude, and of its unpublished limit on a grammar's size."""
    refusal = anthropic(body) or (len(_schemas(body)) > 50 and _error("The compiled grammar is too large."))
    if refusal:
        return {"error": {"message": "Provider returned error", "metadata": {"raw": json.dumps(refusal)}}}
    return None


def gemini(body):
    if _first_keyword(body, "maxItems"):
        return [_error("The specified schema produces a constraint that has too many states for serving.")]
    if any(not (isinstance(each, str) and each) for part in _schemas(body) for each in part.get("enum", ())):
        return [_error("enum[0]: cannot be empty")]
    return None


def deepseek(body):
    if _format(body) == "json_schema":
        return _error("This response_format type is unavailable now")
    if _format(body) == "json_object" and "json" not in json.dumps(body["messages"]).lower():
        return _error("Prompt must contain the word 'json' to use 'response_format' of type 'json_object'.")
    if isinstance(body.get("tool_choice"), dict):
        return _error("Thinking mode does not support this tool_choice")
    if (cap(body) or 0) > 8192:
        return _error("Invalid max_tokens value, the valid range of max_tokens is [1, 8192]")
    return None


def ollama(body):
    """Past its context it refuses nothing, and drops the oldest turns: `Endpoint` does that."""
    if "tools" in body:
        return _error("registry.ollama.ai/library/mock:latest does not support tools")
    return None


def lmstudio(body):
    if _format(body) == "json_object":
        return {"error": "'response_format.type' must be 'json_schema' or 'text'"}
    if isinstance(body.get("tool_choice"), dict):
        return {"error": "Invalid tool_choice type: 'object'. Supported string values: none, auto, required"}
    return llamacpp(body)


def llamacpp(body):
    if (size := prompt_tokens(body)) > SMALL_CONTEXT:
        return _error(f"request ({size} tokens) exceeds the available context size ({SMALL_CONTEXT} tokens)")
    return None


def vllm(body):
    if (size := prompt_tokens(body)) + (cap(body) or 0) > SMALL_CONTEXT:
        return _error(
            f"'max_tokens' or 'max_completion_tokens' is too large: {cap(body)}. This model's maximum "
            f"context length is {SMALL_CONTEXT} tokens and your request has {size} input tokens."
        )
    return None


ALL = [openai, anthropic, openrouter, gemini, deepseek, ollama, lmstudio, llamacpp, vllm]
