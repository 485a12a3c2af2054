"""Run notebooks in fresh kernels, one for each core, leaving their files alone."""

import asyncio
import itertools
import os
import subprocess
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path

import nbformat
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellTimeoutError, DeadKernelError

from helpers.publish.cells import ANSWER, CHECK, tagged
from helpers.publish.errors import WorkbookError, at
from helpers.publish.grading import PASSED, failure, verdicts
from helpers.publish.notebook import Cell, Notebook


def run_all(
    notebooks: Sequence[Notebook],
    *,
    timeout: int,
    keep_going: bool = False,
    finished: Callable[[Notebook], None] = lambda _: None,
) -> dict[Path, WorkbookError]:
    """Replace each notebook's outputs in memory, and return the errors that stopped any.

    With `keep_going`, a cell that raises or overruns is left with its error as output.
    """
    errors: dict[Path, WorkbookError] = {}

    async def run_in_turn(notebook: Notebook, cores: asyncio.Semaphore) -> None:
        async with cores:
            try:
                await _run(notebook, timeout, keep_going)
            except WorkbookError as error:
                errors[notebook.path] = error
            finished(notebook)

    async def run_together() -> None:
        cores = asyncio.Semaphore(os.cpu_count() or 1)
        async with asyncio.TaskGroup() as tasks:
            # The heaviest first, so that no core is left with one at the end.
            for notebook in sorted(notebooks, key=lambda n: -len(n.cells)):
                tasks.create_task(run_in_turn(notebook, cores))

    asyncio.run(run_together())
    return errors


async def _run(notebook: Notebook, timeout: int, keep_going: bool) -> None:
    language = notebook.content["metadata"].get("kernelspec", {}).get("language", "python")
    if language != "python":
        raise WorkbookError(
            f"{notebook.path}: only Python runs here; export it with --no-run"
        )
    if notebook.is_practice:
        _rejoin_split_cells(notebook.cells)
    document = nbformat.from_dict(notebook.content)
    notebook.content = document
    for cell in notebook.cells:
        if cell["cell_type"] == "code":
            cell.update(outputs=[], execution_count=None)
    with tempfile.TemporaryDirectory() as private:
        # This Python, whatever kernel the file names; and sockets only this user can open.
        manager = AsyncKernelManager(
            kernel_name="python3",
            kernel_spec_manager=KernelSpecManager(kernel_dirs=[]),
            connection_file=f"{private}/kernel.json",
            **({"transport": "ipc", "ip": f"{private}/k"} if os.name == "posix" else {}),
        )
        overrun = {
            "ename": "Timeout",
            "evalue": f"it ran for over {timeout} s",
            "traceback": [],
        }
        client = NotebookClient(
            document,
            km=manager,
            timeout=timeout,
            allow_errors=True,
            interrupt_on_timeout=keep_going,
            error_on_timeout=overrun,
            raise_on_iopub_timeout=True,
            iopub_timeout=timeout,
            record_timing=False,
            coalesce_streams=True,
            skip_cells_with_tag="",
        )
        try:
            await manager.start_kernel(
                cwd=str(notebook.path.parent),
                extra_arguments=["--HistoryManager.enabled=False"],
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
            )
            await client.async_start_new_kernel_client()
            await _run_cells(notebook, client, keep_going)
        finally:
            if manager.has_kernel:
                await manager.shutdown_kernel(now=True)
            if client.kc:
                client.kc.stop_channels()


async def _run_cells(notebook: Notebook, client: NotebookClient, keep_going: bool) -> None:
    async def run(index: int, *, tolerant: bool) -> None:
        cell = client.nb.cells[index]
        with at(notebook.place(index)):
            try:
                await client.async_execute_cell(cell, index)
            except CellTimeoutError:
                cause = f"it ran for over {client.timeout} s; --timeout raises the limit"
                raise WorkbookError(cause) from None
            except DeadKernelError:
                if (task := asyncio.current_task()) and task.cancelling():
                    raise asyncio.CancelledError from None  # nbclient renames a Ctrl-C
                raise WorkbookError("the kernel died") from None
            if not tolerant and (error := failure(cell)):
                raise WorkbookError(f"it raised {error}")

    checks = [
        i for i, c in enumerate(notebook.cells) if notebook.is_practice and tagged(c, CHECK)
    ]
    for index in range(len(notebook.cells)):
        await run(index, tolerant=keep_going or index in checks)
    # A student may have moved a check above what it needs.
    for index in checks:
        cell = notebook.cells[index]
        has_passed = any(verdict["status"] == PASSED for verdict in verdicts(cell))
        if not has_passed and not (failure(cell) or "").startswith("KeyboardInterrupt"):
            await run(index, tolerant=keep_going)


def _rejoin_split_cells(cells: list[Cell]) -> None:
    """Mend a check or an answer that was split inside a function, keeping cell numbers."""
    code = [cell for cell in cells if cell["cell_type"] == "code"]
    for above, below in reversed(list(itertools.pairwise(code))):
        same_kind = any(
            tagged(above, tag) and tagged(below, tag) for tag in (CHECK, ANSWER)
        )
        last_line = above["source"].rstrip().rpartition("\n")[2]
        if same_kind and (below["source"].lstrip("\n")[:1] == " " or last_line[:1] == "@"):
            above["source"], below["source"] = f"{above['source']}\n{below['source']}", ""
