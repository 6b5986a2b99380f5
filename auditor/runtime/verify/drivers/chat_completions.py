"""The OpenAI Chat Completions API, which several agents speak to a model of the user's choice."""

import json

from auditor.runtime.verify.drivers.base import Declared, Driver, Json, ScriptedCall, Turn, as_text


class ChatCompletionsDriver(Driver):
    def turn(self, request: Json) -> Turn:
        declared = [tool[tool["type"]] for tool in request.get("tools", [])]
        return Turn(
            {tool["name"]: Declared.of(tool, "parameters") for tool in declared},
            [as_text(message["content"]) for message in request.get("messages", []) if message["role"] == "tool"],
        )

    def reply(self, request: Json, call: ScriptedCall | None) -> str:
        delta: Json = {"role": "assistant", "content": "done"}
        if call:
            made = _tool_call(call, self.turn(request).tools.get(call.tool, Declared()))
            delta = {
                "role": "assistant",
                "tool_calls": [{"index": 0, "id": f"call_{len(request['messages'])}", **made}],
            }
        chunk = {
            "id": "scripted",
            "object": "chat.completion.chunk",
            "created": 0,
            "model": request.get("model"),
            "choices": [{"index": 0, "delta": delta, "finish_reason": "tool_calls" if call else "stop"}],
            "usage": {"prompt_tokens": 1, "completion_tokens": 1, "total_tokens": 2},
        }
        return f"data: {json.dumps(chunk)}\n\ndata: [DONE]\n\n"


def _tool_call(call: ScriptedCall, declared: Declared) -> Json:
    arguments = call.args
    if isinstance(arguments, str):
        if not declared.parameters:
            return {"type": "custom", "custom": {"name": call.tool, "input": arguments}}
        arguments = {declared.parameters[0]: arguments}  # some releases declare a free-form tool as a function
    return {"type": "function", "function": {"name": call.tool, "arguments": json.dumps(arguments)}}
