package verify

// Options bound a check and say how to run it.
type Options struct {
	// Steps is the last step to compare. For a machine it is a cap: the run ends at the halt.
	Steps int
	// Width compares the tape heaps below it. If it is 0, it takes in the word's
	// light cone and one period of the right background.
	Width int
	// Jobs is the number of cores to use; 0 means all.
	Jobs int
	// Kernel is "avx512", "avx2" or "portable". If it is empty, the environment
	// variable HEAPC_KERNEL decides, or else the processor.
	Kernel string
	// Progress, if set, is called now and then, from one goroutine, with the last step compared.
	Progress func(step int)
}
