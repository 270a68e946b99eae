package filtersmith.internal.backend.heap;

import filtersmith.Border;
import filtersmith.Pixels;
import filtersmith.Resampling;
import filtersmith.internal.backend.View;
import filtersmith.internal.graph.Area;

/** Reads an input on the heap one sample at a time, through its border. */
final class HostPixels implements Pixels {
    private final View view;
    private final Border border;
    private final byte[] array;
    private final Area readable;

    HostPixels(View view, Border border) {
        this.view = view;
        this.border = border;
        this.array = HostMemory.arrayOf(view.memory());
        this.readable = view.readable(border.mode());
    }

    @Override
    public int width() {
        return view.width();
    }

    @Override
    public int height() {
        return view.height();
    }

    @Override
    public boolean holdsIntegers() {
        return view.type().isInteger();
    }

    @Override
    public int white() {
        return view.type().opaque();
    }

    @Override
    public double at(long x, long y, int channel) {
        if (!readable.contains(x, y)) {
            throw new IndexOutOfBoundsException("It read (" + x + ", " + y
                    + "), which its @Reads method left out of this tile. Make that method's region larger.");
        }
        int stored = Pixels.storedChannel(view.layout(), channel);
        int column = border.standIn(view.x() + x, view.parentWidth());
        int row = border.standIn(view.y() + y, view.parentHeight());
        if (column < 0 || row < 0) {
            return border.sample(stored, view.type());
        }
        int sample = column * view.layout().channels() + stored;
        int rowStart = (int) (view.origin() + row * view.step());
        return SampleBytes.read(array, rowStart + sample * view.type().bytes(), view.type());
    }

    @Override
    public double fill(Resampling how, int channel) {
        return how.fill(Pixels.storedChannel(view.layout(), channel), view.type());
    }
}
