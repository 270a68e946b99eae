/**
 * The cpu back end: generated row loops over padded row buffers, on all cores. Not API.
 *
 * <p>{@link CpuBackend} cuts the output into tiles. Each thread walks down its tiles with a {@link Sweep}, which caches
 * input rows in {@link Plane}s, one channel each, and computes reductions a row at a time with {@link Reducer}s.
 *
 * <p>JDK 17 vectorises a loop only if it is short and all its arrays share one index and one element size. So the work
 * is many small passes over a row, and a horizontal offset is a {@code System.arraycopy}.
 */
@NullMarked
package filtersmith.internal.cpu;

import org.jspecify.annotations.NullMarked;
