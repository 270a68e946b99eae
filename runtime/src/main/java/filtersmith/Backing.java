package filtersmith;

/** What an image and its regions share: memory, an outline, or a place in a graph that is being recorded. */
sealed interface Backing permits Allocation, Outline, StandIn {
    Device device();

    /** Throws unless the pixels can be used now. */
    void checkOpen();

    void close();
}
