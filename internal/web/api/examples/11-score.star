# Play for points. Take 1, 3 or 4 coins and keep them; the value is the first player's lead.
def moves(n):
    return [gain(k, n - k) for k in (1, 3, 4) if k <= n]
