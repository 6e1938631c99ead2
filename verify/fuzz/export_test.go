package fuzz

// WithVerifier puts another verifier in the place of verify.Check.
func (o Options) WithVerifier(v verifier) Options {
	o.verify = v
	return o
}

// Draw is the case that a run has at an index.
func (o Options) Draw(index int) Case { return o.draw(index) }
