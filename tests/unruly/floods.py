for _ in range(100_000):
    print("flood " * 200)
