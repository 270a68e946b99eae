package filtersmith;

/** What an image is backed by that has a size and a variant, but no pixels anywhere. */
record Outline(Device device) implements Backing {
    @Override
    public void checkOpen() {
        throw new IllegalStateException("This image is an outline, and has no pixels. Pass it to plan, or with a source"
                + " to the open method of a TiledFilter or TiledGraph.");
    }

    @Override
    public void close() {}
}
