package explorer

import "time"

// Limits on a request. They are far below those of the commands, because a link
// from anywhere can start one.
const (
	defaultTimeout = 30 * time.Second
	maxAtOnce      = 4       // requests at work; the others wait
	maxBody        = 1 << 20 // bytes

	maxSteps  = 1 << 15 // verified or drawn
	maxCell   = 1 << 16 // to each side of cell 0
	maxMoves  = 1 << 16 // of a game
	maxPixels = 1 << 22 // of a picture
	maxScale  = 64      // cells along a pixel's side, so that it lies within a word

	maxHeap      = 1 << 24
	maxPositions = 1 << 37 // solved 64 or more at a time
	maxSingly    = 1 << 31 // positions of a dynamic game, solved one at a time
	maxHeld      = 1 << 31 // bits of rows that a move can still reach: 256 MiB
	maxRun       = 1 << 36 // cells of a source

	maxListed = 500     // options of a position, or entries of the corpus
	maxText   = 1 << 18 // bytes of a pass or a game that are shown
)
