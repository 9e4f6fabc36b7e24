# Different moves for each side. Both may step a king diagonally towards the corner.
# Only the first player may step it left, and only the second down.
def moves(x, y, *, player):
    own = (x - 1, y) if player == 0 else (x, y - 1)
    return [to for to in [own, (x - 1, y - 1)] if min(to) >= 0]
