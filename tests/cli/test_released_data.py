"""What each release stored opens whole. `tests/released/` holds files that it wrote, which are never edited."""

import json
import shutil
import sqlite3
import tomllib
from contextlib import closing
from pathlib import Path

import pytest

from dsh_automations_gui.service.drafts import DraftFile
from dsh_automations_gui.store.data_folder import DataFolder
from dsh_automations_gui.store.store import Store

RELEASES = Path(__file__).parents[1] / "released"
THEIR_WORKSPACE = "/srv/example/shop"


@pytest.fixture(params=sorted(path.name for path in RELEASES.iterdir()))
def release(request):
    return RELEASES / request.param


@pytest.fixture
def data(release, scratch):
    return shutil.copytree(release / "data", scratch / "data")


def without_additions(now, then):
    """A later version may add fields."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: without_additions(value, then[key]) for key, value in now.items() if key in then}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(without_additions, now, then))
    return now


def test_commands_answer_as_they_did(cli, release, data):
    for command, then in json.loads((release / "replies.json").read_text(encoding="utf-8")).items():
        assert without_additions(cli.json(*command.split()), then) == then, command


def test_the_search_index_the_spend_and_the_drafts_are_there(cli, data):
    assert [run["summary"] for run in cli.json("runs", "--search", "依赖")] == ["依赖都是最新的。"]
    spent = sum(each["cost"]["usd"] for each in cli.json("spend")["byAutomation"])
    assert spent == pytest.approx(sum(run["costUsd"] for run in cli.json("runs")))
    assert spent > 0
    assert [draft.changes for draft in DraftFile(DataFolder(data)).read().values()] == [{"prompt": "Unsaved text"}]


def test_an_upgraded_database_has_the_tables_of_a_new_one(data, scratch):
    """Fails if a migration is edited after its release."""

    def schema_in(root):
        folder = DataFolder(root)
        Store(folder).database.close()
        with closing(sqlite3.connect(folder.database)) as connection:
            return connection.execute("SELECT sql FROM sqlite_master ORDER BY name").fetchall()

    assert schema_in(data) == schema_in(scratch / "new")


def test_the_database_is_restored_as_a_backup(cli, release, scratch):
    cli.json("restore", shutil.copy(release / "data" / "automations.db", scratch / "backup.db"))
    then = json.loads((release / "replies.json").read_text(encoding="utf-8"))
    assert [each["prompt"] for each in cli.json("list")] == [each["prompt"] for each in then["list"]]
    assert [run["id"] for run in cli.json("runs")] == [run["id"] for run in then["runs"]]


def test_the_export_is_imported_whole(cli, release, scratch, workspace):
    text = (release / "export.toml").read_text(encoding="utf-8").replace(THEIR_WORKSPACE, str(workspace))
    (scratch / "export.toml").write_text(text, encoding="utf-8")
    assert cli.json("import", scratch / "export.toml")["faults"] == []
    now, then = (tomllib.loads(each)["automation"] for each in (cli.text("export"), text))
    assert without_additions(now, then) == then
