package filtersmith.io.internal.video;

/** The size of one plane of a frame. */
public record PlaneSize(int width, int height) {}
