# Answers rightly only if it gets 1.5 GiB.
held = b"x" * (3 << 29)
print("No solution")
