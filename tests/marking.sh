#!/usr/bin/env bash
# Marks programs in the real sandbox: unruly ones, all six languages, and on a busy processor. Then runs the manual's
# autograders. The unruly programs end by themselves, so a gap in the sandbox does no harm.
# Usage: tests/marking.sh [FOLDER OF THE TWO PROGRAMS]. Needs bubblewrap, and what tests/languages.sh needs.
set -euo pipefail
programs=$(realpath "${1:-target/debug}")
tests=$(realpath "$(dirname "$0")")
# shellcheck source=tests/desktop.sh
source "$tests/desktop.sh"
umask 022
chmod 755 .
mkdir -p package/bin
cp "$programs/knights-tour-cli" package/bin
cli=$PWD/package/bin/knights-tour-cli

# Usage: expect CONDITION FOR JQ, COMMAND... The condition sees the students of mark's JSON by name.
expect() {
  local result
  result=$("${@:2}" --format json 2>message) || true
  jq -e "INDEX(.student) | $1" <<<"$result" >/dev/null || fail "not $1, for ${*:2}: $(jq -c '.[] | [.student, .unmarked, .cases[].reason]' <<<"$result") $(cat message)"
}

# Usage: assignment FIELDS
assignment() { echo "Assignment(version: 1, $1)" >a.ron; }

echo secret >secret
python3 -u -c 'import socket, time
server = socket.create_server(("127.0.0.1", 0))
print(server.getsockname()[1])
time.sleep(600)' >port &
started+=($!)
await "the server" test -s port

mkdir -p unruly/reaches
cp "$tests"/unruly/*.py "$tests/data/programs/sound.py" unruly
mv unruly/reaches.py unruly/reaches
ln -s "$PWD/secret" unruly/reaches/link
mkdir endless
mv unruly/{loops,sleeps}.py endless

# Usage: mark_the_unruly [COMMAND THAT CHANGES THE USER]...
mark_the_unruly() {
  assignment 'seconds: 0.5, cases: [(board: "3", start: "0,0")]'
  expect 'map(.cases[0].verdict) == ["timed-out", "timed-out"]' "$@" "$cli" mark a.ron endless
  assignment "seconds: 15, arguments: [\"$PWD/secret\", \"$(cat port)\", \"$HOME\"],
    cases: [(board: \"3\", start: \"0,0\"), (board: \"3\", start: \"0,0\")]"
  expect 'map_values([.cases[].verdict] | unique | join(" ")) == {
      "reaches": "no-tour", "fills-disk": "no-tour", "leaves-children": "no-tour", "sound": "no-tour",
      "fills-memory": "crashed", "shares-memory": "crashed", "floods": "crashed"
    }' "$@" env TEACHERS_VARIABLE=1 "$cli" mark a.ron unruly
  if pgrep -f "^$PWD/secret.child" >/dev/null; then fail "a child outlived its case"; fi
}
mark_the_unruly
if [[ $EUID == 0 ]]; then
  mark_the_unruly setpriv --reuid 65534 --regid 65534 --clear-groups env PATH=/usr/bin:/bin
fi

# Killing the marker outright ends its programs.
mkdir waiting
echo 'import os, sys; os.execvp("sleep", [sys.argv[1] + ".child", "20"])' >waiting/student-01.py
has_a_child() { pgrep -f "^$PWD/secret.child" >/dev/null; }
TMPDIR=$PWD "$cli" mark a.ron waiting &
marker=$!
await "the program" has_a_child
kill -KILL $marker
wait $marker 2>/dev/null || true
sleep 1
if has_a_child; then fail "a program outlived the marker"; fi

# The starters are finished as in tests/languages.sh.
mkdir -p class/nested/src/course
loop='for (int m = 0; m < 8; m++) { int r = row + MOVES[m][0], c = col + MOVES[m][1]; if (r >= 0 \&\& r < side \&\& c >= 0 \&\& c < side \&\& board[r][c] == 0 \&\& solve(r, c, number + 1)) return true; }'
search="if (number == side * side) return true;\n$loop\nboard[row][col] = 0;"
"$cli" starter c | sed "s|.*Write the search here.*|$search|" >class/c.c
"$cli" starter java | sed "s|.*Write the search here.*|$search|" >class/java.java
{ echo 'package course;' && cat class/java.java; } >class/nested/src/course/Tour.java
for extension in cpp js rs; do cp "$tests/programs/tour.$extension" "class/$extension.$extension"; done
cp "$tests/data/programs/sound.py" class/py.py
echo "#include \"$PWD/secret\"" >class/includes.c
assignment 'cases: [(board: "3", start: "0,0"), (board: "4", start: "0,0")]'
expect '(.includes.cases[0] | .verdict == "did-not-build" and (.output | test("No such file")))
  and (del(.includes) | map(.score) == [2, 2, 2, 2, 2, 2, 2])' "$cli" mark a.ron class

# One core is shared with eight loops, so half a second of work takes several seconds.
mkdir patient
printf '%s\n' 'import threading, time' 'def work():' '    while time.process_time() < 0.5: pass' \
  '    print("No solution")' 'threading.Thread(target=work).start()' >patient/student-01.py
cp "$tests/unruly/sleeps.py" patient
assignment 'seconds: 1, cases: [(board: "3", start: "0,0")]'
core=$(taskset -cp $$ | grep -o '[0-9]*$')
loops=()
for _ in $(seq 8); do
  setsid taskset -c "$core" timeout 30 sh -c 'while :; do :; done' &
  loops+=($!) started+=($!)
done
expect '.["student-01"].score == 1 and .sleeps.cases[0].verdict == "timed-out"' taskset -c "$core" "$cli" mark a.ron patient
kill "${loops[@]}" 2>/dev/null || true

# Usage: from_the_manual PATTERN. Prints the block of code that has it.
from_the_manual() { awk -v RS='```[a-z]*\n' -v pattern="$1" '$0 ~ pattern { printf "%s", $0 }' "$tests/../docs/assignments.md"; }

mkdir -p autograder/{source,submission,results} local repository runner
mkdir -m 1777 tmp
tar -czf autograder/source/knights-tour-test.tar.gz package
cp a.ron autograder/source/homework.ron
cp autograder/source/* repository

if [[ $EUID == 0 ]]; then
  in_scratch() { from_the_manual "$1" | sed "/^apt-get/d; s|/autograder|$PWD&|g; s|/usr/local|$PWD/local|g" >script && TMPDIR=$PWD/tmp PATH=/usr/sbin:/usr/bin bash script; }
  in_scratch '# setup.sh'
  in_scratch '# run_autograder'
  jq -e '.score == 0 and (.output | test("no program"))' autograder/results/results.json >/dev/null || fail "Gradescope, with no program"
  cp class/c.c autograder/submission
  in_scratch '# run_autograder'
  jq -e '.score == 1 and .tests[0].max_score == 1' autograder/results/results.json >/dev/null || fail "Gradescope: $(cat autograder/results/results.json)"
fi

from_the_manual 'runs-on' >test.yml
if command -v actionlint >/dev/null; then actionlint test.yml; fi
sed '1,/run: |/d' test.yml >step
run_the_step() { (cd repository && RUNNER_TEMP=../runner bash -e ../step >/dev/null); }
cp class/py.py repository/tour.py
run_the_step || fail "the step fails a sound program"
echo 'print(1)' >repository/tour.py
if run_the_step; then fail "the step passes a wrong program"; fi
echo "Marking works."
