package notation

import "testing"

func TestReadSum(t *testing.T) {
	heap, pair, board, list := Form{Number}, Form{Number, Number}, Form{Letters}, Form{List}
	for _, c := range []struct {
		form       Form
		text, want string
	}{
		{heap, "7+7", "7 + 7"},
		{heap, " 7 +7+ 1 2 ", "7 + 7 + 1 + 2"},
		{heap, "10^3+1", "1001"},
		{heap, "10^3 +1", "1000 + 1"},
		{heap, "2 * 10^3 - 1", "1999"},
		{heap, "7, 12", "7,12"},
		{pair, "3 5", "3,5"},
		{pair, "3,5+2, 2", "3,5 + 2,2"},
		{pair, "(3,5) (2,2)", "(3,5) + (2,2)"},
		{list, "3 1 2", "(3,1,2)"},
		{list, "[3, 1, 2]", "(3,1,2)"},
		{list, "[3 1 2]", "(3,1,2)"},
		{list, "3 1 + 2 2", "(3,1) + (2,2)"},
		{list, "3,1 2,2", "3,1 + 2,2"},
		{Form{Strings}, "x. 10", `(x.,"10")`},
		{Form{List, Number}, "[1, 2] 5", "(1,2),5"},
		{Form{Letters, Number}, "110 2", `"110",2`},
		{board, "++-+", "++-+"},
		{board, "++ + +-", "++ + +-"},
		{board, "+", `"+"`},
		{board, "1+1 (())", `"1+1" + "(())"`},
		{board, `"x x" ''`, `"x x" + ""`},
		{nil, "++,3 3,-+", "++,3 + 3,-+"},
	} {
		sum, err := c.form.ReadSum(c.text)
		if got := Option(sum); err != nil || got != c.want {
			t.Errorf("%v reads %q as %s, %v; want %s", c.form, c.text, got, err, c.want)
		}
	}
}
