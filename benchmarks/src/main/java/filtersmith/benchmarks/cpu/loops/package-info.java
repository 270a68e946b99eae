/** Users' kernels on the cpu back end, beside their twins: the same filters as plain Java loops over arrays. */
@NullMarked
package filtersmith.benchmarks.cpu.loops;

import org.jspecify.annotations.NullMarked;
