package reduce

import "context"

// interlock names the signals of a pair that the later passes need.
type interlock struct{ good, bad, hit, alarm int }

// interlock is the pass that adds the alarm to a network, and keeps it silent
// out of phase.
//
// A match in the wrong heap of the gadget runs the network with the first few
// signals of period 0 missing. Then first is missing and last is not, so trip
// is 1 in period 1, and bad is 1 from there on. In phase, bad is always 0. So
// after period 0, hit is 1 just where a true run has shown the pattern. In
// period 0, mute is 1 if hit is there at all.
//
// Nothing reads alarm. Its read of hit is the move in which the two games differ.
func (c *compilation) interlock(context.Context) (form, error) {
	n, l := &network{}, &c.lock
	first, fresh := n.add("first"), n.add("fresh")
	trip := n.add("trip", now(fresh), before(first))
	l.good = n.add("good", now(trip))
	l.bad = n.add("bad", now(l.good))
	n.feed(l.good, before(l.bad))

	n.include(c.network, func(int) bool { return true })

	l.hit = n.add("hit", now(l.bad), *n.absent)
	mute := n.add("mute")
	l.alarm = n.add("alarm", now(mute), now(l.hit))
	last := n.add("last")
	n.feed(fresh, before(last))
	n.feed(mute, before(last))
	c.network = n
	return n, nil
}
