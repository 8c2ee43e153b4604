"""The command line, run in process. Use it with the `store` fixture."""

from click.testing import CliRunner

from submilli.cli import cli


def attempt(line, **options):
    return CliRunner().invoke(cli, line, catch_exceptions=False, **options)


def do(*lines):
    for line in lines:
        result = attempt(line)
        assert result.exit_code == 0, result.output
    return result


def failure(line):
    result = attempt(line)
    assert result.exit_code == 1, result.output
    return result.stderr
