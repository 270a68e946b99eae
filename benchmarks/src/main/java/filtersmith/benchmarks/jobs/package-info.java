/** Whole jobs as users write them, which both benchmarks time fused and step by step. */
@NullMarked
package filtersmith.benchmarks.jobs;

import org.jspecify.annotations.NullMarked;
