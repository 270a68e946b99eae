package filtersmith.npp;

/** A size in pixels. It is checked by the function that receives it. */
public record NppiSize(int width, int height) {}
