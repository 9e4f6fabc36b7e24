# Subtract a square. Where no law is found, look at the picture.
def moves(n):
    return [n - k * k for k in range(1, isqrt(n) + 1)]
