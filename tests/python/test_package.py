import ast
import json
import os
import re
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import pandas as pd
import pytest

import tutti

ROOT = Path(__file__).parents[2]
EGFR = ROOT / "configs/egfr"
MODEL, EVENTS, PROPERTIES = EGFR / "model.csv", EGFR / "events.csv", EGFR / "properties.tsv"
ENDLESS = dict(model=MODEL, formula="G[300](RAF==0)", scenario=1, runs=10**9)


def test_a_function_writes_what_the_command_writes(tmp_path):
    printed = subprocess.check_output(
        [os.environ["TUTTI"], "screen", "--model", MODEL, "--properties", PROPERTIES, "--runs",
         "50", "--pin", "AKT=0", "--json", "-o", tmp_path / "a"])
    result = tutti.screen(model=MODEL, properties=PROPERTIES, runs=50, pin={"AKT": 0},
                          output=tmp_path / "b")
    assert result.summary == json.loads(printed)
    for file in (tmp_path / "a").iterdir():
        assert file.read_bytes() == (tmp_path / "b" / file.name).read_bytes()
    written = pd.read_csv(tmp_path / "a/mutants.tsv", sep="\t")
    pd.testing.assert_frame_equal(result.tables["mutants"], written, check_dtype=False, atol=1e-5)


def test_models_and_data_frames_stand_for_files():
    from_files = tutti.extend(model=MODEL, events=EVENTS, properties=PROPERTIES)
    properties = pd.read_csv(PROPERTIES, sep="\t")
    result = tutti.extend(model=tutti.Model.load(MODEL), events=pd.read_csv(EVENTS),
                          properties=properties)
    assert result.summary["best"]["added"] == from_files.summary["best"]["added"]
    assert "MEK_ext" in result.model.elements
    assert tutti.check(model=result, properties=properties).summary["average_error"] < 0.01


def test_a_matrix_keeps_its_index():
    path = ROOT / "configs/discovery/alterations.tsv"
    frame = pd.read_csv(path, sep="\t", index_col=0, comment="#")
    assert (tutti.mutex(alterations=frame, permutations=100).summary
            == tutti.mutex(alterations=path, permutations=100).summary)


def test_a_result_feeds_the_next_command_and_takes_its_folder_with_it():
    read = tutti.read(ROOT / "configs/demo/papers")
    assert tutti.assemble(read).summary["raw"] == read.summary["statements"] > 0
    folder = read.folder
    del read
    assert not folder.exists()


def test_a_pipeline_gives_tables_and_the_model(tmp_path):
    result = tutti.run(ROOT / "configs/demo/pipeline.toml", output=tmp_path)
    assert len(result.tables["added_edges"]) == 3
    assert "MEK_ext" in result.model.elements


def test_bad_input_raises_with_its_place():
    properties = pd.DataFrame({"element": ["ERK", "ERK"], "level": [1, 7]})
    with pytest.raises(tutti.InputError, match="^properties.csv, row 3") as raised:
        tutti.check(model=MODEL, properties=properties)
    error = raised.value
    assert (error.file, error.row, error.column) == ("properties.csv", 3, "level")
    with pytest.raises(tutti.InputError, match="line 2"):
        tutti.Model("A, B\nB, A &\n")
    with pytest.raises(TypeError, match="rnus"):
        tutti.check(model=MODEL, formula="true", rnus=5)


def test_warnings_are_logged_and_kept(caplog):
    properties = pd.DataFrame({"element": ["ERK"], "level": [0], "cell line": ["HeLa"]})
    result = tutti.check(model=MODEL, properties=properties)
    assert "cell line" in result.warnings[0]
    assert "cell line" in caplog.text


def test_the_report_shows_itself_as_text_in_a_frame():
    properties = pd.DataFrame({"name": ['"><img src=x>'], "formula": ["true"]})
    shown = tutti.check(model=MODEL, properties=properties)._repr_html_()
    assert shown.startswith("<iframe") and shown.count("<") == 2
    assert "Model check" in shown


