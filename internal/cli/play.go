package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"math/big"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/grundy/grundy"
)

const playHelp = `A move is one of:
  take 3, or 3   lower the heap by 3
  to 5,2         leave this position
  3 + 4          split into these parts
  end            end the game (or: win, lose, draw), where the rules allow it
  take 3 for 7   choose among moves that differ only in their points
In a sum, put the part first, as in "2: take 3". The commands are:
  hint           who wins from here, and how
  moves          the first legal moves
  undo           take back your last move and the reply
  help, quit
`

// shownMoves is how many moves of each part the command "moves" lists.
const shownMoves = 10

type playCommand struct {
	loader
	limits
	first string

	match *grundy.Match
	game  *grundy.Game // the first of the sum, which says how play ends
	turns int          // how many moves you have made
	out   *bufio.Writer
}

func newPlay() *cobra.Command {
	var c playCommand
	cmd := &cobra.Command{
		Use:   "play GAME POSITION... [+ GAME POSITION...]",
		Short: "Play a game against the engine",
		Long:  "Play starts a game against the engine, from a sum of positions of any size.\n\n" + strings.TrimSpace(playHelp),
		Example: `  grundy play nim 3 4 5
  grundy play fibonacci 10^15 --first engine
  grundy play nim 3 5 + kayles 7`,
		RunE: c.run,
	}
	c.loader.registerSum(cmd)
	c.limits.register(cmd, defaultTimeout)
	cmd.Flags().Lookup("timeout").Usage = "ceiling on the time of each hint and each of the engine's turns; 0 for none"
	cmd.Flags().StringVar(&c.first, "first", "me", "`WHO` moves first: me or engine")
	return cmd
}

func (c *playCommand) run(cmd *cobra.Command, args []string) error {
	if args = joinCommas(c.withInline(args)); len(args) < 2 {
		return usageError(cmd, "a game and a position are needed")
	}
	if c.first != "me" && c.first != "engine" {
		return usageError(cmd, "--first must be me or engine, not %q", c.first)
	}
	c.out = bufio.NewWriter(stdout{})
	err := errors.Join(c.play(cmd.Context(), args), c.out.Flush())
	if errors.Is(err, context.Canceled) {
		return exitCode(exitInterrupted)
	}
	return err
}

func (c *playCommand) play(ctx context.Context, args []string) error {
	if done, err := c.begin(ctx, args); done || err != nil {
		return err
	}
	c.prompt()
	for lines, err := range readLines(ctx, os.Stdin) {
		if err != nil {
			fmt.Fprintln(c.out)
			return err
		}
		for _, line := range lines {
			if !isTerminal(os.Stdin) { // a terminal has shown it already
				fmt.Fprintln(c.out, line)
			}
			if done, err := c.obey(ctx, line); done || err != nil {
				return err
			}
			c.prompt()
		}
	}
	fmt.Fprintln(c.out, "\nThe game is left unfinished.")
	return nil
}

// limited runs one step under limits of its own, after showing what has been said so far.
func limited[T any](ctx context.Context, c *playCommand, step func(context.Context) (T, error)) (result T, err error) {
	if err := c.out.Flush(); err != nil {
		return result, err
	}
	ctx, stop := c.apply(ctx)
	defer stop()
	return step(ctx)
}

func (c *playCommand) begin(ctx context.Context, args []string) (done bool, err error) {
	c.match, err = limited(ctx, c, func(ctx context.Context) (*grundy.Match, error) {
		sum, err := c.sum(ctx, nil, args)
		if err != nil {
			return nil, err
		}
		c.game = sum[0].Game
		return grundy.NewMatch(ctx, sum)
	})
	if err != nil {
		return false, err
	}
	for _, warning := range c.match.Warnings() {
		notef("warning: %s", warning)
	}
	fmt.Fprintf(c.out, "%s Type a move, or hint, moves, undo, help or quit.\n", c.goal())
	if c.first == "me" {
		return c.yourTurn(ctx)
	}
	c.show(ctx)
	return c.engineTurn(ctx)
}

func (c *playCommand) prompt() {
	c.out.WriteString(bold("your move> "))
	c.out.Flush() // the writer keeps an error, for the next step to report
}

func (c *playCommand) show(ctx context.Context) {
	fmt.Fprintln(c.out)
	sum := c.match.Components()
	live := c.match.Live(ctx)
	for i, part := range sum {
		if _, isLive := slices.BinarySearch(live, i); !isLive && len(live) > 0 {
			continue // empty heaps would pile up
		}
		number := ""
		if len(sum) > 1 {
			number = fmt.Sprintf("%d: ", i+1)
		}
		fmt.Fprintf(c.out, "  %s%s %s\n", number, part.Game.Name(), bold(part.Position))
	}
	if c.match.Repeats() == 1 {
		fmt.Fprintln(c.out, yellow("This position has come back. If it does so again, the game is a draw."))
	}
	if c.game.Scored() {
		result, _ := limited(ctx, c, c.result) // the lead so far is known even so
		fmt.Fprintf(c.out, "  %s\n", describeLead(result.lead))
	}
}

