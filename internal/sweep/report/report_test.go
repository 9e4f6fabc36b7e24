package report

import (
	"context"
	"encoding/csv"
	"encoding/json"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/grundy/grundy"
	"github.com/grundy/grundy/internal/sweep"
)

func reportOf(columns []string, results ...sweep.Result) Report {
	return Report{
		Columns: columns,
		Results: func(yield func(sweep.Result, error) bool) {
			for _, result := range results {
				if !yield(result, nil) {
					return
				}
			}
		},
		Search: func() (context.Context, func()) { return context.Background(), func() {} },
	}
}

// proved returns the result of a game with a period.
func proved(period int64, names []string, values ...int64) sweep.Result {
	result := sweep.Result{Of: grundy.Value, Evidence: grundy.Proved, Period: period}
	for i, name := range names {
		result.Parameters = append(result.Parameters, sweep.Parameter{Name: name, Value: values[i]})
	}
	return result
}

// mixed has a game of each evidence, and a parameter with the name of a field.
func mixed() Report {
	names := []string{"k", "period"}
	first, second := proved(7, names, -1, 2), proved(7, names, 10, 2)
	third, fourth := proved(0, names, 11, 2), proved(0, names, 12, 2)
	first.Statement, first.Saltus = `For period = 2 and k = -1, the value is "odd", if n < 3.`, []int64{0}
	second.Statement, second.Preperiod = "States:\n0 -> 1", 5
	second.Evidence, second.CheckedTo, second.Reason = grundy.Checked, []string{"99"}, "too hard"
	third.Statement, third.Certificate = "=1+1", "games/c.json"
	fourth.Evidence, fourth.Reason = grundy.Unknown, "no\x1b[2Jtime"
	return reportOf(names, first, second, third, fourth)
}

const mixedSummary = `4 games: 2 proved, 1 checked, 1 unknown.
Longest period: 7, at k=-1,period=2 (proved) and k=10,period=2 (checked, not proved).
Longest preperiod: 5, at k=10,period=2 (checked, not proved).
No law of the period was found: the periods of 2 games are too few.
`

func requireText(t *testing.T, got *strings.Builder, err error, want string) {
	t.Helper()
	if err != nil || got.String() != want {
		t.Errorf("got %v and:\n%s\nwant:\n%s", err, got, want)
	}
}

func TestText(t *testing.T) {
	var out strings.Builder
	err := mixed().Text(t.Context(), &out, 0)
	requireText(t, &out, err, ` k  parameter.period  of     evidence  period  preperiod  statement
-1                 2  value  proved         7          0  The value is "odd", if n < 3.
10                 2  value  checked        7          5  States: ...
11                 2  value  proved         -          -  =1+1
12                 2  value  unknown        -          -  no [2Jtime
Lines that end in ... are cut short; --format json has them in full.

`+mixedSummary)
}

func TestTextFitsTheTerminal(t *testing.T) {
	result := proved(3, []string{"k"}, 1)
	result.Statement = "It is " + strings.Repeat("12345 φ ", 100)
	for width := 70; width < 90; width++ {
		var out strings.Builder
		err := reportOf([]string{"k"}, result).Text(t.Context(), &out, width)
		row := strings.Split(out.String(), "\n")[1]
		endsInWord := strings.HasSuffix(row, " 12345 ...") || strings.HasSuffix(row, " φ ...")
		if err != nil || utf8.RuneCountInString(row) > width || !endsInWord {
			t.Errorf("in %d columns: %q, %v", width, row, err)
		}
	}
}

func TestTextCutsWhatTheColumnsSay(t *testing.T) {
	result := proved(46, []string{"k"}, 1)
	result.Statement = "For k = 1, the value has period 46 from n = 3: it is n % 46 // 2."
	if got := fitRemark(result, 30); got != "... it is n % 46 // 2." {
		t.Errorf("got %q", got)
	}
}

