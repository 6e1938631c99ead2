// Package whole holds the tests that need every layer at once: the compilers,
// the verifier and the slow twins of both. It has no code of its own.
package whole
