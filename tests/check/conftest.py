import pytest

from submilli import stdlib
from submilli.lang.check import ImportRefused, check_module
from submilli.lang.globals import ambient
from submilli.lang.syntax.diagnostics import CompileError
from submilli.lang.syntax.parser import parse
from submilli.lang.syntax.source import Source


def _check(text, modules=None, *, program=True, **options):
    def importer(specifier):
        if modules and specifier in modules:
            return _check(modules[specifier], modules, program=False).interface
        if module := stdlib.find_module(specifier):
            return module.interface
        raise ImportRefused(f"there is no module {specifier}", "import another")

    source = Source("test.ts", text)
    return check_module(parse(source), source, ambient(), importer, program=program, **options)


@pytest.fixture
def check():
    """Checks a module. `modules` maps the specifiers that it may import to their source."""
    return _check


@pytest.fixture
def errors_in():
    def errors(text, modules=None, **options):
        try:
            _check(text, modules, **options)
        except CompileError as error:
            return error.diagnostics
        return []

    return errors
