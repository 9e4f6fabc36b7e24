package sweep

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/grundy/grundy"
)

const (
	// maxSettings is how many settings can be tried on a domain in some seconds.
	maxSettings = 100_000_000
	// maxGames keeps a folder, at two files a game, within what file systems commonly allow a user.
	maxGames = 1_000_000
)

// Rules are a rule file.
type Rules struct {
	Name   string
	Source []byte
}

// A Family is a list of games: the points of a box that a domain allows, in lexicographic order.
type Family struct {
	rules   *Rules // nil for octal codes
	pattern string // of octal codes
	usual   grundy.Quantity
	axes    []axis
	points  []int32 // for each game, the number of its point in the box
}

// OfRules returns the games of a rule file for some ranges of its parameters, each written like
// "a=1..9". The limits are for loading the rules.
func OfRules(ctx context.Context, rules Rules, ranges []string, limits Limits) (*Family, error) {
	if len(ranges) == 0 {
		return nil, errors.New("a range of some parameter is needed, such as a=1..20")
	}
	f := &Family{rules: &rules, usual: grundy.Outcome}
	for _, text := range ranges {
		a, err := parseAxis(text)
		if err != nil {
			return nil, err
		}
		f.axes = append(f.axes, a)
	}
	allows, err := f.loadDomain(ctx, limits)
	if err != nil {
		return nil, err
	}
	if err := f.list(ctx, allows); err != nil {
		return nil, err
	}
	if len(f.points) == 0 {
		return nil, fmt.Errorf("the family is empty: the domain of %s allows no setting in these ranges", rules.Name)
	}
	return f, nil
}

// loadDomain checks the rules and the names of the parameters, and returns the test of a setting.
func (f *Family) loadDomain(ctx context.Context, limits Limits) (func(context.Context, []int64) bool, error) {
	ctx, stopMemory := grundy.WithMemoryLimit(ctx, limits.Memory)
	defer stopMemory()
	ctx, stopTime := limits.withTimeout(ctx)
	defer stopTime()
	g, err := grundy.Parse(ctx, f.rules.Name, f.rules.Source)
	if err != nil {
		return nil, err
	}
	if g.HasValues() {
		f.usual = grundy.Value
	}
	return g.Settings(ctx, f.columns())
}

var codePattern = regexp.MustCompile(`^[0-9?]?\.[0-9A-Fa-f?]+$`)

// IsPattern reports whether text is a code such as 0.137, in which any digits may be question marks.
func IsPattern(text string) bool { return codePattern.MatchString(text) }

// OfCodes returns the games whose codes match a pattern. A question mark stands for each octal
// digit, or before the point for 0 and 4.
func OfCodes(ctx context.Context, pattern string) (*Family, error) {
	if strings.HasPrefix(pattern, ".") {
		pattern = "0" + pattern
	}
	if _, err := grundy.Builtin(strings.ReplaceAll(pattern, "?", "0")); err != nil {
		return nil, err
	}
	f := &Family{pattern: strings.ToUpper(pattern), usual: grundy.Value}
	for i, digit := range pattern {
		switch {
		case digit == '?' && i == 0:
			f.axes = append(f.axes, axis{spans: []span{{0, 0}, {4, 4}}})
		case digit == '?':
			f.axes = append(f.axes, axis{spans: []span{{0, 7}}})
		}
	}
	return f, f.list(ctx, func(context.Context, []int64) bool { return true })
}

// list finds the points of the box that are allowed.
func (f *Family) list(ctx context.Context, allows func(context.Context, []int64) bool) error {
	box := int64(1)
	for _, a := range f.axes {
		box *= min(a.size(), maxSettings+1)
		if box > maxSettings {
			return fmt.Errorf("the family is too large: it has more than %d settings; sweep a part of it", maxSettings)
		}
	}
	values := make([]int64, len(f.axes))
	for point := range int32(box) {
		f.settingAt(point, values)
		if allows(ctx, values) {
			f.points = append(f.points, point)
		}
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if len(f.points) > maxGames {
			return fmt.Errorf("the family is too large: it has more than %d games; sweep a part of it", maxGames)
		}
	}
	return nil
}

// settingAt fills in the values at a point of the box.
func (f *Family) settingAt(point int32, values []int64) {
	rest := int64(point)
	for i, a := range slices.Backward(f.axes) {
		size := a.size()
		values[i] = a.at(rest % size)
		rest /= size
	}
}

// member returns game number i.
func (f *Family) member(i int) Member {
	values := make([]int64, len(f.axes))
	f.settingAt(f.points[i], values)
	m := Member{Code: f.pattern}
	for i, value := range values {
		if f.rules == nil {
			m.Code = strings.Replace(m.Code, "?", fmt.Sprint(value), 1)
		} else {
			m.Parameters = append(m.Parameters, Parameter{f.axes[i].name, value})
		}
	}
	return m
}

func (f *Family) columns() []string {
	if f.rules == nil {
		return []string{"code"}
	}
	var names []string
	for _, a := range f.axes {
		names = append(names, a.name)
	}
	return names
}
