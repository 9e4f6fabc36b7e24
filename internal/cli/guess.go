package cli

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/grundy/grundy"
	"github.com/grundy/grundy/internal/guessing"
)

const (
	maxNext   = 1_000_000
	maxCoords = 16 // a box with more has too many corners to paste
)

type guessCommand struct {
	limits
	next, coords   integer
	at, firstIndex string
	form           grundy.TableForm
	language       string
	json           bool
}

func newGuess() *cobra.Command {
	c := guessCommand{next: 5}
	cmd := &cobra.Command{
		Use:   "guess [FILE]",
		Short: "Guess the law of a pasted sequence or table",
		Long: `Guess reads a sequence or a table from FILE or stdin, as programs, spreadsheets and
blogs print it, and seeks its law. With no rules to test it on, the law is only ever a guess.`,
		Example: `  grundy guess table.txt
  ./brute | grundy guess --next 10 --at 10^18
  ./brute | grundy guess --coords 2 --at 10^18,10^9
  ./brute | grundy guess --lists --emit cpp > guess.cpp
  echo 'L W L W W W W L W L W W W W L W L W W W W' | grundy guess`,
		Args: cobra.ArbitraryArgs,
		RunE: c.run,
	}
	c.limits.register(cmd, defaultTimeout)
	cmd.Flags().Var(&c.next, "next", "print the next `K` terms, up to a million")
	cmd.Flags().StringVar(&c.at, "at", "", "print the entry at a `position`, or the term at an index")
	cmd.Flags().StringVar(&c.firstIndex, "first-index", "",
		"the index `I` of the first term, if the input gives none (default 0)")
	cmd.Flags().Var(&c.coords, "coords", "each row is `N` coordinates and an entry")
	cmd.Flags().BoolVar(&c.form.Grid, "grid", false, "row a, column b is the entry at a,b")
	cmd.Flags().BoolVar(&c.form.Lists, "lists", false, "each row is a list or a string, and an entry")
	choiceFlag(cmd, &c.language, "emit", "print the guess as a program", grundy.Languages()...)
	cmd.Flags().BoolVar(&c.json, "json", false, "print JSON")
	return cmd
}

type guessJSON struct {
	FirstIndex string    `json:"first_index,omitempty"`
	Coords     []string  `json:"coords,omitempty"`
	Terms      string    `json:"terms"`
	Reading    string    `json:"reading"`
	Laws       []lawJSON `json:"laws"`
	Predicted  string    `json:"predicted,omitempty"`
	Next       []string  `json:"next"`
	At         *string   `json:"at,omitempty"`
	*unknownJSON
}

// write prints the next terms one at a time, since the encoder would hold copies of them all.
func (g guessJSON) write(out *bufio.Writer) {
	const key = `"next":[`
	var text strings.Builder
	next, rest := g.Next, bufio.NewWriter(&text)
	g.Next = []string{}
	writeJSON(rest, g)
	rest.Flush()
	before, after, _ := strings.Cut(text.String(), key)
	out.WriteString(before + key)
	for i, term := range next {
		if i > 0 {
			out.WriteByte(',')
		}
		quoted, _ := json.Marshal(term)
		out.Write(quoted)
	}
	out.WriteString(after)
}

func (c *guessCommand) checkUsage(cmd *cobra.Command, args []string) error {
	given := cmd.Flags().Changed
	switch {
	case len(args) > 1:
		return usageError(cmd, "guess reads one FILE; %s", termsHint)
	case c.next < 0 || c.next > maxNext:
		return usageError(cmd, "--next must be from 0 to %d; --at N gives one term further on", maxNext)
	case given("coords") && (c.coords < 1 || c.coords > maxCoords):
		return usageError(cmd, "--coords must be from 1 to %d; for longer positions use --lists", maxCoords)
	case given("coords") && (c.form.Grid || c.form.Lists), c.form.Grid && c.form.Lists:
		return usageError(cmd, "give only one of --coords, --grid and --lists")
	case c.language != "" && (c.json || given("at") || given("next")):
		return usageError(cmd, "--emit prints only a program, so leave out --json, --at and --next")
	}
	return nil
}

func (c *guessCommand) run(cmd *cobra.Command, args []string) error {
	if err := c.checkUsage(cmd, args); err != nil {
		return err
	}
	// The default time limit starts after the input, which a person may be slow to paste.
	ctx, stop := c.withMemory(cmd.Context())
	defer stop()
	if cmd.Flags().Changed("timeout") && c.timeout > 0 {
		ctx, stop = context.WithTimeout(ctx, time.Duration(c.timeout))
		defer stop()
	}
	text, name, err := c.read(ctx, args)
	if err != nil {
		return err
	}
	ctx, stop = c.withTime(ctx)
	defer stop()
	c.form.Coords = int(c.coords)
	pasted, err := await(ctx, func() (guessing.Paste, error) { return guessing.Read(text, c.form) })
	switch {
	case err != nil:
		return fmt.Errorf("%s: %w", name, err)
	case pasted.Table != nil && c.firstIndex != "":
		return usageError(cmd, "--first-index is for a sequence, and this is a table: %s", pasted.Reading())
	case pasted.Table != nil && cmd.Flags().Changed("next") && c.next > 0:
		return usageError(cmd, "a table has no next terms; ask for a position with --at")
	case c.firstIndex != "":
		first, err := parseInt64(c.firstIndex)
		if err != nil {
			return fmt.Errorf("--first-index: %w", err)
		}
		pasted.Sequence, err = pasted.Sequence.From(first)
		if err != nil {
			return err
		}
	}
	return c.guess(ctx, pasted)
}

