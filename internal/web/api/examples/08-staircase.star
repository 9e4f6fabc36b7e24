# Coins on a staircase. Move some coins of one step down to the next, or off the lowest.
def moves(steps: list[int]):
    options = []
    for i in range(len(steps)):
        for k in range(1, steps[i] + 1):
            after = list(steps)
            after[i] -= k
            if i > 0:
                after[i - 1] += k
            options.append(after)
    return options
