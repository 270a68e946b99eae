/**
 * Runs the steps of a group together, row by row, and chooses the groups for which that pays. Not API.
 *
 * <p>A thread takes a tile through all steps. Each step runs a few rows ahead of its readers, and keeps those rows in a
 * ring, so nothing is computed twice but the halo around the tile.
 */
@NullMarked
package filtersmith.internal.cpu.fusion;

import org.jspecify.annotations.NullMarked;
