"""What to write instead of the things that programmers reach for and that are not here."""

_DIRECT = "every call returns its result directly, so there is nothing to wait for"
_BYTES = "use `Uint8Array` with `TextEncoder`, `TextDecoder`, `toBase64()` and `fromBase64()`"
_NO_SUBSTITUTE = "it is outside the supported subset of TypeScript, and nothing replaces it"


def _table(advice: dict[str, str]) -> dict[str, str]:
    return {name: text for names, text in advice.items() for name in names.split()}


GLOBALS = _table(
    {
        "fetch XMLHttpRequest Headers Request Response AbortController": (
            'import "submilli:http": `http.get(url)` returns its response directly'
        ),
        "Promise PromiseLike": (
            "every call returns its result directly: write `T` for `Promise<T>`, "
            "and `items.map(...)` for `Promise.all`"
        ),
        "setTimeout setInterval setImmediate clearTimeout clearInterval queueMicrotask": _DIRECT,
        "require module exports": (
            'write `import * as fs from "submilli:fs"`; npm packages are not available'
        ),
        "process Deno Bun __dirname __filename": (
            "a program cannot reach its host: use the `submilli:` modules and Packages, "
            "and return the result from `main`"
        ),
        "crypto": 'import "submilli:crypto" for hashes, or "submilli:uuid" for identifiers',
        "Buffer ArrayBuffer SharedArrayBuffer DataView Blob": _BYTES,
        "Int8Array Int16Array Int32Array Uint16Array Uint32Array Uint8ClampedArray Float32Array "
        "Float64Array BigInt64Array BigUint64Array": (
            "use `number[]`, as in `new Array<number>(n).fill(0)`, or `Uint8Array` for bytes"
        ),
        "WeakMap WeakSet WeakRef": "use `Map` or `Set`",
        "Generator AsyncIterable AsyncGenerator": "build an array and return it",
        "arguments": "declare a rest parameter: `...args`",
        "performance": "use `Date.now()`",
        "localStorage sessionStorage": 'import "submilli:session" to keep values between runs',
        "print alert": "use `console.log`, or return the result from `main`",
        "Function": 'to test for a function, write `typeof value === "function"`',
        "Symbol Proxy Reflect eval globalThis global window document self": _NO_SUBSTITUTE,
    }
    | {
        name: f'import it: `import * as {name} from "submilli:{name}"`'
        for name in ("fs", "http", "llm", "session", "secrets", "uuid", "git", "embedding")
    }
)

MEMBERS = _table(
    {
        "then catch finally": f"{_DIRECT}: use the value, and `try`/`catch` for errors",
        "prototype __proto__": "there are no prototypes: write a class or a plain function",
        "ObjectConstructor.prototype": (
            "there are no prototypes: use `Object.hasOwn(object, key)` to test for a key, "
            "and `typeof`, `Array.isArray` or `instanceof` to test a kind"
        ),
        "ObjectConstructor.setPrototypeOf": "remove it: a subclass, of `Error` too, needs no more",
        "ObjectConstructor.create": "write `{}`, or use a `Map`",
        "ObjectConstructor.defineProperty ObjectConstructor.defineProperties": (
            "assign the property, or write a getter"
        ),
        "ObjectConstructor.getPrototypeOf": "there are no prototypes: use `instanceof`",
        "ObjectConstructor.getOwnPropertyNames": "use `Object.keys`",
        "ErrorConstructor.captureStackTrace": "remove it: `stack` is filled in already",
        "ZonedDateTime.getTimeZoneTransition": "compare `offset` at two times",
        "Duration.toLocaleString": "write it from its fields, such as `hours` and `minutes`",
        "NumberFormat.formatToParts": "use `format`",
        "Console.table Console.dir Console.group Console.groupEnd": "use `console.log`",
        "readFileSync readFile": "use `readText(path)`",
        "writeFileSync writeFile": "use `writeText(path, text)`",
        "readdirSync readdir": "use `list(path, recursive)`",
        "Map.length Set.length": "use `size`",
        "Array.size Array.count String.size": "use `length`",
        "Set.push Set.append": "use `add`",
        "Array.add Array.append": "use `push`",
        "Set.includes Set.contains Map.includes Map.contains": "use `has`",
        "Array.contains Array.has String.contains": "use `includes`",
        "Set.map Set.filter Set.reduce Set.sort Set.join Set.find Set.some Set.every Set.slice "
        "Map.map Map.filter Map.reduce Map.sort Map.find Iterator.sort Iterator.length "
        "Iterator.join Iterator.slice Iterator.includes": "make an array first: `[...value]`",
    }
)
