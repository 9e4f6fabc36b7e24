# The flip game. Turn two neighbouring plus signs into minus signs.
def moves(s):
    return [
        s[:i] + "--" + s[i + 2:]
        for i in range(len(s) - 1)
        if s[i:i + 2] == "++"
    ]
