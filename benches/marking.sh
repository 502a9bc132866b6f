#!/usr/bin/env bash
# Times the marking of 100 students by 10 cases in Python, and what the sandbox adds to a run.
# Usage: benches/marking.sh [FOLDER OF THE TWO PROGRAMS]. Needs bubblewrap, Python and a C compiler.
set -euo pipefail
cli=$(realpath "${1:-target/release}")/knights-tour-cli
programs=$(realpath "$(dirname "$0")/../tests/data/programs")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

# Usage: milliseconds ARGUMENT OF MARK...
milliseconds() {
  local began
  began=$(date +%s%N)
  "$cli" mark "$@" >/dev/null 2>&1
  echo $((($(date +%s%N) - began) / 1000000))
}

# Usage: assignment BOARD:START...
assignment() {
  echo 'Assignment(version: 1, cases: ['
  for case in "$@"; do echo "(board: \"${case%:*}\", start: \"${case#*:}\"),"; done
  echo '])'
}

echo "Load before: $(cut -d ' ' -f 1 /proc/loadavg), on $(nproc) cores"

# All of these print a trace. One student in five has a slip, and gets a diagnosis and a picture.
mkdir class
kinds=(sound fewest-exits-first sound pruned early-return sound fewest-exits-first sound pruned no-undo)
for number in $(seq 100); do cp "$programs/${kinds[number % 10]}.py" "class/student-$number.py"; done
assignment 1:0,0 2:0,0 3:0,0 3:0,1 3:1,1 4:0,0 4:0,1 4:1,1 5:0,0 5:2,2 >ten.ron
echo "100 students by 10 cases, with feedback: $(milliseconds ten.ron class --feedback feedback) ms"

# One student's cases run one after another, and this program takes next to no time.
mkdir one
echo 'int puts(const char *); int main(void) { puts("No solution"); }' >one/student-01.c
mapfile -t cases < <(yes 3:0,0 | head -n 500)
assignment "${cases[@]}" >many.ron
with=$(milliseconds many.ron one)
without=$(milliseconds many.ron one --trust)
echo "500 runs: $with ms in the sandbox and $without ms without, so it adds $(((with - without) * 2)) µs a run"
