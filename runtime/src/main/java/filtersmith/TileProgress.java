package filtersmith;

/**
 * How far a run in tiles has come. A pass reports its start, and then each tile.
 *
 * @param pass from 1; those that measure or hold an image come before those that give the results
 * @param done the pixels of this pass that have been handed on
 * @param pixels all that this pass was asked for
 */
public record TileProgress(int pass, int passes, long done, long pixels) {}
