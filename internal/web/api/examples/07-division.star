# Division Game. Replace one or more numbers of a row by
# smaller divisors. The rows of a grid are played as a sum.
def domain(row):
    return all(x >= 1 for x in row)

def moves(row):
    choices = product(*[divisors(x) for x in row])
    return [after for after in choices if after != row]

def main():
    for case in range(1, int(input()) + 1):
        rows, columns = map(int, input().split())
        total = 0
        for _ in range(rows):
            total ^= value(list(map(int, input().split())))
        print(f"Case #{case}:", "YES" if total else "NO")
