package latex_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/grundy/grundy"
)

const oddNames = `# 100% of {this} is \text: $x^2$ & ~ é 石
def moves(heap_size, φ):
    return [(heap_size - len(str(7 + 0 * heap_size)), φ)] if heap_size else []
`

var papers = []struct {
	name, source string // of a rule file, or a built-in game if there is no source
	has, lacks   []string
}{
	{name: "wythoff", has: []string{
		`\{(t, b) : 0 \le t \le a - 1\}`, `\lfloor \lvert a - b \rvert \cdot \varphi \rfloor`, "Zeckendorf digits",
		`\begin{theorem}`, `\begin{proposition}[Strategy]`,
	}, lacks: []string{`\begin{conjecture}`}},
	{name: "kayles", has: []string{`$\mathcal{G}(n)$ & $4$ & $1$ & $2$ & $8$`, `$7$ at $n =$ $15$`}},
	{name: "lasker", has: []string{`\begin{cases}`, `n \equiv 3 \pmod{4}`}},
	{name: "staircase", has: []string{`\begin{theorem}[quoted]`, `\bigoplus_`}, lacks: []string{`\begin{proof}`}},
	{
		name: "50%_#{a}.star", source: oddNames,
		has: []string{
			`50\symbol{37}\symbol{95}\symbol{35}`, `\mathit{heap\_size}`, "<U+77F3>", `\begin{conjecture}`, "not proved",
		},
		lacks: []string{`\begin{theorem}`, `\begin{proposition}`, `\begin{proof}`},
	},
}

func TestPapers(t *testing.T) {
	var preamble, body string
	for _, p := range papers {
		g, err := grundy.Builtin(p.name)
		if p.source != "" {
			g, err = grundy.Parse(t.Context(), p.name, []byte(p.source))
		}
		if err != nil {
			t.Fatal(err)
		}
		files, err := g.Export(t.Context(), "latex", grundy.LawOptions{Brief: true})
		if err != nil {
			t.Fatalf("%s: %v", p.name, err)
		}
		text := files[0].Text
		for _, want := range p.has {
			if !strings.Contains(text, want) {
				t.Errorf("%s lacks %s:\n%s", p.name, want, text)
			}
		}
		for _, unwanted := range append(p.lacks, "\x00", "\x01", "$$") {
			if strings.Contains(text, unwanted) {
				t.Errorf("%s has %q:\n%s", p.name, unwanted, text)
			}
		}
		before, pasted, _ := strings.Cut(text, `\begin{document}`)
		preamble, body = before, body+strings.TrimSuffix(pasted, `\end{document}`+"\n")
	}
	t.Run("pdflatex", func(t *testing.T) {
		compile(t, preamble+`\begin{document}`+body+`\end{document}`)
	})
}

func compile(t *testing.T, text string) {
	if _, err := exec.LookPath("pdflatex"); err != nil {
		t.Skip("pdflatex is not installed")
	}
	folder := t.TempDir()
	if err := os.WriteFile(filepath.Join(folder, "laws.tex"), []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	cmd := exec.CommandContext(t.Context(), "pdflatex", "-interaction=nonstopmode", "-draftmode", "laws.tex")
	cmd.Dir = folder
	if log, err := cmd.CombinedOutput(); err != nil || strings.Contains(string(log), "Overfull") {
		t.Errorf("pdflatex: %v\n%s", err, log)
	}
}

func TestFixedParametersAreNamed(t *testing.T) {
	rules := "def moves(n, k):\n    return [(n - t, k) for t in range(1, min(n, k) + 1)]\n"
	g, err := grundy.Parse(t.Context(), "up_to_k.star", []byte(rules))
	if err != nil {
		t.Fatal(err)
	}
	files, err := g.Export(t.Context(), "latex", grundy.LawOptions{Set: map[string]int64{"k": 3}})
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"\\begin{theorem}\nFor $k = 3$", "[Strategy]\nLet $k = 3$.", `set\ k=3`} {
		if !strings.Contains(files[0].Text, want) {
			t.Errorf("there is no %s in\n%s", want, files[0].Text)
		}
	}
}
