package prove_test

import "github.com/grundy/grundy/internal/game"

// polygonSpecimens are games of a few jumps on two heaps, whose laws are periodic by regions.
func polygonSpecimens() []specimen {
	jumps := func(list string) string {
		return "def moves(a, b):\n return [(a - j, b - k) for j, k in (" + list + ") if j <= a and k <= b]"
	}
	return []specimen{
		{"three cones of losses", 240, 48, jumps("(1, 2), (2, 1), (3, 3)"), game.OfOutcome,
			"b % 4 == 0 if 5 * b < 4 * a else ((a + b) % 9 <= 2 if 4 * b < 5 * a else a % 4 == 0)", "", nil},
		{"three cones of values", 240, 48, jumps("(1, 2), (2, 1), (3, 3)"), game.OfValue,
			"b % 4 if 5 * b + 5 < 4 * a else ((a + b) % 9 // 3 if 4 * b < 5 * a + 6 else a % 4)", "", nil},
		{"a value for every jump", 160, 30, jumps("(0, 1), (1, 0), (1, 1)"), game.OfValue,
			"(a + b) % 2 + 2 * (b % 2) if b <= a else (a + b) % 2 + 2 * (a % 2)", "", nil},
	}
}
