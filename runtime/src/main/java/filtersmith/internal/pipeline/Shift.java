package filtersmith.internal.pipeline;

/** What to add to {@code @X} and {@code @Y} where the images are a tile: in the first step, and in all later ones. */
record Shift(int firstX, int firstY, int laterX, int laterY) {
    static final Shift NONE = new Shift(0, 0, 0, 0);

    Shift afterFirst() {
        return new Shift(laterX, laterY, laterX, laterY);
    }
}
