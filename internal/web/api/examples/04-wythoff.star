# Wythoff's game. Take from one heap, or equally from both.
def moves(a, b):
    first = [(a - k, b) for k in range(1, a + 1)]
    second = [(a, b - k) for k in range(1, b + 1)]
    both = [(a - k, b - k) for k in range(1, min(a, b) + 1)]
    return first + second + both
