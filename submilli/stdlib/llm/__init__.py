"""`submilli:llm`: prompts to the Blueprint's models, as completions or as checked values."""

from contextlib import closing
from pathlib import Path

from submilli.lang.builtins.json import parse as parse_json
from submilli.lang.check.checked import TypeArgument
from submilli.lang.interpret import casts
from submilli.lang.utf16 import from_units
from submilli.lang.values.errors import Thrown, error, range_error, type_error
from submilli.lang.values.hostdata import to_guest
from submilli.lang.values.model import Value
from submilli.net import BlockedAddress
from submilli.stdlib.context import SessionRun
from submilli.stdlib.llm.backends import FunctionModel, Model, ProviderModel, estimated_tokens
from submilli.stdlib.llm.completions import Completion
from submilli.stdlib.module import Module
from submilli.stdlib.outbound import REQUEST_FUEL
from submilli.stdlib.providers.access import ModelCall, usable_models, utf8_size
from submilli.stdlib.providers.concurrency import in_flight

module = Module("submilli:llm", Path(__file__).with_name("llm.d.ts"))

CAPABILITY = "llm.call"
MAX_PROMPTS = 128
MAX_PROMPT_BYTES = 262_144

_BUDGET_ADVICE = "each prompt reserves a token per 4 bytes, plus the model's `output_reserve`"


@module.function("call", typed=True)
def call_one(
    run: SessionRun, wanted: TypeArgument | None, model: str, prompt: str, schema: str | None = None
) -> Value:
    (result,) = _complete(run, "llm.call", model, [prompt], wanted, schema)
    return result if wanted is None else _checked(run, "llm.call", result, wanted)


@module.function("batch", typed=True)
def batch(
    run: SessionRun,
    wanted: TypeArgument | None,
    model: str,
    prompts: list[str],
    schema: str | None = None,
) -> Value:
    results = _complete(run, "llm.batch", model, prompts, wanted, schema)
    return results if wanted is None else _checked(run, "llm.batch", results, wanted)


@module.function("models")
def list_models(run: SessionRun) -> Value:
    listed = []
    for name in usable_models(run, CAPABILITY, _names(run)):
        declared = run.blueprint.llm_models.get(name)
        description = declared.description if declared else None
        listed.append(
            {
                "name": name,
                "description": description and " ".join(description.split()),
                "contextWindow": declared.context_window if declared else None,
            }
        )
    return to_guest(run, listed)


def _names(run: SessionRun) -> list[str]:
    return list({**run.blueprint.llm_models, **run.models.functions})


def _complete(
    run: SessionRun,
    function: str,
    name: str,
    prompts: list[str],
    wanted: TypeArgument | None,
    written_schema: str | None,
) -> list[Value]:
    """A `Completion` for each prompt or, with a type, its parsed and still unchecked reply."""
    run.meter.scan(len(name))
    call = ModelCall(run, function, CAPABILITY, from_units(name), len(prompts))
    call.check()
    sizes = _prompt_sizes(call, prompts)
    schema = wanted.schema if wanted else _read_schema(call, written_schema)
    model = _find_model(call, schema, typed=wanted is not None)
    sizes = [size + len(schema or "") for size in sizes]
    run.meter.spend(REQUEST_FUEL * len(prompts) + (sum(sizes) >> 4))
    completions = _send(call, model, prompts, sizes)
    if wanted is None:
        return completions
    values = []
    for position, completion in enumerate(completions):
        which = f"the reply to prompts[{position}]" if function == "llm.batch" else "the reply"
        values.append(_parsed(run, f"{function}: {which}", completion, model.wraps))
    return values


def _prompt_sizes(call: ModelCall, prompts: list[str]) -> list[int]:
    if len(prompts) > MAX_PROMPTS:
        raise range_error(
            f"{call.function}: {len(prompts)} prompts is over the limit of {MAX_PROMPTS}; "
            "split them into several batches"
        )
    sizes = [utf8_size(call.run, prompt, MAX_PROMPT_BYTES) for prompt in prompts]
    for position, size in enumerate(sizes):
        if size > MAX_PROMPT_BYTES:
            which = f"prompts[{position}]" if call.function == "llm.batch" else "the prompt"
            raise range_error(f"{call.function}: {which} is over {MAX_PROMPT_BYTES} bytes")
    return sizes


def _read_schema(call: ModelCall, units: str | None) -> str | None:
    if units is None:
        return None
    if utf8_size(call.run, units, MAX_PROMPT_BYTES) > MAX_PROMPT_BYTES:
        raise range_error(f"{call.function}: the schema is over {MAX_PROMPT_BYTES} bytes")
    try:
        if type(parse_json(call.run, units)) is dict:
            return from_units(units)
    except Thrown:
        pass
    raise type_error(f"{call.function}: `schema` must be the JSON text of a JSON Schema object")


def _find_model(call: ModelCall, schema: str | None, typed: bool) -> Model:
    declared = call.run.blueprint.llm_models.get(call.model)
    if function := call.run.models.functions.get(call.model):
        return FunctionModel(call, function, declared, schema)
    if declared is None:
        raise call.unknown_model(_names(call.run))
    return ProviderModel(call, declared, schema, typed)


def _send(call: ModelCall, model: Model, prompts: list[str], sizes: list[int]) -> list[Value]:
    run, services = call.run, call.run.models
    estimates = [estimated_tokens(size) for size in sizes]
    run.meter.new_array(len(prompts))
    results: list[Value] = [None] * len(prompts)
    shares = [estimate + model.output_reserve for estimate in estimates]
    with call.reserve(services.llm_budget, shares, _BUDGET_ADVICE) as reservation:
        arrivals = in_flight(
            lambda position, poll: model.ask(from_units(prompts[position]), poll),
            reservation,
            services.llm_concurrency,
            run.meter.poll,
        )
        with closing(arrivals):
            try:
                for position, done in arrivals:
                    reservation.settle(position, *model.usage(done, estimates[position]))
                    results[position] = to_guest(run, _as_data(done))
            except BlockedAddress as blocked:
                reservation.nothing_was_sent()
                assert isinstance(model, ProviderModel)
                reason = call.explain(blocked, model.model.provider, model.endpoint)
                raise error(f"{call.function}: {reason}") from None
    return results


def _as_data(done: Completion) -> dict[str, object]:
    return {
        "ok": done.reason is None,
        "text": done.text,
        "reason": done.reason,
        "message": done.message,
        "retryable": done.retryable,
        "status": done.status,
        "finishReason": done.finish_reason,
        "inputTokens": done.input_tokens,
        "outputTokens": done.output_tokens,
    }


def _parsed(run: SessionRun, subject: str, completion: dict[str, Value], wrapped: bool) -> Value:
    if not completion["ok"]:
        raise type_error(
            f"{subject} is not usable: {completion['reason']} ({completion['message']})"
        )
    try:
        value = parse_json(run, completion["text"])
    except Thrown:  # Its message would quote the reply.
        raise type_error(f"{subject} is not JSON") from None
    return value.get("value", value) if wrapped and type(value) is dict else value


def _checked(run: SessionRun, function: str, value: Value, wanted: TypeArgument) -> Value:
    try:
        return casts.check(run, value, wanted.shape, "reply")
    except Thrown as mismatch:
        where = mismatch.value.message.partition(", found ")[0]  # The rest quotes the reply.
        raise type_error(f"{function}: the reply does not match the type: {where}") from None
