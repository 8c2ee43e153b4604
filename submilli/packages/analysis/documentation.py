"""Warnings about doc comments, which are all that a model learns of a Package's functions."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from submilli.lang.syntax import nodes as ast
from submilli.lang.syntax.diagnostics import Diagnostic
from submilli.lang.syntax.doc_comments import DocComment, parse_doc_comment
from submilli.packages.analysis.typed import TypedModule
from submilli.packages.outline import Routine, members_of, split_parameter_tag
from submilli.packages.source import SourceLibrary

_RETURNS = ("returns", "return")
_KNOWN_TAGS = ("param", *_RETURNS, "capability", "throws", "throw", "deprecated", "example")


def documentation_warnings(
    library: SourceLibrary,
    modules: Mapping[str, TypedModule],
    public: Mapping[Routine, TypedModule],
) -> Iterator[Diagnostic]:
    exported = list(library.outline.public())
    commented = {
        (each.module, each.name.name) for each in exported if each.statement.doc is not None
    }
    for path, statement, name, _ in exported:
        module = modules[path]
        if (path, name.name) not in commented:
            commented.add((path, name.name))
            advice = "put a `/** ... */` comment directly above it: the model reads it"
            message = f"the export `{name.name}` has no doc comment"
            yield module.warning(name, "undocumented", message, advice)
        if isinstance(statement, ast.InterfaceDeclaration):
            for member in statement.members:
                if member.kind == "method" and member.function and member.doc is not None:
                    comment = parse_doc_comment(module.source, member.doc)
                    yield from _function_warnings(module, member.function, comment)
    for routine, module in public.items():
        for comment in routine.comments:
            function = next(each for each in routine.functions if each.end > comment.end)
            yield from _function_warnings(module, function, comment)
    for module in modules.values():
        yield from _stray_tags(module)


def _stray_tags(module: TypedModule) -> Iterator[Diagnostic]:
    for statement in module.tree.body:
        for holder in (statement, *members_of(statement)):
            if (
                not isinstance(holder, ast.Declaration | ast.MemberDeclaration)
                or holder.doc is None
            ):
                continue
            is_property = isinstance(holder, ast.MemberDeclaration) and holder.kind == "property"
            for tag in parse_doc_comment(module.source, holder.doc).tags:
                if tag.name not in _KNOWN_TAGS:
                    advice = f"the tags are {', '.join(f'`@{each}`' for each in _KNOWN_TAGS)}"
                    yield module.warning(tag, "doc-tag", f"unknown doc tag `@{tag.name}`", advice)
                elif is_property and tag.name in ("param", *_RETURNS):
                    message = f"`@{tag.name}` does not apply to a property"
                    yield module.warning(tag, "doc-tag", message, "remove it")


def _function_warnings(
    module: TypedModule, function: ast.Function, comment: DocComment
) -> Iterator[Diagnostic]:
    if function.kind in ("get", "set"):
        return
    yield from _parameter_warnings(module, function, comment)
    written = function.return_type
    if function.kind == "constructor" or (
        isinstance(written, ast.TypePredicate) and written.asserts
    ):
        result = "void"
    else:
        result = (
            module.source.text[written.start : written.end]
            if written
            else module.type_text(function)
        )
    tag = next((each for each in comment.tags if each.name in _RETURNS), None)
    if tag and result == "void":
        message = "`@returns` is on a function that returns `void`"
        yield module.warning(tag, "doc-returns", message, "remove it")
    elif not tag and result not in ("void", "never"):
        message = "the doc comment is missing `@returns`"
        yield module.warning(comment, "doc-returns", message, "say what the result is")


def _parameter_warnings(
    module: TypedModule, function: ast.Function, comment: DocComment
) -> Iterator[Diagnostic]:
    names = [p.target.name if isinstance(p.target, ast.Name) else None for p in function.parameters]
    tags = [(split_parameter_tag(tag.text)[0], tag) for tag in comment.tags if tag.name == "param"]
    documented: list[int] = []
    for position, (name, tag) in enumerate(each for each in tags if "." not in each[0]):
        is_destructured = names[position : position + 1] == [None]
        index = names.index(name) if name in names else position if is_destructured else None
        if index is None:
            problem = "names no parameter"
        elif index in documented:
            problem = "is a duplicate"
        else:
            documented.append(index)
            problem = "is out of order" if index < max(documented) else ""
        if problem:
            advice = "write one `@param` for each parameter, in their order"
            yield module.warning(tag, "doc-param", f"`@param {name}` {problem}", advice)
    for index, parameter in enumerate(function.parameters):
        if index not in documented:
            subject = f"`{names[index]}`" if names[index] else index + 1
            message = f"parameter {subject} has no `@param`"
            yield module.warning(
                parameter.target, "doc-param", message, "add it to the doc comment"
            )
