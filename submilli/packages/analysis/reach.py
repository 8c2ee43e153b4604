"""The gated operations that a program can reach, found before it runs.

Code is reached when reached code names it, and a class is reached as a whole. So an operation may
be listed that no run performs.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from attrs import frozen

from submilli.lang.syntax import nodes as ast
from submilli.lang.syntax.nodes.base import walk
from submilli.lang.syntax.source import Source
from submilli.packages.analysis.checks import literal_name
from submilli.packages.analysis.constants import Constants
from submilli.packages.analysis.demands import demands
from submilli.packages.analysis.typed import Inspector, TypedModule, Use
from submilli.packages.linker import Linker
from submilli.packages.outline import Declared, Foreign, Namespace, Target, function_value
from submilli.packages.source import ENTRY, SourceLibrary
from submilli.packages.tags import UNKNOWN
from submilli.policy import MAIN
from submilli.policy.contexts import Copier
from submilli.policy.foresight import can_allow

_Code = tuple[TypedModule, ast.Node]


@frozen
class Operation:
    """A call of `capability` that would be judged under the rules of `caller`.

    `line` is in the program, also if a Package makes the call. `fields` are those that are known
    already. It is not `possible` if the Blueprint denies it whatever the rest turn out to be.
    """

    line: int
    caller: str
    capability: str
    fields: Mapping[str, Any]
    possible: bool


def operations(program: Source, linker: Linker) -> list[Operation]:
    """In the order of their lines. Raises `CompileError`."""
    library = _Program(MAIN, "", {ENTRY: program}, linker.blueprint.packages)
    search = _Search(Inspector(linker))
    module = search.inspector.modules(library)[ENTRY]
    found: list[Operation] = []
    main = library.outline.names(ENTRY).get("main", [])
    for place, node in search.reached([*search.start_up(module), *search.code(library, main)]):
        line = place.source.line(node.start)
        here = list(search.calls(place, node, MAIN))
        tagged = {call[:2] for call in here}
        here += (call for call in search.beyond(place, node) if call[:2] not in tagged)
        for caller, capability, fields in here:
            possible = can_allow(linker.blueprint, caller, capability, fields)
            plain = Copier(str).members(fields)
            found.append(Operation(line, caller, capability, plain, possible))
    distinct = {repr(each): each for each in found}
    return sorted(distinct.values(), key=lambda each: each.line)


class _Program(SourceLibrary):
    is_program = True


_Call = tuple[str, str, dict[str, Any]]


class _Search:
    def __init__(self, inspector: Inspector) -> None:
        self.inspector = inspector
        self._entered: dict[tuple[str, Foreign], list[_Call]] = {}

    def start_up(self, module: TypedModule) -> Iterator[_Code]:
        """What runs when the module loads."""
        for statement in module.tree.body:
            if isinstance(statement, ast.VariableDeclaration):
                declarators = statement.declarators
                yield from ((module, each) for each in declarators if not function_value(each))
            elif isinstance(statement, ast.ClassDeclaration):
                for member in statement.definition.members:
                    if member.kind == "static-block" or (
                        member.value and "static" in member.modifiers
                    ):
                        yield module, member
            elif not isinstance(statement, ast.Declaration):
                yield module, statement

    def code(self, library: SourceLibrary, targets: Iterable[Target]) -> Iterator[_Code]:
        for target in targets:
            if isinstance(target, Declared):
                module = self.inspector.modules(library)[target.module]
                yield module, target.declarator or target.statement
            elif isinstance(target, Namespace):
                yield from self.code(library, library.outline.public(target.module))

    def reached(self, roots: list[_Code]) -> Iterator[_Code]:
        """Every node of the roots, and of the code in the same Package that they lead to."""
        seen = set()
        for module, root in roots:
            if root not in seen:
                seen.add(root)
                for node in walk(root):
                    yield module, node
                    roots += self.code(module.library, self._named(module, node))

    def calls(self, module: TypedModule, node: ast.Node, user: str) -> Iterator[_Call]:
        """The gated calls at `node`, in code that `user` has called."""
        use, owner = module.uses.get(node), module.library.name
        if use is None:
            return
        if not use.is_check:
            # A caller that has rules for `http.request` is judged by them instead of the method's.
            rules = self.inspector.linker.blueprint.rules_for(owner, "http.request")
            renamed = bool(rules) and use.is_of("submilli:http", "request")
            for name, known, _ in demands(module, use):
                if renamed:
                    name, known = "http.request", known | {"method": name.partition(".")[2].upper()}
                yield owner, name, known
        elif use.call and (capability := literal_name(use.call)):
            yield user, capability, _payload(module, use)

    def beyond(self, module: TypedModule, node: ast.Node) -> Iterator[_Call]:
        """The gated calls in the other Package that `node` imports or names."""
        targets = self._named(module, node)
        if isinstance(node, ast.Import | ast.Export) and node.module:
            targets = [Foreign(str(node.module.value), "")]
        for target in targets:
            if isinstance(target, Foreign):
                yield from self._enter(module.library.name, target)

    def _enter(self, user: str, target: Foreign) -> list[_Call]:
        """The calls behind an export. Behind the name `""` is the Package's start-up."""
        library = self.inspector.linker.libraries.get(target.specifier)
        if (user, target) not in self._entered:
            calls = self._entered[user, target] = []
            if isinstance(library, SourceLibrary):
                named = _exported(library, target.name)
                roots = list(self.code(library, named))
                if not target.name:
                    modules = self.inspector.modules(library).values()
                    roots = [code for module in modules for code in self.start_up(module)]
                for each in named:
                    if isinstance(each, Foreign):
                        calls += self._enter(user, each)
                for module, node in self.reached(roots):
                    calls += self.calls(module, node, user if target.name else MAIN)
                    calls += self.beyond(module, node)
        return self._entered[user, target]

    def _named(self, module: TypedModule, node: ast.Node) -> list[Target]:
        """The top-level things that `node` stands for. `fs` in `fs.read` is not all of `fs`."""
        name = node.object if isinstance(node, ast.Member) else node
        if not isinstance(name, ast.Name) or module.scopes.declaration(name):
            return []
        parent, outline = module.scopes.parent[name], module.library.outline
        if isinstance(parent, ast.Specifier):
            return []
        member = outline.resolve(module.path, parent) if isinstance(parent, ast.Member) else []
        if node is name:
            return [] if member else outline.resolve(module.path, name)
        return member


def _exported(library: SourceLibrary, name: str) -> list[Target]:
    """A name that the Package does not have may come through its `export *` of another."""
    exports = library.outline.exports()
    if name in exports:
        return exports[name]
    if name in ("*", "default"):
        return [target for targets in exports.values() for target in targets]
    return [Foreign(each[2:], name) for each in exports if each.startswith("* ")]


def _payload(module: TypedModule, use: Use) -> dict[str, Any]:
    payload = use.call and use.call.arguments[-1]
    if not isinstance(payload, ast.ObjectLiteral):
        return {}
    keys = [each.key for each in payload.properties if isinstance(each, ast.Property)]
    values = {key: Constants(module).value(payload, (key,)) for key in keys if isinstance(key, str)}
    return {key: value for key, value in values.items() if value is not UNKNOWN}
