/**
 * The cpu back end: many short vectorised passes over padded rows, on all cores. Not API.
 *
 * <p>{@link CpuBackend} cuts the output into tiles. Each thread walks down its tiles with a {@code strip}, which caches
 * input {@code rows}, and has {@code reduce} compute reductions a row at a time. Kernels that are a reduction and no
 * more keep their samples {@code packed} from image to image. {@code fusion} takes a tile through several kernels.
 *
 * <p>JDK 17 vectorises a loop only if it is short and its arrays have one element size, and arrays of the type that it
 * writes share one index. So a horizontal offset is a {@code System.arraycopy}, or a read of words from a byte[].
 */
@NullMarked
package filtersmith.internal.cpu;

import org.jspecify.annotations.NullMarked;
