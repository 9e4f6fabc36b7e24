package api

import (
	"context"
	"errors"
	"time"

	"github.com/grundy/grundy"
)

const (
	maxWorking = 8 // more than one page asks at once, so that its table never waits
	maxWaiting = 64
	maxWait    = time.Minute
)

var errBusy = errors.New("the workbench is busy with other work; try again in a moment")

// A semaphore has one place for each holder that it admits.
type semaphore chan struct{}

func (s semaphore) release() { <-s }

// A queue bounds how many calls wait, and for how long.
type queue struct {
	waiting, working semaphore
}

func newQueue() *queue {
	return &queue{make(semaphore, maxWaiting), make(semaphore, maxWorking)}
}

// acquire waits for a place in s.
func (q *queue) acquire(ctx context.Context, s semaphore) error {
	select {
	case q.waiting <- struct{}{}:
		defer q.waiting.release()
	default:
		return errBusy
	}
	select {
	case s <- struct{}{}:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(maxWait):
		return errBusy
	}
}

// limited makes a job wait for its turn, and then run within the limits. The
// memory limit is on the whole process, so one runaway can end the calls beside it.
func (s *Service) limited(work job) job {
	return func(ctx context.Context, q request) (any, error) {
		if err := s.queue.acquire(ctx, s.queue.working); err != nil {
			return nil, err
		}
		defer s.queue.working.release()
		defer s.games.shed(s.limits.Memory / 4)
		if s.limits.Time > 0 {
			var cancel func()
			ctx, cancel = context.WithTimeout(ctx, s.limits.Time)
			defer cancel()
		}
		ctx, stop := grundy.WithMemoryLimit(ctx, s.limits.Memory)
		defer stop()
		return work(ctx, q)
	}
}

// onGame makes a limited job of work on the request's rules. Calls on one game
// take turns here, where a wait can be cancelled and keeps no other game waiting.
func (s *Service) onGame(use purpose, work func(context.Context, *grundy.Game, request) (any, error)) job {
	return func(ctx context.Context, q request) (any, error) {
		cached := s.games.lookup(gameKey{use, q.Rules})
		if err := s.queue.acquire(ctx, cached.turn); err != nil {
			return nil, err
		}
		defer cached.turn.release()
		return s.limited(func(ctx context.Context, q request) (any, error) {
			g, err := cached.load(ctx)
			if err != nil {
				return nil, err
			}
			return work(ctx, g, q)
		})(ctx, q)
	}
}
