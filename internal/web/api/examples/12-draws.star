# A game with draws. Take 2 or 5. Whoever takes the last stone wins, and one left over is a draw.
def moves(n):
    if n == 1:
        return DRAW
    return [n - k for k in (2, 5) if k <= n]
