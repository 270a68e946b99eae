package filtersmith;

/** What a filter reads beyond the edge of an image. */
public final class Border {
    private Border() {}
}
