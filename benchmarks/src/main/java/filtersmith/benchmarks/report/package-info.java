/** Turns the GPU benchmark's results into the manual's tables and chart. */
@NullMarked
package filtersmith.benchmarks.report;

import org.jspecify.annotations.NullMarked;
