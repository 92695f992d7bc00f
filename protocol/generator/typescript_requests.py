"""Writes the TypeScript client's requests.ts, which pairs each request with its reply."""

from .schema import NOTICE, Schema, snake_case


def write(schema: Schema) -> str:
    def each(value: str) -> str:
        return "".join(f"  {request.key}: {value.format(request.type, reply, snake_case(reply))}\n"
                       for request, reply, _ in schema.requests())

    return f'''// {NOTICE}
import type * as Input from "./input.js";
import type * as Output from "./output.js";

export interface Requests {{
{each("Input.{0};")}}}

export interface Answers {{
{each("Output.{1};")}}}

export const answerKeys = {{
{each('"{2}",')}}} as const;
'''
