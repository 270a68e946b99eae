package filtersmith;

import java.util.List;

/** The images of a kernel with several outputs. */
public abstract non-sealed class OutputImages extends FilterResults<Image> {
    /** Takes the images in the order of the kernel's outputs. */
    protected OutputImages(List<Image> parts) {
        super(parts);
    }

    @Override
    public final void close() {
        parts().forEach(Image::close);
    }
}
