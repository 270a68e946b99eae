package filtersmith.internal.cpu.packed;

import filtersmith.PixelType;
import filtersmith.internal.backend.heap.SampleBytes;
import filtersmith.internal.cpu.rows.Padding;
import filtersmith.internal.cpu.rows.RowShape;
import filtersmith.internal.cpu.rows.Words;

/** Copies an input's row as it is stored, with all its channels, and applies the border. */
public final class PackedLoader {
    private final Padding padding;
    private final int pixelBytes;
    private final byte[] constant;

    public PackedLoader(Padding padding) {
        this.padding = padding;
        this.pixelBytes = padding.view.pixelBytes();
        this.constant = new byte[pixelBytes];
        PixelType type = padding.view.type();
        for (int channel = 0; channel < padding.view.layout().channels(); channel++) {
            SampleBytes.write(constant, channel * type.bytes(), type, padding.border.sample(channel, type));
        }
    }

    public RowShape shape() {
        return RowShape.packed(padding.length, pixelBytes);
    }

    /** Fills a row. Signed integers get 32,768 added, so that all integers are unsigned. */
    public void load(int sourceRow, byte[] row) {
        loadAsStored(sourceRow, row);
        if (padding.view.type() == PixelType.S16) {
            Words.xor(row, Words.tops(PixelType.S16), row, padding.length * pixelBytes);
        }
    }

    public void loadAsStored(int sourceRow, byte[] row) {
        if (sourceRow < 0) {
            repeat(constant, 0, row, 0, padding.length);
        } else {
            copy(sourceRow, row);
        }
    }

    private void copy(int sourceRow, byte[] row) {
        int inside = padding.insideTo - padding.insideFrom;
        int start = padding.offset(sourceRow, padding.column(padding.insideFrom));
        System.arraycopy(padding.bytes, start, row, padding.insideFrom * pixelBytes, inside * pixelBytes);
        for (Padding.Repeat repeat : padding.outside) {
            if (repeat.column() < 0) {
                repeat(constant, 0, row, repeat.pixel(), repeat.count());
            } else {
                repeat(padding.bytes, padding.offset(sourceRow, repeat.column()), row, repeat.pixel(), repeat.count());
            }
        }
    }

    /** Copies one pixel, then doubles it. */
    private void repeat(byte[] source, int start, byte[] row, int pixel, int count) {
        int to = pixel * pixelBytes;
        int length = count * pixelBytes;
        System.arraycopy(source, start, row, to, pixelBytes);
        for (int filled = pixelBytes; filled < length; filled *= 2) {
            System.arraycopy(row, to, row, to + filled, Math.min(filled, length - filled));
        }
    }
}
