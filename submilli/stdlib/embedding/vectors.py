"""Checks a provider's vectors, and packs them at unit length as little-endian float32."""

import math
import struct


class Unusable(Exception):
    """A reply that is not the vectors asked for. The message quotes none of it."""


def packed(vectors: object, count: int, dimensions: int) -> bytes:
    if not isinstance(vectors, list):
        raise Unusable("it holds no list of vectors")
    if len(vectors) != count:
        raise Unusable(f"it has {len(vectors)} vectors for {count} texts")
    return b"".join(_unit_vector(vector, dimensions) for vector in vectors)


def _unit_vector(vector: object, dimensions: int) -> bytes:
    if not isinstance(vector, list):
        raise Unusable("a vector is missing or has a bad index")
    if not {int, float}.issuperset(map(type, vector)):
        raise Unusable("a vector is not a flat list of numbers")
    if len(vector) != dimensions:
        raise Unusable(f"a vector has {len(vector)} numbers, and `dimensions` is {dimensions}")
    try:
        length = math.hypot(*vector)
    except OverflowError:
        length = math.inf
    if not 0 < length < math.inf:
        raise Unusable("a vector is all zeros, or has a number that is not finite")
    return struct.pack(f"<{dimensions}f", *[number / length for number in vector])
