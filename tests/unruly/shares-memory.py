# Answers rightly only if it and its children get 1.5 GiB between them.
import os, time

children = [os.fork(), os.fork()]
held = b"x" * (3 << 27)
time.sleep(8)
if all(children):
    os.wait()
    print("No solution")
