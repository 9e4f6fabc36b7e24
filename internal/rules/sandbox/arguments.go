package sandbox

import (
	"slices"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// arguments are the variables of a function that hold, all through a call from
// outside, what it was called with. Each has the bit of its place.
type arguments map[any]uint64

// argumentsOf finds the arguments of entry in a resolved file. There are none if it has
// just one, which may be a whole position, or if the file may call it with others.
func argumentsOf(all []syntax.Node, entry *starlark.Function) arguments {
	i := slices.IndexFunc(all, func(n syntax.Node) bool {
		def, ok := n.(*syntax.DefStmt)
		return ok && def.Def.Line == entry.Position().Line && def.Def.Col == entry.Position().Col
	})
	if i < 0 {
		return nil
	}
	def := all[i].(*syntax.DefStmt)
	isMentioned := slices.ContainsFunc(all, func(n syntax.Node) bool {
		id, ok := n.(*syntax.Ident)
		return ok && id != def.Name && id.Name == def.Name.Name
	})
	if isMentioned || len(def.Params) < 2 || len(def.Params) > 64 {
		return nil
	}
	found := arguments{}
	for place, param := range def.Params {
		id, ok := param.(*syntax.Ident)
		if !ok {
			break
		}
		found[id.Binding] = 1 << place
	}
	for _, n := range nodes(def) {
		switch n := n.(type) {
		case *syntax.AssignStmt:
			found.drop(n.LHS)
		case *syntax.ForStmt:
			found.drop(n.Vars)
		case *syntax.DefStmt:
			found.drop(n.Name)
		}
	}
	return found
}

func (a arguments) drop(target syntax.Node) {
	for _, n := range nodes(target) {
		if id, ok := n.(*syntax.Ident); ok {
			delete(a, id.Binding)
		}
	}
}

// deciding returns the bits of the arguments that a test reads, or 0 if it reads any other local variable.
func (a arguments) deciding(test syntax.Node) (bits uint64) {
	for _, n := range nodes(test) {
		id, ok := n.(*syntax.Ident)
		if !ok || !slices.Contains([]resolve.Scope{resolve.Local, resolve.Cell, resolve.Free}, scope(id)) {
			continue
		}
		if a[id.Binding] == 0 {
			return 0
		}
		bits |= a[id.Binding]
	}
	return bits
}
