/**
 * The cpu back end: many short vectorised passes over padded rows, on all cores. Not API.
 *
 * <p>{@link CpuBackend} cuts the output into tiles. Each thread walks down its tiles with a {@link Strip}, which caches
 * input rows in {@link Plane}s and computes reductions a row at a time with {@link Reducer}s. A {@link Sweep} unpacks
 * one channel at a time for the generated row loop, and a {@link LaneSweep} all channels at once. A {@link PackedStrip}
 * serves kernels that are a reduction and no more, and never unpacks.
 *
 * <p>JDK 17 vectorises a loop only if it is short and its arrays have one element size, and arrays of the type that it
 * writes share one index. So a horizontal offset is a {@code System.arraycopy}, or a read of words from a byte[].
 */
@NullMarked
package filtersmith.internal.cpu;

import org.jspecify.annotations.NullMarked;