func TestTextLeavesOutTheSetting(t *testing.T) {
	result := proved(0, []string{"k"}, 1)
	for statement, want := range map[string]string{
		"For k = 1, if x < y, the value is x.": "If x < y, the value is x.",
		"For k = 1 and n > 2, the value is 0.": "For k = 1 and n > 2, the value is 0.",
	} {
		result.Statement = statement
		if got := remark(result); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestCSV(t *testing.T) {
	var out, notes strings.Builder
	err := mixed().CSV(t.Context(), &out, &notes)
	requireText(t, &out, err, `k,parameter.period,of,evidence,period,preperiod,statement
-1,2,value,proved,7,0,"For period = 2 and k = -1, the value is ""odd"", if n < 3."
10,2,value,checked,7,5,"States:
0 -> 1"
11,2,value,proved,,,'=1+1
12,2,value,unknown,,,
`)
	requireText(t, &notes, nil, mixedSummary)
}

func TestCSVHasNoFormulas(t *testing.T) {
	for _, text := range []string{"=A1", "+1", "-1+A1", "-x", "@SUM(1)", " =A1", "\t=A1", "\n=A1"} {
		result := proved(1, []string{text}, -5)
		result.Statement = text
		var out strings.Builder
		if err := reportOf([]string{text}, result).CSV(t.Context(), &out, io.Discard); err != nil {
			t.Fatal(err)
		}
		rows, err := csv.NewReader(strings.NewReader(out.String())).ReadAll()
		if err != nil || rows[0][0] != "'"+text || rows[1][0] != "-5" || rows[1][5] != "'"+text {
			t.Errorf("%q gave %q, %v", text, rows, err)
		}
	}
}

func TestCSVCellsFitASpreadsheet(t *testing.T) {
	result := proved(3, []string{"k"}, 1)
	result.Statement = strings.Repeat("123, ", cellRoom)
	var out, notes strings.Builder
	err := reportOf([]string{"k"}, result).CSV(t.Context(), &out, &notes)
	if err != nil || out.Len() > 32_767 || !strings.HasSuffix(out.String(), " 123, ...\"\n") {
		t.Errorf("got %d bytes, %v", out.Len(), err)
	}
	if !strings.HasPrefix(notes.String(), "For 1 game the statement is cut short") {
		t.Errorf("got the notes %q", &notes)
	}
}

func TestJSON(t *testing.T) {
	var out strings.Builder
	err := mixed().JSON(t.Context(), &out)
	requireText(t, &out, err, strings.ReplaceAll(`{"parameters":["k","parameter.period"],"rows":[
{"k":"-1","parameter.period":"2","of":"value","evidence":"proved","period":"7","preperiod":"0",
"statement":"For period = 2 and k = -1, the value is \"odd\", if n < 3.","saltus":"0"},
{"k":"10","parameter.period":"2","of":"value","evidence":"checked","period":"7","preperiod":"5",
"statement":"States:\n0 -> 1","checked_to":["99"],"unproved":"too hard"},
{"k":"11","parameter.period":"2","of":"value","evidence":"proved","period":null,"preperiod":null,"statement":"=1+1",
"certificate":"games/c.json"},
{"k":"12","parameter.period":"2","of":"value","evidence":"unknown","period":null,"preperiod":null,
"statement":null,"reason":"no\u001b[2Jtime"}],
"counts":{"games":"4","proved":"2","checked":"1","unknown":"1"},
"longest_period":{"length":"7","count":"2","games":[{"k":"-1","parameter.period":"2","evidence":"proved"},
{"k":"10","parameter.period":"2","evidence":"checked"}]},
"longest_preperiod":{"length":"5","count":"1","games":[{"k":"10","parameter.period":"2","evidence":"checked"}]},
"period_law":{"evidence":"unknown","reason":"the periods of 2 games are too few"}}`, "\n", "")+"\n")
}

func TestEmptyShard(t *testing.T) {
	var out strings.Builder
	err := reportOf([]string{"k"}).JSON(t.Context(), &out)
	if err != nil || !json.Valid([]byte(out.String())) || !strings.Contains(out.String(), `"rows":[]`) {
		t.Errorf("got %s, %v", &out, err)
	}
}

func TestCodesStayAsTypedAndHaveNoLaw(t *testing.T) {
	var results []sweep.Result
	for _, code := range []string{"0.100", "0.101", "0.102", "0.103", "0.104"} {
		result := proved(1, nil)
		result.Code = code
		results = append(results, result)
	}
	var out, notes strings.Builder
	err := reportOf([]string{"code"}, results...).CSV(t.Context(), &out, &notes)
	if !slices.Contains(strings.Split(out.String(), "\n"), "0.100,value,proved,1,0,") {
		t.Errorf("got:\n%s", &out)
	}
	requireText(t, &notes, err, `5 games: 5 proved, 0 checked, 0 unknown.
Longest period: 1, at 0.100 (proved), 0.101 (proved), 0.102 (proved) and 2 more.
Longest preperiod: 0, in every game with a known period.
`)
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, io.ErrShortWrite }

func TestFailuresAreReported(t *testing.T) {
	damaged := mixed()
	damaged.Results = func(yield func(sweep.Result, error) bool) { yield(sweep.Result{}, io.ErrUnexpectedEOF) }
	interrupted, cancel := context.WithCancel(t.Context())
	cancel()
	for _, test := range []struct {
		report Report
		ctx    context.Context
		out    io.Writer
		want   error
	}{
		{damaged, t.Context(), io.Discard, io.ErrUnexpectedEOF},
		{mixed(), interrupted, io.Discard, context.Canceled},
		{mixed(), t.Context(), fullDisk{}, io.ErrShortWrite},
	} {
		r, ctx, out := test.report, test.ctx, test.out
		for i, err := range []error{r.Text(ctx, out, 0), r.CSV(ctx, out, io.Discard), r.JSON(ctx, out)} {
			if !errors.Is(err, test.want) {
				t.Errorf("format %d: got %v, want %v", i, err, test.want)
			}
		}
	}
}
