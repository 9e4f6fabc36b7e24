package sweep

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// A Shard is one of several shares of a family. The zero Shard is the whole of it. It serves as a flag.
type Shard struct{ number, of int }

// Type implements pflag.Value.
func (s *Shard) Type() string { return "I/N" }

// String returns the shard as Set reads it, or "" for the whole family.
func (s *Shard) String() string {
	if s.of == 0 {
		return ""
	}
	return fmt.Sprintf("%d/%d", s.number, s.of)
}

// Set reads "I/N", which is share I of N, counted from 1.
func (s *Shard) Set(text string) error {
	before, after, _ := strings.Cut(text, "/")
	number, numberErr := strconv.Atoi(before)
	of, ofErr := strconv.Atoi(after)
	if numberErr != nil || ofErr != nil || number < 1 || number > of {
		return errors.New("write a share like 3/8, where the first number is from 1 to the second")
	}
	*s = Shard{number, of}
	return nil
}

// has reports whether game number i is in the share. Games are dealt out like cards, and each round
// starts one shard further on. Otherwise one of eight shards would get all the codes that end in 7.
func (s Shard) has(i int) bool {
	return s.of == 0 || (i+i/s.of)%s.of == s.number-1
}
