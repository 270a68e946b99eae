package filtersmith.io.internal.filtering;

import filtersmith.Border;
import filtersmith.FrameSequence;
import filtersmith.Image;
import filtersmith.ImageFilter;
import filtersmith.TiledFilter;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;

/** A user's own filter, which may keep what it likes. So it is never called to learn what it does, nor twice for one page. */
public final class OncePerPage implements ImageFilter {
    private final ImageFilter own;
    private final AtomicBoolean called;

    private OncePerPage(ImageFilter own, AtomicBoolean called) {
        this.own = own;
        this.called = called;
    }

    /** Returns a filter of the library as it is. Takes what all filters of the page share. */
    public static ImageFilter guarding(ImageFilter filter, AtomicBoolean called) {
        return FrameSequence.holdsPastOf(filter) || filter instanceof TiledFilter
                ? filter
                : new OncePerPage(filter, called);
    }

    /** Takes why one call will not do. */
    public static String refusal(String reason) {
        return "Your own ImageFilter may keep things, so it gets one call for a page, but " + reason
                + ". Keep frames with Earlier in a Graph, or call withIndependentCalls() on the PageFilter if it keeps nothing.";
    }

    @Override
    public Image run(List<? extends Image> inputs) {
        count();
        return own.run(inputs);
    }

    @Override
    public void run(List<? extends Image> inputs, Image output) {
        count();
        own.run(inputs, output);
    }

    private void count() {
        if (called.getAndSet(true)) {
            throw new IllegalArgumentException(refusal("this page's bands take several"));
        }
    }

    @Override
    public ImageFilter withBorder(Border border) {
        return new OncePerPage(own.withBorder(border), called);
    }

    @Override
    public String toString() {
        return own.toString();
    }
}
