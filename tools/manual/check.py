"""Runs the examples in the manual's tutorial pages, with the `twical` that is on the PATH.

A page's sh blocks run in one shell, in a copy of docs/examples. A text block after one is what it must
print. Go blocks are built as a module outside the checkout. Python blocks run against `twical serve`.
With --update, the text blocks are rewritten instead of checked.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SHELL_PAGES = ["walkthrough.md", "desk.md"]
SHELL_EXAMPLE = re.compile(r"```sh\n(?P<commands>.*?)```\n(?:\n```text\n(?P<output>.*?)```)?", re.DOTALL)
END_OF_BLOCK = "--- end of block ---\n"
CLOCK_AT_LINE_START = re.compile(r"^\d{4}-\d\d-\d\d \d\d:\d\d  ", re.MULTILINE)
TUESDAY_MORNING = "2026-03-10 07:30  "


def run(command: list[str], folder: Path, **environment: str) -> str:
    done = subprocess.run(command, cwd=folder, env=os.environ | environment, capture_output=True, encoding="utf-8")
    if done.returncode != 0:
        sys.exit(f"{command} failed:\n{done.stdout}{done.stderr}")
    return done.stdout


def check_shell(page: Path, folder: Path, update: bool) -> None:
    text = page.read_text(encoding="utf-8")
    examples = list(SHELL_EXAMPLE.finditer(text))
    script = "".join(f"{example['commands']}echo '{END_OF_BLOCK.strip()}'\n" for example in examples)
    printed = run(["bash", "-euo", "pipefail", "-c", script], folder, COLUMNS="132")
    outputs = CLOCK_AT_LINE_START.sub(TUESDAY_MORNING, printed).split(END_OF_BLOCK)[:-1]
    for example, output in reversed(list(zip(examples, outputs, strict=True))):
        if example["output"] in (None, output):
            continue
        if not update:
            sys.exit(f"{page.name}: {example['commands']}prints\n{output}Run .ci/manual --update if that is right.")
        text = text[: example.start("output")] + output + text[example.end("output") :]
        page.write_text(text, encoding="utf-8")


def blocks(page: Path, language: str) -> list[str]:
    found = re.findall(rf"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)
    if not found:
        sys.exit(f"{page.name} has no {language} example")
    return found


def expect(wanted: str, printed: str) -> None:
    if not re.search(wanted, printed):
        sys.exit(f"an example of library.md does not print {wanted}:\n{printed}")


def check_go(page: Path, folder: Path) -> None:
    [program] = blocks(page, "go")
    (folder / "main.go").write_text(program, encoding="utf-8")
    (folder / "go.mod").write_text(f"module example\n\nrequire twical v0.0.0\n\nreplace twical => {ROOT}\n")
    run(["go", "mod", "tidy"], folder)
    expect(r"(?s)at 20:00.*2026-03-13 Blue Atlas.*added Blue Atlas", run(["go", "run", ".", "monday.jsonl"], folder))


def check_python(page: Path, folder: Path) -> None:
    command = ["twical", "serve", "--addr", "127.0.0.1:0", "monday.jsonl"]
    with subprocess.Popen(command, cwd=folder, stderr=subprocess.PIPE, encoding="utf-8") as server:
        try:
            address = next(found[0] for line in server.stderr or [] if (found := re.search(r"http://[\d.:]+", line)))
            for program in blocks(page, "python"):
                expect("Blue Atlas", run([sys.executable, "-c", program], folder, TWICAL_URL=address))
        finally:
            server.terminate()


def main() -> None:
    docs = ROOT / "docs"
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(shutil.copytree(docs / "examples", Path(scratch, "examples")))
        for name in SHELL_PAGES:
            check_shell(docs / name, folder, update="--update" in sys.argv)
        check_python(docs / "library.md", folder)
        check_go(docs / "library.md", folder)
    print("The manual's examples run.")


if __name__ == "__main__":
    main()
