"""Writes the manual's blocks of C++, C and CMake into a folder, as PAGE_NUMBER.EXTENSION.

usage: extract.py FOLDER [--check]

A whole program or module becomes a .cpp file, and a fragment an .inc file for a test to include.
--check fails if a block of C++ or C has no test.
"""

import re
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent


def blocks():
    for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]:
        text = page.read_text(encoding="utf-8")
        stem = page.stem.lower().replace("-", "_")
        for number, code in enumerate(re.findall(r"(?ms)^```cmake\n(.*?)^```", text), 1):
            yield f"{stem}_{number}.cmake", code
        for number, found in enumerate(re.finditer(r"(?ms)^```(?:cpp|c)\n(.*?)^```", text), 1):
            whole = re.search(r"(?m)^(int main|COPPICE_MODULE)\(", found[1])
            line = text.count("\n", 0, found.start(1)) + 1
            code = f'// NOLINTBEGIN\n#line {line} "{page.name}"\n{found[1]}// NOLINTEND\n'
            yield f"{stem}_{number}.{'cpp' if whole else 'inc'}", code


def main(folder, check=False):
    wanted = dict(blocks())
    if check:
        tests = "".join(file.read_text() for file in [*HERE.glob("*.cpp"), HERE / "CMakeLists.txt"])
        untested = [name for name in wanted if not name.endswith(".cmake") and name not in tests]
        sys.exit(f"These blocks have no test: {', '.join(untested)}" if untested else 0)

    folder.mkdir(parents=True, exist_ok=True)
    for old in folder.iterdir():
        if wanted.get(old.name) != old.read_text(encoding="utf-8"):
            old.unlink()
    for name, code in wanted.items():
        if not (folder / name).exists():
            (folder / name).write_text(code, encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]), "--check" in sys.argv)