def test_ctrl_c_stops_a_run_that_leaves_python_free(tmp_path):
    def interrupt():
        time.sleep(0.5)
        os.kill(os.getpid(), signal.SIGINT)

    threading.Thread(target=interrupt).start()
    with pytest.raises(KeyboardInterrupt):
        tutti.check(**ENDLESS, output=tmp_path)
    assert list(tmp_path.glob(".checkpoint-*"))
    assert tutti.check(model=MODEL, formula="true").summary["properties"][0]["probability"] == 1


def test_an_exception_from_the_progress_function_stops_the_run():
    def refuse(stage, done, total):
        raise RuntimeError(stage)

    with pytest.raises(RuntimeError, match="checking"):
        tutti.check(**ENDLESS, progress=refuse)


def test_each_group_of_ranks_runs_its_own_command(tmp_path):
    script = f"""
import json, tutti
from mpi4py import MPI
group = MPI.COMM_WORLD.rank // 2
comm = MPI.COMM_WORLD.Split(group)
for _ in range(2):
    result = tutti.check(model={str(MODEL)!r}, formula="F[30](RAF==1)", scenario=1, seed=group,
                         threads=1, comm=comm)
json.dump(result.summary, open({str(tmp_path)!r} + f"/{{MPI.COMM_WORLD.rank}}", "w"))
"""
    loopback = ["--mca", "btl", "self,vader", "--mca", "oob_tcp_if_include", "lo"]
    allowed = {"OMPI_ALLOW_RUN_AS_ROOT": "1", "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM": "1"}
    isolated = ["unshare", "-rn", "sh", "-c", 'ip link set lo up && exec "$@"', "sh"]
    if subprocess.run([*isolated, "true"]).returncode != 0:
        isolated = []
    subprocess.run([*isolated, "mpirun", *loopback, "--oversubscribe", "-n", "3", sys.executable,
                    "-c", script], check=True, env=os.environ | allowed, timeout=120)
    found = [json.loads((tmp_path / str(rank)).read_text()) for rank in range(3)]
    alone = [tutti.check(model=MODEL, formula="F[30](RAF==1)", scenario=1, seed=seed).summary
             for seed in (0, 1)]
    assert found == [alone[0], {}, alone[1]]
    assert alone[0] != alone[1]


def test_every_command_has_a_documented_function_and_a_stub():
    listing = subprocess.check_output([os.environ["TUTTI"], "--help"], text=True)
    commands = re.findall(r"^  (\w+) ", listing.split("Subcommands:")[1], re.MULTILINE)
    stub = ast.parse(Path(tutti.__file__).with_suffix(".pyi").read_text())
    stubbed = [node.name for node in stub.body if isinstance(node, ast.FunctionDef)]
    assert [name.rstrip("_") for name in stubbed] == commands
    assert all("seed" in getattr(tutti, name).__doc__ for name in stubbed)


def test_the_manual_s_examples_run(tmp_path, monkeypatch):
    (tmp_path / "configs").symlink_to(ROOT / "configs")
    monkeypatch.chdir(tmp_path)
    for page in (ROOT / "README.md", ROOT / "docs/python.md"):
        blocks = re.findall(r"```python\n(.*?)```", page.read_text(), re.DOTALL)
        assert blocks
        exec("\n".join(blocks), {})


def test_the_notebook_runs(tmp_path):
    import nbformat
    from jupyter_client import KernelManager
    from nbclient import NotebookClient

    notebook = nbformat.read(ROOT / "configs/repair.ipynb", as_version=4)
    kernel = KernelManager(transport="ipc", ip=str(tmp_path / "kernel"))
    kernel.kernel_spec.argv[0] = sys.executable
    client = NotebookClient(notebook, km=kernel, resources={"metadata": {"path": ROOT / "configs"}})
    client.execute(cleanup_kc=True)
    assert "Mutant screen" in notebook.cells[-1].outputs[-1]["data"]["text/html"]
