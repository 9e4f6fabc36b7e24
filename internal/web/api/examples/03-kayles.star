# Kayles. Knock down one pin, or two that stand side by side.
def moves(n):
    return [
        split(left, n - k - left)
        for k in (1, 2)
        for left in range(n - k + 1)
    ]
