package filtersmith.npp;

/** A position in pixels, counted right and down. */
public record NppiPoint(int x, int y) {}
