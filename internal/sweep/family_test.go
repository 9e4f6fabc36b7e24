package sweep

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
)

func TestMembers(t *testing.T) {
	for ranges, want := range map[string]string{
		"a=0..2 b=1..3":       "a=1,b=2 a=1,b=3 a=2,b=3",
		"b=3..4 a=-1..2":      "b=3,a=1 b=3,a=2 b=4,a=1 b=4,a=2",
		"a=1 b=9,2..3,3..4,2": "a=1,b=2 a=1,b=3 a=1,b=4 a=1,b=9",
		"a=10^18":             "a=1000000000000000000",
	} {
		if got := names(twoMoves(t, ranges)); got != want {
			t.Errorf("%s: got %s, want %s", ranges, got, want)
		}
	}
}

func TestCodes(t *testing.T) {
	for pattern, want := range map[string]string{
		".?0":  "0.00 0.10 0.20 0.30 0.40 0.50 0.60 0.70",
		"?.3f": "0.3F 4.3F",
	} {
		if got := names(codes(t, pattern)); got != want {
			t.Errorf("%s: got %s, want %s", pattern, got, want)
		}
	}
}

func TestShardsPartitionEvenly(t *testing.T) {
	for _, games := range []int{1, 7, 64, 101} {
		for of := 1; of <= 9; of++ {
			owners := make([]int, games)
			for number := 1; number <= of; number++ {
				size := 0
				for i := range games {
					if (Shard{number, of}).has(i) {
						owners[i]++
						size++
					}
				}
				if size != games/of && size != (games+of-1)/of {
					t.Errorf("shard %d/%d has %d of %d games", number, of, size, games)
				}
			}
			for i, count := range owners {
				if count != 1 {
					t.Errorf("game %d is in %d of %d shards", i, count, of)
				}
			}
		}
	}
}

func TestFileNamesAreSafeAndDistinct(t *testing.T) {
	safe := regexp.MustCompile(`^games/[0-9a-f]{2}/[A-Za-z0-9_=,.-]{1,120}$`)
	seen := map[string]bool{}
	for i, name := range []string{"a", "größe", strings.Repeat("x", 300)} {
		for value := range int64(5) {
			stem := Member{Parameters: []Parameter{{name, value - 2}, {"A", 1}}}.stem()
			if !safe.MatchString(stem) || seen[strings.ToLower(stem)] {
				t.Errorf("name %d, value %d: %s", i, value, stem)
			}
			seen[strings.ToLower(stem)] = true
		}
	}
}

func names(f *Family) string {
	var list []string
	for i := range f.points {
		list = append(list, fmt.Sprint(f.member(i)))
	}
	return strings.Join(list, " ")
}
