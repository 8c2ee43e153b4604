"""Unions. Objects are told apart by a tag, and everything else by trying each option in turn."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from operator import attrgetter, itemgetter
from typing import Any

from submilli.lang.values.members import get_property
from submilli.lang.values.model import Value
from submilli.lang.values.run import Run
from submilli.packages.python import spelling
from submilli.packages.python.codecs.base import Codec, Mismatch, Names, all_of_type, encode_mixed
from submilli.packages.python.codecs.containers import is_object
from submilli.packages.python.codecs.records import ABSENT, Field, Record, Recursive
from submilli.packages.python.codecs.scalars import NULL, Choice, choice_key

_ATTEMPT_FUEL = 8


class Alternatives(Codec):
    is_plain = True

    def __init__(self, options: Sequence[Codec]) -> None:
        self.options = options

    @property
    def parts(self) -> Sequence[Codec]:
        return self.options

    @property
    def is_union(self) -> bool:
        return True

    def spell(self, names: Names) -> str:
        return spelling.union(option.spell(names) for option in self.options)


class Union(Alternatives):
    def __init__(self, options: Sequence[Codec]) -> None:
        super().__init__(options)
        self._nullable = NULL in options
        self._present = present = [option for option in options if option is not NULL]
        self._decoders = [option.decode for option in present]
        self._encoders = [option.encode for option in present]

    def decode(self, run: Run, value: Value) -> Any:
        return None if value is None and self._nullable else self._try(run, value, self._decoders)

    def encode(self, run: Run, value: Any) -> Value:
        return None if value is None and self._nullable else self._try(run, value, self._encoders)

    def encode_all(self, run: Run, values: list[Any]) -> list[Value]:
        if len(self._present) > 1:
            return super().encode_all(run, values)
        codecs = [NULL if value is None else self._present[0] for value in values]
        return encode_mixed(run, values, codecs)

    def _try(self, run: Run, value: Any, converters: Sequence[Callable[[Run, Any], Any]]) -> Any:
        failures: list[Mismatch] = []
        for convert in converters:
            try:
                return convert(run, value)
            except Mismatch as mismatch:
                run.meter.spend(_ATTEMPT_FUEL)
                failures.append(mismatch.with_traceback(None))
        furthest = max(failures, key=lambda failure: len(failure.steps))
        raise furthest if furthest.steps or len(failures) == 1 else self.mismatch(value)


class Tagged(Alternatives):
    """Records, of which a `Literal` field picks one. It works once `find_tag` has succeeded."""

    def find_tag(self) -> bool:
        self._records = [o.record if isinstance(o, Recursive) else o for o in self.options]
        candidates = [_literal_fields(record) for record in self._records]
        for name in candidates[0]:
            if all(name in fields for fields in candidates):
                tags = [fields[name] for fields in candidates]
                keys = [key for _, choice in tags for key in choice.members]
                if len(keys) == len(set(keys)):
                    self._use(tags)
                    return True
        return False

    def _use(self, tags: list[tuple[Field, Choice]]) -> None:
        self._tag = tags[0][0]
        self._expected = spelling.union(choice.spell({}) for _, choice in tags)
        self._by_value: dict[object, Codec] = {}
        for option, (field, choice) in zip(self.options, tags, strict=True):
            field.optional = False  # Whatever its default, a program has to say which it means.
            self._by_value.update(dict.fromkeys((*choice.members, *choice.values), option))

    def decode(self, run: Run, value: Value) -> Any:
        if not is_object(value):
            raise self.mismatch(value)
        return self._option(get_property(run, value, self._tag.key)).decode(run, value)

    def encode(self, run: Run, value: Any) -> Value:
        for record in self._records:
            if isinstance(record, Record) and (read := record.reader(value)) is not None:
                return self._option(read(self._tag.name, ABSENT)).encode(run, value)
        raise self.mismatch(value)

    def encode_all(self, run: Run, values: list[Any]) -> list[Value]:
        read = itemgetter if all_of_type(values, dict) else attrgetter
        try:
            tags = map(choice_key, map(read(self._tag.name), values))
            codecs = list(map(self._by_value.__getitem__, tags))
        except (KeyError, AttributeError, TypeError):
            return super().encode_all(run, values)
        return encode_mixed(run, values, codecs)

    def _option(self, tag: object) -> Codec:
        try:
            return self._by_value[choice_key(tag)]
        except (KeyError, TypeError):
            raise Mismatch(self._expected, tag).within(self._tag.key) from None


def _literal_fields(codec: Codec) -> dict[str, tuple[Field, Choice]]:
    fields = codec.fields if isinstance(codec, Record) else ()
    return {f.name: (f, f.codec) for f in fields if isinstance(f.codec, Choice)}
