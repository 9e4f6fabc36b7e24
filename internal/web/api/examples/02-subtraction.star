# Take 1, 3 or 4. The values repeat: find the width that shows it.
def moves(n):
    return [n - k for k in (1, 3, 4) if k <= n]
