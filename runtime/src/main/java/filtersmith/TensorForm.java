package filtersmith;

import static java.util.Objects.requireNonNull;

import filtersmith.internal.graph.Shape;
import java.util.Locale;

/** All about a tensor but where it lies. */
record TensorForm(Tensor.Type type, Tensor.Order order, int count, int channels, Size size) {
    TensorForm {
        requireNonNull(type, "type");
        requireNonNull(order, "order");
        requireNonNull(size, "size");
        if (count < 1) {
            throw new IllegalArgumentException("A tensor cannot have " + count + " items. Give it at least 1.");
        }
        if (channels != 1 && channels != 3 && channels != 4) {
            throw new IllegalArgumentException(
                    "A tensor cannot have " + channels + " channels. Give it 1, 3 or 4, as an image has.");
        }
        long rowBytes = Shape.checked(type.results(), layoutOf(channels), size.width(), size.height())
                .rowBytes();
        long mostRows = Math.min(Integer.MAX_VALUE / channels, Long.MAX_VALUE / 2 / rowBytes);
        if ((long) count * size.height() > mostRows) {
            throw new IllegalArgumentException("A tensor cannot have " + count + " items of " + size.height()
                    + " rows: with " + channels + " channels, it holds " + mostRows + " rows. Split the batch.");
        }
    }

    private static Layout layoutOf(int channels) {
        return channels == 1 ? Layout.C1 : channels == 3 ? Layout.C3 : Layout.C4;
    }

    /** Refuses a result that cannot be an item. */
    void checkTakes(Shape result) {
        if (result.width() != size.width() || result.height() != size.height()) {
            throw misfit(result, "Resize it to " + size.width() + "x" + size.height() + " first.");
        }
        if (result.layout().channels() != channels) {
            throw misfit(
                    result,
                    "End with a filter that gives as many channels, or allocate the tensor with "
                            + result.layout().channels() + ".");
        }
        if (result.type() != type.results()) {
            String label = type.results().label();
            throw misfit(result, "End with a filter that gives " + label + ", such as ConvertTo" + label + "Filter.");
        }
    }

    private IllegalArgumentException misfit(Shape result, String remedy) {
        return new IllegalArgumentException("A " + result + " result does not fit the " + this + ". " + remedy);
    }

    long itemBytes() {
        return (long) channels * size.height() * size.width() * type.bytes();
    }

    long bytes() {
        return count * itemBytes();
    }

    @Override
    public String toString() {
        return order + " " + type.name().toLowerCase(Locale.ROOT) + " tensor of " + count
                + (count == 1 ? " item, " : " items, each ") + size.width() + "x" + size.height() + " with "
                + channels + (channels == 1 ? " channel" : " channels");
    }
}
