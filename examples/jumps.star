# Three jumps on two heaps: a move takes (a, b), (c, d) or (e, f) stones from the heaps (x, y).
#   grundy law examples/jumps.star --of outcome --set a=1 --set b=2 --set c=2 --set d=3 --set e=3 --set f=1

# The jumps are in order, so that each set of three comes once.
def domain(x, y, a, b, c, d, e, f):
    return (0, 0) < (a, b) < (c, d) < (e, f)

def moves(x, y, a, b, c, d, e, f):
    jumps = [(a, b), (c, d), (e, f)]
    return [(x - i, y - j, a, b, c, d, e, f) for i, j in jumps if i <= x and j <= y]