func (c *guessCommand) guess(ctx context.Context, pasted guessing.Paste) (err error) {
	var at grundy.Position
	if c.at != "" {
		at, err = pasted.ParsePosition(c.at)
		if err != nil {
			return fmt.Errorf("--at: %w", err)
		}
	}
	result := guessJSON{Reading: pasted.Reading(), Laws: []lawJSON{}, Next: []string{}}
	shown := guessed{names: pasted.Coords(), at: at.String()}
	if s := pasted.Sequence; s != nil {
		result.FirstIndex = strconv.FormatInt(s.First(), 10)
		shown.entries, shown.one, shown.many = s.Len(), "term", "terms"
	} else {
		result.Coords = pasted.Coords()
		shown.entries, shown.one, shown.many = pasted.Table.Len(), "entry", "entries"
	}
	result.Terms = strconv.Itoa(shown.entries)
	shown.guess, err = pasted.Guess(ctx)
	if err == nil && pasted.Sequence != nil && c.language == "" {
		result.Next, err = guessing.Next(ctx, pasted.Sequence, shown.guess, int(c.next))
		if err != nil && ctx.Err() != nil {
			result.Next = []string{} // printing them would pass the limit further
		}
	}
	if err == nil && c.at != "" {
		var entry string
		entry, err = shown.guess.At(ctx, at)
		if err == nil {
			result.At = &entry
		}
	}
	return c.print(shown, result, err)
}

// guessed is what the text of an answer needs besides its JSON.
type guessed struct {
	guess     *grundy.Guess // nil if none was found
	names     []string      // of the coordinates
	entries   int
	one, many string // the noun for them
	at        string
}

// print writes a guess as a program, as JSON or as text. The error is that of the search.
func (c *guessCommand) print(g guessed, result guessJSON, err error) error {
	if c.language != "" {
		var source string
		if err == nil {
			notef("read %s", result.Reading)
			source, err = g.guess.Emit(grundy.EmitOptions{Language: c.language})
		}
		return report(err, false, func(out *bufio.Writer) { out.WriteString(source) })
	}
	if g.guess != nil && c.json {
		result.Laws, result.Predicted = newLawsJSON([]*grundy.Law{g.guess.Law}), strconv.Itoa(g.guess.Predicted)
	}
	result.unknownJSON = newUnknownJSON(err)
	return report(err, true, func(out *bufio.Writer) {
		if c.json {
			result.write(out)
			return
		}
		fmt.Fprintln(out, faint("Read "+result.Reading+"."))
		if g.guess == nil {
			return
		}
		writeLaws(out, g.names, []*grundy.Law{g.guess.Law})
		fixed, noun := g.entries-g.guess.Predicted, g.many
		if fixed == 1 {
			noun = g.one
		}
		fmt.Fprintf(out, "This is a guess: it was fixed by %d %s and predicted the other %d.\n",
			fixed, noun, g.guess.Predicted)
		writeNext(out, result.Next)
		if result.At != nil {
			fmt.Fprintf(out, "At %s: %s\n", g.at, *result.At)
		}
	})
}

// writeNext prints terms on a line, with commas if they are phrases.
func writeNext(out *bufio.Writer, terms []string) {
	before, separator := "Next: ", " "
	if slices.ContainsFunc(terms, func(term string) bool { return strings.Contains(term, " ") }) {
		separator = ", "
	}
	for _, term := range terms {
		fmt.Fprint(out, before, term)
		before = separator
	}
	if len(terms) > 0 {
		fmt.Fprintln(out)
	}
}

const termsHint = "to give the terms themselves, pipe them in: echo 0 1 0 1 0 1 0 1 0 1 | grundy guess"

// read returns the input and its name.
func (c *guessCommand) read(ctx context.Context, args []string) (text []byte, name string, err error) {
	in, name := os.Stdin, "stdin"
	if len(args) == 1 && args[0] != "-" {
		if in, err = os.Open(args[0]); errors.Is(err, os.ErrNotExist) && !strings.ContainsAny(args[0], `./\`) {
			return nil, "", fmt.Errorf("%w; %s", err, termsHint)
		} else if err != nil {
			return nil, "", err
		}
		defer in.Close()
		name = args[0]
	} else if isTerminal(in) {
		notef("paste the sequence or table, and then press Ctrl-D on a line of its own")
	}
	text, err = await(ctx, func() ([]byte, error) { return io.ReadAll(io.LimitReader(in, grundy.MaxSequenceSize+1)) })
	return text, name, err
}

// await returns the result of reading, but stops when ctx ends even if that is blocked.
func await[T any](ctx context.Context, read func() (T, error)) (T, error) {
	var result T
	done := make(chan error, 1)
	go func() {
		var err error
		result, err = read()
		done <- err
	}()
	select {
	case err := <-done:
		return result, err
	case <-ctx.Done():
	}
	var none T
	switch cause := context.Cause(ctx); {
	case errors.Is(cause, grundy.ErrUnknown):
		return none, cause
	case errors.Is(cause, context.DeadlineExceeded):
		return none, fmt.Errorf("the time limit was reached while reading, so the law is %w", grundy.ErrUnknown)
	}
	notef("interrupted")
	return none, exitCode(exitInterrupted)
}
