"""What the adapters share."""

from collections.abc import Callable
from typing import TypeVar

from submilli.runtime.runtime import Runtime
from submilli.runtime.session import Session
from submilli.runtime.tool import ModelTool, Tool

Context = TypeVar("Context")

SessionChoice = Session | Callable[[Context], Session] | None
"""One session for all calls, a function of the framework's context, or a new session each call."""


def as_tool(source: Runtime | Tool) -> Tool:
    return source if isinstance(source, Tool) else source.tool()


def choose(session: SessionChoice[Context], context: Context) -> Session | None:
    if session is None or isinstance(session, Session):
        return session
    chosen = session(context)
    if not isinstance(chosen, Session):  # Or a failed look-up would quietly get a new session.
        raise TypeError(f"the `session` function must give a Session, not {type(chosen).__name__}")
    return chosen


def full_description(tool: ModelTool) -> str:
    """For frameworks in which a tool cannot add to the system prompt."""
    return tool.instructions if isinstance(tool, Tool) else tool.description
