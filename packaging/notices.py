"""Usage: python3 packaging/notices.py TARGET

Prints the licences and notices of all that is built into the programs for that target, word for word.
"""

import json
import re
import subprocess
import sys
from pathlib import Path

NOTICE_NAME = re.compile(r"licen[cs]e|copying|copyright|notice", re.IGNORECASE)

# Words by which a licence's text is known. A crate with no file of its own must offer one of these.
KNOWN_LICENCES = {
    "MIT": "Permission is hereby granted, free of charge",
    "Apache-2.0": "TERMS AND CONDITIONS FOR USE, REPRODUCTION, AND DISTRIBUTION",
}


def cargo(*arguments: str) -> str:
    return subprocess.check_output(["cargo", *arguments, "--locked"], encoding="utf-8")


def linked_crates(target: str) -> list[dict]:
    tree = cargo("tree", "--target", target, "--edges", "normal,no-proc-macro", "--prefix", "none")
    linked = {tuple(line.split()[:2]) for line in tree.splitlines()}
    crates = json.loads(cargo("metadata", "--format-version", "1", "--filter-platform", target))["packages"]
    return [crate for crate in crates if crate["source"] and (crate["name"], "v" + crate["version"]) in linked]


def notice_files(crate: dict) -> list[Path]:
    folder = Path(crate["manifest_path"]).parent
    # egui keeps each font's licence beside the font.
    files = list(folder.glob("fonts/*.txt"))
    for path in folder.rglob("*"):
        if path.is_file() and path.suffix != ".rs" and NOTICE_NAME.search(str(path.relative_to(folder))):
            files.append(path)
    return sorted(set(files))


def main(target: str) -> None:
    users_by_text = {Path("assets/fonts/OFL.txt").read_text(encoding="utf-8"): ["The typeface Inter"]}
    by_name_only = ["Rust's standard library, by the Rust Project Contributors: MIT OR Apache-2.0"]
    for crate in linked_crates(target):
        name = f"{crate['name']} {crate['version']}"
        files = notice_files(crate)
        for file in files:
            users_by_text.setdefault(file.read_text(encoding="utf-8", errors="replace"), []).append(name)
        # The Boost licence asks for no notice in a compiled program.
        if not files and crate["license"] != "BSL-1.0":
            if not any(licence in crate["license"] for licence in KNOWN_LICENCES):
                sys.exit(f"{name} has no licence file, and there is no text here for {crate['license']}")
            authors = ", ".join(crate["authors"]) or f"the authors of {crate['repository']}"
            by_name_only.append(f"{name}, by {authors}: {crate['license']}")
    for licence, words in KNOWN_LICENCES.items():
        if not any(words in text for text in users_by_text):
            sys.exit(f"no crate has the text of {licence}")

    print("Knight's Tour contains the following work of others. These licences do not apply to Knight's Tour itself.")
    print("\n======== These name a licence and carry no copy of it. Its text is further down.\n")
    print("\n".join(by_name_only))
    for text, users in users_by_text.items():
        print(f"\n======== {', '.join(users)}\n\n{text.strip()}")


if __name__ == "__main__":
    sys.stdout.reconfigure(encoding="utf-8")
    main(sys.argv[1])
