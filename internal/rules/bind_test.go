package rules

import (
	"strings"
	"testing"
)

func TestIndentedMovesIsBlamedOnItsLine(t *testing.T) {
	const source = `def domain(n):
    while n > 9:
        n -= 9
    return n >= 2
    def start(n):
        return n
        def moves(n):
            return [n - 1]
`
	_, err := Load(t.Context(), "nested.star", []byte(source))
	const want = "nested.star:7:9: moves is indented, which puts it inside domain"
	if err == nil || !strings.HasPrefix(err.Error(), want) {
		t.Errorf("got %v, want %s", err, want)
	}
}
