// Package mapped applies a function to each item of a list or a sequence.
package mapped

import "iter"

// Slice returns the images of the items. It is never nil, so that JSON writes an empty one as [].
func Slice[A, B any](items []A, f func(A) B) []B {
	images := make([]B, len(items))
	for i, item := range items {
		images[i] = f(item)
	}
	return images
}

// Seq yields the images of the items.
func Seq[A, B any](items iter.Seq[A], f func(A) B) iter.Seq[B] {
	return func(yield func(B) bool) {
		items(func(item A) bool { return yield(f(item)) })
	}
}
