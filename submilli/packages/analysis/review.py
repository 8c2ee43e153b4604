"""Everything that a build learns about a Package: its API, its capabilities and its warnings."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from attrs import evolve

from submilli.lang.syntax import nodes as ast
from submilli.lang.syntax.diagnostics import Diagnostic
from submilli.packages import signatures
from submilli.packages.analysis.checks import check_warnings
from submilli.packages.analysis.demands import demands
from submilli.packages.analysis.documentation import documentation_warnings
from submilli.packages.analysis.typed import Inspector, TypedModule
from submilli.packages.linker import Linker
from submilli.packages.outline import Routine, documented_parameters, is_public
from submilli.packages.source import SourceLibrary
from submilli.packages.tags import Binding, tags_of
from submilli.policy.capabilities import Capability, Field, PackageFacts, Requirement

Modules = Mapping[str, TypedModule]


class Review(NamedTuple):
    facts: PackageFacts
    declarations: str
    warnings: list[Diagnostic]


def review(library: SourceLibrary, linker: Linker) -> Review:
    """Raises `CompileError`."""
    modules = Inspector(linker).modules(library)
    public = _public_routines(library, modules)
    warnings = list(documentation_warnings(library, modules, public))
    requires = set()
    for module in modules.values():
        warnings += module.warnings
        warnings += check_warnings(module, public)
        requires |= _requirements(module, warnings)
    ordered = sorted(requires, key=lambda each: (each.capability, each.filter or ""))
    distinct = {(each.source.name, each.start, each.message): each for each in warnings}
    return Review(
        PackageFacts(library.name, _provided(public), tuple(ordered), library.dependencies),
        signatures.declarations(library, lambda path, node: modules[path].type_text(node)),
        [distinct[key] for key in sorted(distinct)],
    )


def _public_routines(library: SourceLibrary, modules: Modules) -> dict[Routine, TypedModule]:
    """Exported functions, then the public methods that exported classes have or inherit."""
    held: dict[ast.Declaration, list[Routine]] = {}
    for module in modules.values():
        for routine in module.routines:
            held.setdefault(routine.holder, []).append(routine)
    functions, methods = {}, {}
    for declared in library.outline.public():
        for routine in held.get(declared.statement, ()):
            if routine.member is None and routine.name == declared.name.name:
                functions[routine] = modules[declared.module]
        for ancestor in library.outline.lineage(declared):
            for routine in held.get(ancestor.statement, ()):
                if routine.member and is_public(routine.member):
                    methods[routine] = modules[ancestor.module]
    return functions | methods


def _provided(public: Mapping[Routine, TypedModule]) -> tuple[Capability, ...]:
    summaries: dict[str, str] = {}
    fields: dict[str, dict[str, Field]] = {}
    for routine, module in public.items():
        for comment in routine.comments:
            for tag in tags_of(comment):
                summaries[tag.name] = summaries.get(tag.name) or comment.summary
                merged = fields.setdefault(tag.name, {})
                for binding in tag.bindings:
                    merged.setdefault(binding.field, _field(module, routine, binding))
    return tuple(
        Capability(name, summaries[name], tuple(each for _, each in sorted(fields[name].items())))
        for name in sorted(fields)
    )


def _field(module: TypedModule, routine: Routine, binding: Binding) -> Field:
    field = Field(binding.field, binding.type)
    if not binding.path or binding.path[0] not in routine.parameters:
        return field
    name, path = binding.path[0], binding.path[1:]
    if not path:
        described = dict(documented_parameters(routine.comments))
        field = evolve(field, description=described.get(name, ""))
    found = module.field_type(routine.function, routine.parameters.index(name), path)
    return evolve(field, type=found[0], optional=found[1]) if found else field


def _requirements(module: TypedModule, warnings: list[Diagnostic]) -> set[Requirement]:
    found = set()
    for use in module.uses.values():
        for demand in demands(module, use):
            found.add(Requirement(demand.capability, demand.filter))
            warnings += _doubts(module, use.callee.routine.name, demand.doubts)
    return found


def _doubts(module: TypedModule, name: str, doubts: Mapping[str, ast.Expr]) -> Iterator[Diagnostic]:
    for field, argument in doubts.items():
        advice = "pass a literal or a top-level constant, or narrow the rule in the Blueprint"
        if field == "host":
            advice = "start the URL with a literal or constant that reaches the `/` after the host"
        message = (
            f"cannot determine `{field}` for `{name}` at build time, so the derived rule allows any"
        )
        yield module.warning(argument, "unknown-field", message, advice)
