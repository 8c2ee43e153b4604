"""The generators. They know nothing of what is checked."""

from __future__ import annotations

import re
from random import Random
from textwrap import indent

from hypothesis import strategies as st

from submilli.fuzz.members import VALUES, Member, Use, members
from submilli.fuzz.sample import TOKEN, Kind, Sample
from submilli.fuzz.writer import Writer, sections

# Left to choose each part, Hypothesis writes short programs that are much alike. So it chooses a
# seed, and `shrink` works on the text.
_RANDOMS = st.binary(min_size=16, max_size=16).map(Random)

_STRAY_TOKENS = (
    *"(){}[]<>,;:.?!=`'\"\\/*&|#@-\n\0\ufeff\u2028\ud800",
    *re.findall(
        r"\S+",
        """=> ... ?. ?? ${ /* // 1e999 0n 08 as satisfies keyof typeof infer extends readonly enum
        class new this super static abstract get set constructor function return yield async await
        const let var delete void in of is null undefined never unknown any type interface export
        default main __proto__ <T> [] {} &a *a !!binary <<: --- ~""",
    ),
)

# Additions that Node 24 lacks, and members that differ on purpose.
_NOT_AS_IN_NODE = re.compile(
    r"Temporal\.|assert|(PermissionDenied|QuotaExceeded|Timeout)Error\.|Function\.(toString|name)"
    r"|.*\.(equals|iterator|toJson|close|stack|resolvedOptions|constructor)$"
    r"|Uint8Array\.(alloc|new|fromArray|fromBytes|(to|from)(Hex|Base64))"
    r"|Array\.(call|construct)|Date\.(parse|construct)|Object\.groupBy|Text(En|De)coder\.construct"
)


@st.composite
def typed_programs(draw: st.DrawFn) -> Sample:
    """Well-typed programs, built from the types of their expressions."""
    return Sample(
        Writer(draw(_RANDOMS), "programs.txt").write("program"), valid=True, portable=True
    )


@st.composite
def lying_programs(draw: st.DrawFn) -> Sample:
    """Well-typed programs in which some values are not of the type that they claim."""
    writer = Writer(draw(_RANDOMS), "programs.txt", lying=True)
    return Sample(writer.write("program"), valid=True, portable=True)


@st.composite
def builtin_calls(draw: st.DrawFn) -> Sample:
    """Calls of the declared built-ins, with awkward arguments of the right type and the wrong."""
    writer = Writer(draw(_RANDOMS), VALUES)
    portable = not writer.one_in(3)
    choices = [each for each in members() if portable != bool(_NOT_AS_IN_NODE.match(each.path))]
    attempts = [_attempt(writer, writer.pick(choices)) for _ in range(10)]
    return Sample(_main(attempts), valid=True, portable=portable)


def _attempt(writer: Writer, member: Member) -> str:
    use = Use(writer, member)
    lines = [*use.setup, f"show({use.expression});"]
    if member.on_instance and not member.owner.startswith("Text"):  # Node prints their insides.
        lines.append("show(subject);")
    return "try {\n" + indent("\n".join(lines), "  ") + "\n} catch (error) { failed(error); }"


@st.composite
def runaway_programs(draw: st.DrawFn) -> Sample:
    """Endless programs. Most repeat one built-in on huge values, and may keep the results."""
    writer = Writer(draw(_RANDOMS), VALUES)
    if writer.one_in(20):
        lines = [writer.write("runaway")]
    else:
        use = Use(writer, writer.pick([each for each in members() if _can_grow(each)]), huge=True)
        work = f"kept.push({use.expression});" if writer.one_in(2) else f"{use.expression};"
        lines = [*use.setup, f"for (;;) try {{ {work} }} catch {{}}"]
    return Sample(_main(["const kept: any[] = [];", *lines]), valid=True, greedy=True)


def _can_grow(member: Member) -> bool:
    if member.on_instance:
        return member.kind == "method" and f"{member.owner}.huge" in sections(VALUES)
    return bool(member.parameters) and not member.owner.startswith(("Math", "Temporal"))


def _main(statements: list[str]) -> str:
    return "function main() {\n" + indent("\n".join(statements), "  ") + "\n}"


@st.composite
def mutated(draw: st.DrawFn, samples: st.SearchStrategy[Sample]) -> Sample:
    """Samples with a few tokens dropped, added, replaced or swapped."""
    sample = draw(samples)
    tokens = TOKEN.findall(sample.plain_draft)
    random = draw(_RANDOMS)
    for _ in range(random.choice((1, 1, 2, 3))):
        here = random.randrange(len(tokens))
        token, other, stray = (
            tokens[here],
            random.choice(tokens),
            " " + random.choice(_STRAY_TOKENS),
        )
        # A word for a word often still compiles, and so reaches further.
        word = random.choice([each for each in tokens if each[-1:].isalnum()] or tokens)
        alike = [word] * 5 * token[-1:].isalnum()
        tokens[here] = random.choice(["", stray, stray + token, other, token + other, *alike])
    return Sample("".join(tokens), sample.kind)


def texts(kind: Kind = "program") -> st.SearchStrategy[Sample]:
    """Arbitrary characters, and arbitrary tokens."""
    soup = st.lists(st.sampled_from(_STRAY_TOKENS)).map(" ".join)
    return (st.text(st.characters()) | soup).map(lambda text: Sample(text, kind))


@st.composite
def filters(draw: st.DrawFn) -> Sample:
    """Valid filters."""
    return Sample(Writer(draw(_RANDOMS), "policies.txt").write("filter"), "filter", valid=True)


@st.composite
def blueprints(draw: st.DrawFn) -> Sample:
    """Valid Blueprints. None names a server."""
    return Sample(
        Writer(draw(_RANDOMS), "policies.txt").write("blueprint"), "blueprint", valid=True
    )


GENERATORS: dict[str, st.SearchStrategy[Sample]] = {
    "typed": typed_programs(),
    "lying": lying_programs(),
    "builtins": builtin_calls(),
    "runaway": runaway_programs(),
    "mutated": mutated(typed_programs()),
    "text": texts(),
    "filters": filters() | mutated(filters()) | texts("filter"),
    "blueprints": blueprints() | mutated(blueprints()) | texts("blueprint"),
}
"""What `submilli fuzz` runs, by name."""
