package filtersmith.filters;

import filtersmith.Region;

/**
 * One object of an {@link ObjectTable}. The mean, minimum and maximum skip NaN, and are NaN if there is nothing else.
 *
 * @param label its number in the image of labels
 * @param area how many pixels it has
 * @param box the least rectangle that holds them
 * @param centroidX the mean of their columns, in which a pixel's centre is a whole number
 * @param centroidY the mean of their rows
 * @param mean the mean of the other image's samples under them
 * @param min the least of those
 * @param max the greatest
 */
public record ObjectRow(
        int label, long area, Region box, double centroidX, double centroidY, double mean, double min, double max) {}
