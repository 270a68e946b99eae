package filtersmith;

/** Pixels on a device. */
public abstract class Image implements AutoCloseable {
    Image() {}

    @Override
    public void close() {}
}
