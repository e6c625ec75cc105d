"""The command as a real process."""

import json
import os
import re
import subprocess
import sys
from inspect import signature
from pathlib import Path

import pytest

from dsh_automations_gui.cli.commands import COMMANDS

COMMAND = [sys.executable, "-m", "dsh_automations_gui"]


def run(*argv, stdout=subprocess.PIPE, **variables):
    return subprocess.run([*COMMAND, *argv], stdout=stdout, stderr=subprocess.PIPE, env=os.environ | variables)


def test_the_version_is_printed_without_touching_the_data_folder(scratch):
    done = run("--version")
    assert (done.returncode, done.stderr) == (0, b"")
    assert re.fullmatch(rb"dsh-automations \d+\.\d+\S*\n", done.stdout)
    assert not (scratch / "data").exists()


@pytest.mark.parametrize("argv", [["add", "A", "--prompt", "p", "--cron", "@daily"], ["list"]])
def test_a_command_imports_nothing_heavy(argv):
    done = run(*argv, PYTHONPROFILEIMPORTTIME="1")
    imported = set(re.findall(r"\| +(\w+)", done.stderr.decode()))
    assert (done.returncode, "peewee" in imported) == (0, True)
    assert not imported & {"PySide6", "qasync", "holidays", "keyring", "desktop_notifier", "aiohttp"}
    assert argv != ["list"] or "asyncio" not in imported


def test_every_command_names_a_function_that_takes_the_service_and_arguments():
    assert {tuple(signature(command.carry_out).parameters) for command in COMMANDS.values()} == {("service", "args")}


def test_bad_input_exits_with_2():
    done = run("show", b"\xff")
    assert (done.returncode, done.stdout, done.stderr.count(b"\n")) == (2, b"", 1)


def test_a_console_without_chinese_still_gets_text_and_json(cli):
    cli.add("依赖")
    assert b"??" in run("list", PYTHONIOENCODING="cp1252").stdout
    assert json.loads(run("list", "--json", PYTHONIOENCODING="cp1252").stdout)[0]["name"] == "依赖"


def test_a_command_works_with_its_output_closed(cli):
    done = subprocess.run(["sh", "-c", '"$@" >&-', "sh", *COMMAND, "add", "A", "--prompt", "p"], capture_output=True)
    assert (done.returncode, done.stderr, len(cli.json("list"))) == (0, b"", 1)


def test_a_reader_that_leaves_early_is_no_error():
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "wb") as pipe:
        done = run("list", stdout=pipe)
    assert (done.returncode, done.stderr) == (0, b"")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_output_to_a_full_disk_is_one_message():
    with Path("/dev/full").open("wb") as full:
        done = run("list", stdout=full)
    assert (done.returncode, done.stderr.count(b"\n"), b"No space" in done.stderr) == (2, 1, True)