// obey carries out one line of input, and reports whether play has ended.
func (c *playCommand) obey(ctx context.Context, line string) (done bool, err error) {
	switch strings.ToLower(line) {
	case "":
	case "quit", "exit":
		return true, nil
	case "help", "?":
		c.out.WriteString(playHelp)
	case "hint":
		return false, c.explain(c.hint(ctx))
	case "moves":
		return false, c.explain(c.listMoves(ctx))
	case "undo":
		c.undo(ctx)
	default:
		move, err := limited(ctx, c, func(ctx context.Context) (grundy.Move, error) { return c.match.ParseMove(ctx, line) })
		if err != nil {
			if !strings.ContainsAny(line, "0123456789") { // perhaps no move was meant
				err = fmt.Errorf("%w. Type help for the commands, or quit to stop", err)
			}
			return false, c.explain(err)
		}
		if err := c.move(ctx, "You", move); err != nil {
			return false, err
		}
		c.turns++
		return c.engineTurn(ctx)
	}
	return false, nil
}

// explain shows an error that play can go on from, and returns any other.
func (c *playCommand) explain(err error) error {
	if err == nil || errors.Is(err, context.Canceled) {
		return err
	}
	fmt.Fprintln(c.out, yellow("Sorry, "+err.Error()+"."))
	return nil
}

func (c *playCommand) move(ctx context.Context, player string, move grundy.Move) error {
	fmt.Fprintf(c.out, "%s: %s.\n", player, describeMove(c.match.Components(), move))
	return c.match.Play(ctx, move)
}

func (c *playCommand) yourTurn(ctx context.Context) (done bool, err error) {
	done, err = c.finish(ctx, "You have")
	if !done && err == nil {
		c.show(ctx)
	}
	return done, err
}

func (c *playCommand) engineTurn(ctx context.Context) (done bool, err error) {
	if done, err := c.finish(ctx, "The engine has"); done || err != nil {
		return done, err
	}
	var blind bool
	reply, err := limited(ctx, c, func(ctx context.Context) (reply grundy.Move, err error) {
		reply, blind, err = c.match.Reply(ctx)
		return reply, err
	})
	if err == nil {
		err = c.move(ctx, "Engine", reply)
	}
	if err != nil {
		return false, err
	} else if blind {
		fmt.Fprintln(c.out, yellow("Best play is out of the engine's reach here, so that is only a legal move."))
	}
	return c.yourTurn(ctx)
}

func (c *playCommand) undo(ctx context.Context) {
	if c.turns == 0 {
		fmt.Fprintln(c.out, "You have no move to take back.")
		return
	}
	c.turns--
	c.match.Undo()
	c.match.Undo()
	fmt.Fprintln(c.out, "Your move and the reply are taken back.")
	c.show(ctx)
}

func (c *playCommand) hint(ctx context.Context) error {
	answer, err := limited(ctx, c, c.match.Hint)
	if err != nil {
		return fmt.Errorf("there is no hint: %w", err)
	}
	switch {
	case c.game.Scored() && answer.Value.Sign() != 0:
		verb := map[bool]string{true: "can win", false: "lose against best play"}[answer.FirstWins]
		fmt.Fprintf(c.out, "You %s, by %v.", verb, new(big.Int).Abs(answer.Value))
	case answer.Draw:
		c.out.WriteString("You can draw.")
	case !answer.FirstWins:
		c.out.WriteString("You lose against best play.")
	case len(answer.Moves) == 0:
		c.out.WriteString("You can win, but no winning move was found.")
	default:
		c.out.WriteString("You can win.")
	}
	writeEvidence(c.out, answer.Evidence, describeBox(c.game.Coords(), answer.CheckedTo))
	c.writeMoves(answer.Moves)
	return nil
}

func (c *playCommand) listMoves(ctx context.Context) error {
	for i := range c.match.Components() {
		var more bool
		moves, err := limited(ctx, c, func(ctx context.Context) (moves []grundy.Move, err error) {
			moves, more, err = c.match.Options(ctx, i, shownMoves)
			return moves, err
		})
		if err := c.explain(err); err != nil {
			return err
		}
		if c.writeMoves(moves); more {
			fmt.Fprintln(c.out, faint("  ..."))
		}
	}
	return nil
}

// writeMoves lists moves as they are typed, with whatever a description adds.
func (c *playCommand) writeMoves(moves []grundy.Move) {
	width := 0
	for _, m := range moves {
		width = max(width, len(m.Text()))
	}
	for _, m := range moves {
		words, _, _ := strings.Cut(m.String(), ", scoring ") // the text has the points
		text, _, _ := strings.Cut(m.Text(), " for ")
		if take, rest, ok := strings.Cut(words, ", "); ok && strings.HasSuffix(text, take) {
			words = rest
		}
		if m.Ends != "" || strings.HasPrefix(words, "leave ") || strings.HasPrefix(words, "move to ") {
			fmt.Fprintf(c.out, "  %s\n", m.Text())
		} else {
			fmt.Fprintf(c.out, "  %-*s   %s\n", width, m.Text(), faint(words))
		}
	}
}
