"""The schemas' declarations, in the form from which every output is written."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

NOTICE = "Written by scripts/generate from the schemas. Do not edit."

# The scalars that the clients support, with their codes in Python's module `struct`.
SCALARS = {"bool": "?", "uint8": "B", "uint16": "H", "uint32": "I", "uint64": "Q", "int64": "q",
           "float": "f", "double": "d"}

Default = bool | int | float | str | None


class SchemaError(Exception):
    """The schemas cannot be read, or they break a rule that the generated code relies on."""


def snake_case(name: str) -> str:
    rest = "".join(f"_{letter}" if letter.isupper() else letter for letter in name[1:])
    return (name[0] + rest).lower()


@dataclass
class Member:
    """A field of a table or a struct, a value of an enum, or a member of a union."""

    name: str
    # For a list, this is the type of its items.
    type: str
    comment: str
    # The slot in a table, the byte offset in a struct, or the value in an enum or a union.
    number: int
    is_list: bool = False
    # An enum's default is a key. Only a scalar or an enum that is not optional has a default.
    default: Default = None
    attributes: dict[str, str] = field(default_factory=dict)
    # For a member of a union, this is the union's name.
    union: str = ""

    @property
    def key(self) -> str:
        """The name as JSON spells it."""
        return snake_case(self.name)

    @property
    def notable_default(self) -> Default:
        """The default, unless it is a number's 0: reflection cannot tell that from none given."""
        return self.default if isinstance(self.default, bool) else self.default or None


@dataclass
class Declaration:
    """A table, a struct, an enum or a union."""

    kind: str
    namespace: str
    name: str
    comment: str
    attributes: dict[str, str]
    members: list[Member]
    # An enum has a scalar type, and a struct has a size and an alignment in bytes.
    scalar: str = ""
    size: int = 0
    alignment: int = 0


class Schema(dict[str, Declaration]):
    """Declarations by their names, in alphabetical order."""

    def kind(self, name: str) -> str:
        return self[name].kind if name in self else ""

    def of_kind(self, kind: str) -> list[Declaration]:
        return [declared for declared in self.values() if declared.kind == kind]

    def is_tuple(self, name: str) -> bool:
        """Whether the type is a struct of plain numbers, which JSON writes as an array."""
        return self.kind(name) == "struct" and all(
            member.type in SCALARS and member.type != "bool" for member in self[name].members)

    def keys_of(self, table: str) -> list[Member]:
        """A table's JSON keys, where a union's members and an inline table's keys replace it."""
        keys = []
        for member in self[table].members:
            if self.kind(member.type) == "union":
                keys += [replace(choice, name=choice.key) for choice in self[member.type].members]
            else:
                is_inline = "json_inline" in member.attributes
                keys += self.keys_of(member.type) if is_inline else [member]
        return keys

    def reachable(self, roots: list[str], seen: set[str]) -> Iterator[Declaration]:
        """Yields the roots and all that they use, depth first, but none that `seen` has."""
        for name in roots:
            if name in self and name not in seen:
                seen.add(name)
                yield self[name]
                yield from self.reachable([member.type for member in self[name].members], seen)

    def used_by(self, *roots: str) -> "Schema":
        used = {declared.name for declared in self.reachable(list(roots), set())}
        return Schema({name: declared for name, declared in self.items() if name in used})

    def requests(self) -> Iterator[tuple[Member, str, str]]:
        """Yields each member of Operation, with the names of its reply and its least role."""
        choices = {"reply": "Outcome", "least_role": "Role"}
        for member in self["Operation"].members:
            stated = self[member.type].attributes
            for attribute, holder in choices.items():
                if stated.get(attribute) not in [choice.name for choice in self[holder].members]:
                    raise SchemaError(f"the request {member.type} needs the attribute "
                                      f'({attribute}: "NAME"), with a NAME from {holder}')
            yield member, stated["reply"], stated["least_role"]

    def requests_marked(self, attribute: str) -> list[Member]:
        """Returns the members of Operation whose tables have an attribute, such as for_server."""
        return [member for member in self["Operation"].members
                if attribute in self[member.type].attributes]

    def world_requests(self) -> Iterator[tuple[Member, str, str]]:
        """Yields those of the requests that are not for the server as a whole."""
        return (each for each in self.requests()
                if "for_server" not in self[each[0].type].attributes)

    def server_requests(self) -> Iterator[tuple[Member, str, str]]:
        """Yields the requests for the server as a whole that a client may send."""
        offered = [member for member in self.requests_marked("for_server")
                   if member not in self.requests_marked("between_servers")]
        return (each for each in self.requests() if each[0] in offered)

    def pushes(self) -> list[Member]:
        return [member for member in self["Outcome"].members
                if "push" in self[member.type].attributes]

    def unions_of_non_tables(self) -> list[str]:
        return [union.name for union in self.of_kind("union")
                if any(self.kind(member.type) != "table" for member in union.members)]

    def check_types(self) -> None:
        """Raises SchemaError for anything that a client or the C++ JSON reader would get wrong."""
        if unions := self.unions_of_non_tables():
            raise SchemaError(f"the union {unions[0]} may hold only tables")
        for name, declared in self.items():
            for member in declared.members if declared.kind in ("table", "struct") else []:
                if member.type not in (*self, *SCALARS, "string"):
                    raise SchemaError(f"{name}.{member.name}: no client supports {member.type}")
                is_long = member.type == "uint64" and int(member.default or 0) >= 2 ** 63
                wanted = str(member.default) if is_long else None
                if member.attributes.get("long_default") != wanted:
                    raise SchemaError(f"{name}.{member.name} " + (
                        f'needs the attribute (long_default: "{wanted}")' if is_long else
                        "has a long_default, but its default is below 2^63"))
