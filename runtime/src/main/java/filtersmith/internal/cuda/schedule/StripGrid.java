package filtersmith.internal.cuda.schedule;

/**
 * One call's pixels, divided into patches, whose windows lie wholly inside their images, and the frame around them.
 *
 * @param left the first patch's first pixel
 * @param columns the patches side by side
 * @param rowsOfStrip the patches of one thread, which lie under one another
 */
public record StripGrid(int left, int top, int columns, int rows, int rowsOfStrip, int blocks) {}
