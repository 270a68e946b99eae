package filtersmith;

import filtersmith.internal.backend.Backend;
import filtersmith.internal.backend.Tallies;
import filtersmith.internal.backend.View;
import filtersmith.internal.backend.Views;
import filtersmith.internal.graph.KernelNode;
import filtersmith.internal.graph.Node;
import filtersmith.internal.graph.Readout;
import filtersmith.internal.graph.Tally;
import filtersmith.internal.graph.TallyLayout;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A finished measurement. It moves from its device to the heap when it is first read. */
final class HeldTally implements TallySource {
    private final TallyLayout layout;
    private final Device device;
    private final View view;
    private final Allocation allocation;
    private volatile @Nullable Tally numbers;
    private volatile boolean closed;

    private HeldTally(TallyLayout layout, Device device, View view, @Nullable Tally numbers) {
        this.layout = layout;
        this.device = device;
        this.view = view;
        this.allocation = new Allocation(device, view.memory());
        this.numbers = numbers;
    }

    /** Takes over the memory that a measuring node has written. */
    static HeldTally onDevice(Node measurement, Device device, View tally) {
        return new HeldTally(((KernelNode) measurement).tally(), device, tally, null);
    }

    /** Takes tallies by their nodes' ids, and the device on which their images are to lie. */
    static Map<Integer, HeldTally> onHeap(Map<Integer, Tally> tallies, Device device) {
        Map<Integer, HeldTally> held = new HashMap<>();
        tallies.forEach((id, numbers) -> held.put(
                id,
                new HeldTally(
                        numbers.layout(), device, View.outline(numbers.layout().shape()), numbers)));
        return held;
    }

    /** Returns the same numbers with a life of their own. */
    synchronized HeldTally copy() {
        View other = view.withoutMemory();
        if (numbers == null) {
            other = Views.allocateTemporary(device.backend(), view.shape());
            device.backend().copy(view.rows(), other.rows());
        }
        return new HeldTally(layout, device, other, numbers);
    }

    @Override
    public TallyLayout layout() {
        return layout;
    }

    @Override
    public Tally read() {
        Tally known = numbers;
        return known != null ? known : download();
    }

    private synchronized Tally download() {
        checkOpen();
        Tally known = numbers;
        if (known == null) {
            known = Tallies.download(device.backend(), layout, view.memory());
            numbers = known;
            allocation.close();
        }
        return known;
    }

    @Override
    public synchronized Image toImage(Readout readout) {
        checkOpen();
        Backend backend = device.backend();
        View pixels = Views.allocate(backend, readout.shape(), false);
        Image image = Image.owning(device, pixels);
        Tally known = numbers;
        if (known == null) {
            backend.run(readout, List.of(view), pixels);
        } else {
            Tallies.readOut(readout, known, backend, pixels);
        }
        return image;
    }

    private void checkOpen() {
        if (closed) {
            throw new IllegalStateException("The measurement is closed. Close it after its last use, or not at all.");
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        numbers = null;
        allocation.close();
    }
}
