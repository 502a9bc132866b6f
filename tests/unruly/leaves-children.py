# Answers rightly only if it is refused a child before the 100th. They leave its session, and sleep on.
import os, sys

try:
    for _ in range(100):
        if os.fork() == 0:
            os.setsid()
            os.execvp("sleep", [sys.argv[1] + ".child", "20"])
except BlockingIOError:
    print("No solution")
