import time

while time.process_time() < 20:
    pass
