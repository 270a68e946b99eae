package filtersmith.internal.cpu.strip;

import filtersmith.internal.backend.View;
import filtersmith.spi.NumberKind;

/** Stores a kernel's results in a strip of the output. */
interface RowStore {
    static RowStore of(View output, NumberKind results, int count) {
        return output.type().isInteger()
                ? new IntegerStore(output, results, count)
                : new FloatingStore(output, count, output.layout().channels());
    }

    /**
     * Takes the channels of a row in order, and may change the results. The row is complete after the last channel.
     *
     * @param start where the row's first pixel lies in the output's bytes
     */
    void write(Object results, int start, int channel);
}
