#!/usr/bin/env bash
# Watches programs in all six languages, with real compilers: sound, with each slip, slow, crashing and not building.
# Usage: tests/languages.sh [FOLDER OF THE TWO PROGRAMS]. Needs jq, Python, gcc, g++, a JDK and Node.
set -euo pipefail
cli=$(realpath "${1:-target/debug}")/knights-tour-cli
tests=$(realpath "$(dirname "$0")")
# shellcheck source=tests/desktop.sh
source "$tests/desktop.sh"

# Usage: expect CONDITION FOR JQ, ARGUMENT OF WATCH...
expect() {
  local result
  result=$("$cli" watch --format json "${@:2}" 2>/dev/null) || true
  jq -e "$1" <<<"$result" >/dev/null || fail "not $1, for ${*:2}: $result"
}

for file in "$tests"/data/programs/*.py; do
  expected=$(jq -c --arg name "${file##*/}" '.[$name] | [.fault, .cause]' "$tests/data/programs/expected.json")
  expect "[.fault.kind, .fault.cause] == $expected" 5 --start 0,0 "$file"
done

# The starters, finished as a student would.
loop='for (int m = 0; m < 8; m++) { int r = row + MOVES[m][0], c = col + MOVES[m][1]; if (r >= 0 \&\& r < side \&\& c >= 0 \&\& c < side \&\& board[r][c] == 0 \&\& solve(r, c, number + 1)) return true; }'
search="if (number == side * side) return true;\n$loop\nboard[row][col] = 0; // undo"
"$cli" starter c | sed "s|.*Write the search here.*|$search|" >tour.c
"$cli" starter java | sed "s|.*Write the search here.*|$search|" >'my tour.java'
"$cli" starter python >starter.py
expect '.placements == 1 and .fault.kind == "missed-tour" and .output == "No solution\n"' 5 starter.py
cp "$tests"/programs/* .

for file in tour.c 'my tour.java' tour.cpp tour.js tour.rs; do
  expect '.placements == 8840 and .tours == 1 and .fault == null' 5 --start a5 "$file"
  sed -i '/undo/d' "$file"
  expect '.fault.cause == "not-taken-back"' 6 --start c3 "$file"
  echo ') oops' >>"$file"
  expect '.placements == 0 and (.summary | test("rror"))' 5 "$file"
done

for file in "$tests/data/programs/sound.py" "$tests/programs/tour.js"; do
  expect '.needs == 8250733 and .fault == null and (.summary | test("plain backtracking"))' 8 --start a8 --time-limit 2 "$file"
done
printf 'print("knight 0 0 1")\nprint([][1])\n' >crash.py
expect '.ending == "crashed" and .fault == null and (.summary | test("IndexError"))' 5 crash.py
printf 'print("knight 0 0 1")\nwhile True: pass\n' >hang.py
expect '.fault == null and (.summary | test("printed nothing for"))' 5 --time-limit 6 hang.py
expect '.fault == null and (.summary | test("both standard"))' 5 -- sh -c 'echo knight 0 0 1; sleep 0.2; echo knight 1 2 2 >&2'
echo "languages: passed"
