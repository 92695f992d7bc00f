"""Writes the TypeScript client's methods.ts, with a method for each request that needs no logic."""

from .schema import NOTICE, Member, Schema
from .typescript_types import documented

# Client, RemoteWorld and MatchClient give these a form of their own.
HAND_WRITTEN = {"Hello", "CreateWorld", "ListWorlds", "ForkWorld", "DestroyWorld", "Step", "Cancel",
                "ReadState", "LoadSnapshot", "Subscribe", "Invite", "Revoke", "Rewind", "Confirm",
                "JoinMatch", "Exchange", "ReportState", "SubscribeResults"}
# These are of use with no field given, so their argument may be left out.
OPTIONAL = {"StartMatch", "EnterMatch", "LeaveMatch", "ReleaseWorld", "ReadRulesMemory",
            "ListResults", "ListRecordings", "Drain"}

HEAD = f'''// {NOTICE}
import type * as Input from "./input.js";
import type * as Output from "./output.js";
import type {{ Answers, Requests }} from "./requests.js";

/** The methods of RemoteWorld that only pass their argument on. */
export abstract class RequestMethods {{
  abstract call<Operation extends keyof Requests>(operation: Operation,
    request: Requests[Operation]): Promise<Answers[Operation]>;
'''

SERVER_HEAD = '''}

/** The methods of Client that only pass their argument on to the server as a whole. */
export abstract class ServerMethods {
  abstract call<Operation extends keyof Requests>(world: string, operation: Operation,
    request: Requests[Operation]): Promise<Answers[Operation]>;
'''


def method(schema: Schema, request: Member, reply: str, world: str) -> str:
    keys = [key.name for key in schema.keys_of(request.type)]
    if not keys:
        parameter, fields = "", "{}"
    elif keys in (["name"], ["world"]):
        parameter, fields = f"{keys[0]}: string", f"{{ {keys[0]} }}"
    else:
        default = " = {}" if request.name in OPTIONAL else ""
        parameter, fields = f"request: Input.{request.type}{default}", "request"
    head = f"{request.name[0].lower()}{request.name[1:]}({parameter})"
    call = f'this.call({world}"{request.key}", {fields})'
    code = (f"async {head}: Promise<void> {{\n    await {call};\n  }}" if reply == "Done" else
            f"{head}: Promise<Output.{reply}> {{\n    return {call};\n  }}")
    return "\n" + documented(schema[request.type].comment, code, "  ")


def write(schema: Schema) -> str:
    classes = ((HEAD, schema.world_requests(), ""), (SERVER_HEAD, schema.server_requests(), '"", '))
    return "".join(head + "".join(method(schema, request, reply, world)
                                  for request, reply, _ in requests
                                  if request.name not in HAND_WRITTEN)
                   for head, requests, world in classes) + "}\n"
