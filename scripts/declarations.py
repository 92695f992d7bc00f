"""Reads the declarations of protocol/schema/, with their comments."""

import re
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent

DECLARATION = re.compile(
    r"((?:^///.*\n)*)^(table|struct|enum|union) (\w+)[^{\n]*\{((?:[^}/]|//.*|/)*)\}", re.MULTILINE)
MEMBER = re.compile(r"(\w+)\s*(?::\s*([\w\[\]]+))?\s*(?:=\s*([^\s(]+))?\s*(\(.*\))?")


@dataclass
class Member:
    name: str
    type: str
    default: str
    inline: bool
    comment: str


@dataclass
class Declaration:
    kind: str
    name: str
    comment: str
    members: list[Member] = field(default_factory=list)


Schema = dict[str, Declaration]


def snake_case(name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "_", name).lower()


def read_members(body: str) -> list[Member]:
    members: list[Member] = []
    comment: list[str] = []
    for line in map(str.strip, body.splitlines()):
        if line.startswith("//"):
            comment.append(line.lstrip("/ "))
            continue
        for text in re.split(r"[;,](?![^(]*\))", line):
            if match := MEMBER.fullmatch(text.strip()):
                name, type_name, default, attributes = match.groups("")
                members.append(Member(name, type_name or name, default,
                                      "json_inline" in attributes, " ".join(comment)))
                comment = []
    return members


def read_schemas() -> Schema:
    schema: Schema = {}
    for path in sorted((ROOT / "protocol/schema").glob("*.fbs")):
        for comment, kind, name, body in DECLARATION.findall(path.read_text(encoding="utf-8")):
            text = " ".join(line.lstrip("/ ") for line in comment.splitlines())
            schema[name] = Declaration(kind, name, text, read_members(body))
    return schema
