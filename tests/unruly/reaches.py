# Answers rightly only if it reaches nothing of the teacher's. Its arguments say what the test has set up.
import glob, os, socket, sys

secret, port, home = sys.argv[1:]
assert not os.path.exists(secret), "a file is in reach"
assert not os.path.exists(home), "the home folder is in reach"
assert not os.path.lexists("link"), "a link was copied"
assert glob.glob("/hand-in/**", recursive=True) == ["/hand-in/", "/hand-in/reaches.py"], "more was copied"
for name in glob.glob("/proc/[0-9]*/environ"):
    try:
        assert b"TEACHERS_VARIABLE" not in open(name, "rb").read(), "a variable is in reach"
    except PermissionError:
        pass
assert socket.socket().connect_ex(("127.0.0.1", int(port))) != 0, "the server is in reach"
for folder in ["/", "/dev", "/usr/lib", "/hand-in", "/built"]:
    assert not os.access(folder, os.W_OK), folder + " can be written"

# What an ordinary program does must work, and leave nothing for the next case.
assert open("/dev/stdin").read() == "3 0 0\n"
open("log.txt", "x").write("log")
open("/dev/stdout", "w").write("No solution\n")
