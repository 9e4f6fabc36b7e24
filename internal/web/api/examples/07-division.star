# Division Game. Replace some numbers of a row, at least one, by smaller divisors.
# A problem file: main reads the cases, each a grid whose rows are played as a sum.
def domain(row):
    return all(x >= 1 for x in row)

def moves(row):
    return [after for after in product(*[divisors(x) for x in row]) if after != row]

def main():
    for case in range(1, int(input()) + 1):
        rows, columns = map(int, input().split())
        total = 0
        for _ in range(rows):
            total ^= value(list(map(int, input().split())))
        print(f"Case #{case}:", "YES" if total else "NO")
