package cli

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/spf13/cobra"

	"github.com/grundy/grundy"
)

// study holds the flags of the commands that work on a game's laws.
type study struct {
	loader
	limits
	options grundy.LawOptions
	json    bool
}

func (s *study) register(cmd *cobra.Command) {
	s.loader.register(cmd)
	s.limits.register(cmd, defaultTimeout)
	cmd.Flags().Var((*settings)(&s.options.Set), "set", "fix a parameter, a coordinate that no move changes, as in k=3")
}

// settings is the flag --set, which may be repeated or hold several settings.
type settings map[string]int64

func (s *settings) Type() string   { return "name=value" }
func (s *settings) String() string { return "" }

func (s *settings) Set(text string) error {
	if *s == nil {
		*s = settings{}
	}
	for setting := range strings.SplitSeq(text, ",") {
		name, number, ok := strings.Cut(setting, "=")
		if !ok {
			return errors.New("write a setting like k=3")
		}
		n, err := parseInt64(number)
		if err != nil {
			return err
		}
		(*s)[strings.TrimSpace(name)] = n
	}
	return nil
}

func newLaw() *cobra.Command {
	var s study
	var explain, conjecture bool
	var certificate string
	var export exporter
	cmd := &cobra.Command{
		Use:   "law GAME",
		Short: "Find the laws of a game",
		Long: `Law computes a table from the rules and seeks laws of the value, the outcome and
the least winning take. A law is "checked" if it agrees with every computed position
and has passed tests far beyond them, and "proved" if it holds for every position.`,
		Example: `  grundy law marbles.star
  grundy law -e '[n-1, n-3, n-4]' --of outcome
  grundy law marbles.star --explain --certificate proof.json
  grundy law take_up_to_k.star --set k=3 --json`,
		RunE: func(cmd *cobra.Command, args []string) error {
			ctx, stop := s.apply(cmd.Context())
			defer stop()
			g, err := s.only(ctx, cmd, args)
			if err != nil {
				return err
			}
			if export.isAsked(cmd) {
				return export.run(ctx, cmd, g, s.options)
			}
			certify := cmd.Flags().Changed("certificate")
			if certify {
				if err := checkDestination(cmd, certificate, args); err != nil {
					return err
				}
			}
			s.options.Prove = explain || certify
			laws, err := g.Laws(ctx, s.options)
			var explained explanations
			if explain {
				explained = explainLaws(ctx, laws, s.verbose)
			}
			var conjectures []grundy.Conjecture
			if conjecture { // they are at hand even after a timeout, and any other failure is that of Laws
				conjectures, _ = g.Conjectures(cmd.Context(), s.options)
			}
			err = report(err, s.json || len(conjectures) > 0, func(out *bufio.Writer) {
				switch {
				case s.json:
					list := newLawsJSON(laws)
					explained.addTo(list)
					writeJSON(out, lawsJSON{list, newConjecturesJSON(conjectures), newUnknownJSON(err)})
				case explain:
					explained.write(out)
				default:
					writeLaws(out, g.Coords(), laws)
				}
				if !s.json {
					writeConjectures(out, g.Coords(), conjectures)
				}
			})
			if err == nil && certify {
				err = saveCertificate(certificate, laws)
			}
			if err == nil && !s.json && !explain {
				noteUnproved(laws)
			}
			return err
		},
	}
	s.register(cmd)
	export.register(cmd)
	checkpointFlags(cmd, &s.options.Checkpoint)
	quantityFlag(cmd, &s.options.Of, "seek only this law")
	cmd.Flags().BoolVar(&explain, "explain", false, "print the proofs and the winning strategy; --verbose adds detail")
	cmd.Flags().BoolVar(&conjecture, "conjectures", false, "also print what fits the table but is not trusted")
	cmd.Flags().StringVar(&certificate, "certificate", "", "save the proofs in a `file`, for \"grundy verify\"")
	cmd.Flags().BoolVar(&s.json, "json", false, "print JSON")
	return cmd
}

// checkDestination keeps a certificate from overwriting the rules that it is about.
func checkDestination(cmd *cobra.Command, name string, games []string) error {
	if name == "" || name[0] == '-' {
		return usageError(cmd, "--certificate needs the name of a file")
	}
	destination, _ := os.Stat(name)
	for _, game := range games {
		if rules, err := os.Stat(game); err == nil && os.SameFile(rules, destination) {
			return fmt.Errorf("%s holds the rules; give --certificate another file", name)
		}
	}
	return nil
}

func saveCertificate(name string, laws []*grundy.Law) error {
	data, err := grundy.Certificate(laws...)
	if err != nil {
		return err
	}
	return os.WriteFile(name, data, 0o666)
}

// noteUnproved says why the first checked law is not proved.
func noteUnproved(laws []*grundy.Law) {
	for _, l := range laws {
		if reason := l.Unproved(); reason != "" {
			note := fmt.Sprintf("the law of the %s is not proved: %s", l.Of(), reason)
			if isTerminal(os.Stderr) {
				note = faint(note)
			}
			notef("%s", note)
			return
		}
	}
}

type lawsJSON struct {
	Laws        []lawJSON        `json:"laws"`
	Conjectures []conjectureJSON `json:"conjectures,omitempty"`
	*unknownJSON
}

type lawJSON struct {
	Of        grundy.Quantity `json:"of"`
	Kind      string          `json:"kind"`
	Statement string          `json:"statement"`
	Evidence  grundy.Evidence `json:"evidence"`
	CheckedTo []string        `json:"checked_to,omitempty"`
	Period    string          `json:"period,omitempty"`
	Preperiod string          `json:"preperiod,omitempty"`
	Saltus    string          `json:"saltus,omitempty"`
	Saltuses  []string        `json:"saltus_by_heap,omitempty"`

	Unproved    string `json:"unproved,omitempty"`
	Explanation string `json:"explanation,omitempty"`

	Strategy         string `json:"strategy,omitempty"`
	StrategyEvidence string `json:"strategy_evidence,omitempty"`
}

func newLawsJSON(laws []*grundy.Law) []lawJSON {
	list := make([]lawJSON, len(laws))
	for i, l := range laws {
		list[i] = lawJSON{
			Of: l.Of(), Kind: l.Kind(), Statement: l.Whole(), Evidence: l.Evidence(),
			CheckedTo: checkedJSON(l.Evidence(), l.CheckedTo()), Unproved: l.Unproved(),
		}
		if p, ok := l.Period(); ok {
			list[i].Period, list[i].Preperiod = strconv.FormatInt(p.Length, 10), strconv.FormatInt(p.Preperiod, 10)
			if saltus := grundy.At(p.Saltus...).Coords(); len(saltus) == 1 {
				list[i].Saltus = saltus[0]
			} else {
				list[i].Saltuses = saltus
			}
		}
	}
	return list
}

// writeLaws prints a line for each law, with the evidence of the short ones in a column.
func writeLaws(out *bufio.Writer, names []string, laws []*grundy.Law) {
	const widest = 100
	width := 0
	for _, l := range laws {
		sentence, _, _ := strings.Cut(l.String(), "\n")
		if length := utf8.RuneCountInString(sentence); length <= widest {
			width = max(width, length)
		}
	}
	for _, l := range laws {
		sentence, table, _ := strings.Cut(l.String(), "\n")
		fmt.Fprintf(out, "%-*s", width, sentence)
		writeEvidence(out, l.Evidence(), describeBox(names, l.CheckedTo()))
		if table != "" {
			fmt.Fprintln(out, table)
		}
	}
}
