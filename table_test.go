package grundy_test

import (
	"testing"

	"github.com/grundy/grundy"
)

func TestAnOutlineGivesATable(t *testing.T) {
	for _, name := range []string{"nim", "kayles", "wythoff", "fibonacci", "moore:2"} {
		g, err := grundy.Builtin(name)
		if err != nil {
			t.Fatal(err)
		}
		outline, err := g.Outline(t.Context())
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		table, err := g.TableWith(t.Context(), grundy.TableOptions{Length: outline.Length}, outline.Ranges...)
		if err != nil || table.Len() < 100 {
			t.Errorf("%s: the outline %+v gives no table of a page: %v", name, outline, err)
		}
	}
}
