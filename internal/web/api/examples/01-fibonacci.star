# Fibonacci Nim. Take at most twice the last take.
# The first move may not take all.
def domain(n):
    return n >= 2

def start(n):
    return (n, n - 1)

def moves(n, limit):
    return [(n - k, 2 * k) for k in range(1, min(n, limit) + 1)]
