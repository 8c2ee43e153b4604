"""What a person at a shell sees."""

import os
import pty
import signal
import subprocess
import sys

import pytest

from tests.support import REPOSITORY, cli

COMMAND = [sys.executable, "-m", "submilli"]
MISTAKE = b"function main() { return missing } // \x1b[2J"


@pytest.mark.parametrize("command", ["run", "check"])
@pytest.mark.parametrize(("no_color", "label"), [("", b"\x1b[31merror:\x1b[0m"), ("1", b"error:")])
def test_labels_have_colour_and_a_program_cannot_steer_the_terminal(command, no_color, label):
    screen, terminal = pty.openpty()
    environment = os.environ | {"NO_COLOR": no_color}
    subprocess.run(
        [*COMMAND, command, "-"], cwd=REPOSITORY, env=environment, input=MISTAKE, stderr=terminal
    )
    shown = os.read(screen, 4096)
    os.close(screen)
    os.close(terminal)
    assert shown.startswith(label + b" `missing` is not defined")
    assert b"// \\x1b[2J" in shown


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('"$@" run - <&- 2>&1 | head -1', "error: the program has no `main` function\n"),
        ('"$@" run missing.ts 2>&-', ""),
        (
            """echo 'function main() { return "a\\\\n".repeat(1e6) }' | "$@" run - | head -1""",
            "a\n",
        ),
    ],
)
def test_a_closed_stream_gives_no_traceback(line, message):
    shell = ["sh", "-c", line, "sh", *COMMAND]
    done = subprocess.run(shell, cwd=REPOSITORY, capture_output=True, text=True)
    assert (done.stdout, done.stderr) == (message, "")


def test_ctrl_c_at_a_prompt_is_an_interruption(tmp_path, ctrl_c):
    keyboard, terminal = pty.openpty()
    with subprocess.Popen(
        [*COMMAND, "secret", "put", "KEY"],
        cwd=REPOSITORY,
        env=os.environ | {"SUBMILLI_HOME": str(tmp_path)},
        stdin=terminal,
        stderr=subprocess.PIPE,
        start_new_session=True,  # So that it cannot ask at the terminal that runs the tests.
    ) as process:
        assert process.stderr.read(15) == b"Value for KEY: "
        process.send_signal(signal.SIGINT)
        assert process.stderr.read().endswith(b"error: interrupted\n")
    os.close(keyboard)
    os.close(terminal)
    assert process.returncode == 130


@pytest.mark.parametrize("group", [[], ["blueprint"], ["build"]])
def test_help_cuts_no_summary_short(tmp_path, group):
    assert "..." not in cli(*group, "--help", cwd=tmp_path).stdout.partition("Commands:")[2]
