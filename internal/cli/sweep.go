package cli

import (
	"github.com/grundy/grundy"
)

// sweepFlags are the flags of sweep.
type sweepFlags struct {
	limits                 // for each game
	dir    string          // -o
	of     grundy.Quantity // "" unless it was given
	format string          // text, csv or json
	jobs   integer         // 0 for as many as there are CPUs to use
	slurm  integer         // the number of shards of the job array
}
