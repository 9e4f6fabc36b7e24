# Take at most half. Try breaking the table at 0.
def moves(n):
    return [n - k for k in range(1, n // 2 + 1)]
