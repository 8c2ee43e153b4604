"""An MCP client that sends a program to `submilli mcp`. Needs the extra `mcp`, and no key."""

import asyncio
import sys

import mcp

PROGRAM = "function main() { return `${[1200, 3400].reduce((sum, each) => sum + each)} cents` }"


async def main() -> None:
    server = mcp.StdioServerParameters(command=sys.executable, args=["-m", "submilli", "mcp"])
    async with mcp.Client(server) as client:
        reply = await client.call_tool("submilli__typescript__execute", {"code": PROGRAM})
        print(reply.structured_content)


asyncio.run(main())
